import time

import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import UPLOADS
from recipe_search.sources import read, upload
from recipe_search.sources.read import read_batch, read_recipes, stream_recipes
from recipe_search.sources.upload import read_upload


def test_an_upload_is_read_elsewhere_and_names_no_flag(write):
    paths = [write("a.csv", "Plat,Il faut\nToast,bread\n"), write("b.csv", "a,b\n1,2\n")]
    batch = read_upload(paths, columns={"ingredients": "Il faut"})
    assert [recipe.ingredients for recipe in batch.recipes] == [("bread",)]
    assert [table.is_read for table in batch.tables] == [True, False]
    assert len(batch.problems) == 2 and not any("--" in str(problem) for problem in batch.problems)


def test_a_mistake_comes_back_as_itself(write):
    with pytest.raises(RecipeSearchError, match=r'^a\.csv: "Plat" names no column'):
        read_upload([write("a.csv", "name,ingredients\nTea,tea\n")], columns={"name": "Plat"})


def test_long_work_is_stopped_and_costs_the_server_nothing(write, monkeypatch):
    monkeypatch.setattr(upload, "UPLOAD_CPU_SECONDS", 1)
    monkeypatch.setattr(upload, "_SLOWER_WHEN_BUSY", 60)
    path = write("a.csv", "name,ingredients\n" + " ,\n" * 1_400_000)
    started = time.process_time()
    with pytest.raises(RecipeSearchError, match="limit of 1 seconds"):
        read_upload([path] * 20)
    assert time.process_time() - started < 0.5


def test_millions_of_empty_rows_are_refused_unparsed(write, zipped):
    path = write("a.zip", zipped({"a.csv": "name,ingredients\n" + "\n" * 20_000_000}))
    started = time.process_time()
    (problem,) = read_batch(path, limits=UPLOADS).problems
    assert "1,500,000 lines" in problem.reason and time.process_time() - started < 2


def test_a_stream_gives_the_same_recipes_before_the_file_is_read(write, monkeypatch):
    monkeypatch.setattr(read, "HELD", 100)
    rows = "".join(f'{{"name": "Tea {n}", "ingredients": ["tea"], "votes": {n}}}\n' for n in range(1200))
    path, reports = write("a.jsonl", rows), []
    stream = stream_recipes(path, progress=lambda *report: reports.append(report))
    first, origin = next(stream)
    assert (reports, origin) == ([], str(path.resolve()))
    assert [first, *(recipe for recipe, _ in stream)] == read_recipes(path)


def test_a_stream_that_breaks_far_down_is_an_error(write, monkeypatch):
    monkeypatch.setattr(read, "HELD", 10)
    path = write("a.jsonl", '{"name": "Tea", "ingredients": ["tea"]}\n' * 50 + "x" * 6_000_000)
    with pytest.raises(RecipeSearchError, match="longer than the limit"):
        list(stream_recipes(path))


def test_waiting_for_a_busy_machine_is_not_blamed_on_the_file(write, monkeypatch):
    monkeypatch.setattr(upload, "_SLOWER_WHEN_BUSY", 0.0001)
    with pytest.raises(RecipeSearchError, match="The server is busy"):
        read_upload([write("a.csv", "name,ingredients\nTea,tea\n")])


def test_the_reading_process_needs_no_class_of_the_callers(tmp_path):
    class Named(str):
        """Like the paths that Gradio hands over, but one that no other process could import."""

    (tmp_path / "stew.jsonl").write_text('{"name": "Stew", "ingredients": ["2 quinces"]}')
    (recipe,) = upload.read_upload([Named(tmp_path / "stew.jsonl")]).recipes
    assert recipe.name == "Stew"
