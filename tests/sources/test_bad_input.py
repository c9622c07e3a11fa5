import gzip
import json
import logging
import os
import threading
import tracemalloc
import zipfile

import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import ARCHIVE_DEPTH, JSON_DEPTH, MB, ROW_CHARS, Limits
from recipe_search.sources.read import read_entries, read_recipes

TEA = '{"name": "Tea", "ingredients": ["tea"]}\n'
SUFFIXES = "csv tsv xlsx json jsonl jsonl.gz parquet html md txt cook zip paprikarecipes pdf docx mhtml mmf"


def refusal(path, **options):
    with pytest.raises(RecipeSearchError) as caught:
        read_recipes(path, on_problem=pytest.fail, **options)
    message = str(caught.value)
    assert message.startswith(path.name) and "\n" not in message and str(path.parent) not in message
    return message


@pytest.mark.parametrize("suffix", SUFFIXES.split())
@pytest.mark.parametrize(
    "content", [b"", b" \n\n", bytes(range(256)) * 9, b"PK\x03\x04 cut", b"PAR1 cut"], ids=range(5)
)
def test_empty_and_binary_files_are_refused(write, suffix, content):
    refusal(write(f"mine.{suffix}", content))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "date,amount\n2024-01-05,12\n", "no column of ingredients"),
        ("a.csv", "name,ingredients\n", "no recipes"),
        ("a.json", {"name": "left-pad", "version": "1.0"}, "no ingredients"),
        ("a.json", [], "no recipes"),
        ("a.json", f"[{TEA},{TEA}"[:-9], "cut short"),
        ("a.jsonl", '{"level": "info"}\n' * 3, "2 more"),
        ("a.jsonl.gz", gzip.compress(TEA.encode() * 5000)[:-20], "cut short"),
        ("a.cook", "Just words.", "no ingredients"),
    ],
    ids=range(8),
)
def test_unrelated_and_truncated_files_are_refused(write, name, content, cause):
    assert cause in refusal(write(name, content))


def test_archives_without_recipes(write, zipped):
    assert "cut short" in refusal(write("a.zip", zipped({"a.json": TEA})[:-30]))
    assert "no recipes" in refusal(write("a.zip", zipped({"photo.jpg": b"\0"})))
    assert "unusual method" in refusal(write("a.zip", zipped({"a.json": TEA}, zipfile.ZIP_BZIP2)))
    assert "not an xlsx" in refusal(write("a.pptx", zipped({"[Content_Types].xml": "", "ppt/a.xml": ""})))
    assert "no recipe files" in refusal(write("photos/a.jpg", b"\0").parent)


@pytest.mark.parametrize("path", ["missing.csv", "", "x" * 5000, "a\0b"], ids=range(4))
def test_a_missing_path_stops_everything(write, path):
    with pytest.raises(RecipeSearchError, match="no such file"):
        next(read_entries(write("a.json", TEA), path))


def test_a_member_that_fails_its_checksum(load, zipped):
    archive = zipped({"a.json": TEA, "b.json": TEA.replace("Tea", "Pie")}, zipfile.ZIP_STORED)
    recipes, (problem,) = load("a.zip", archive.replace(b"Pie", b"Pix"))
    assert (len(recipes), problem.where) == (1, "a.zip, b.json")


def test_a_folder_is_read_in_order_and_its_problems_are_logged(write, caplog):
    for name in ("b.json", "a/z.json", ".git/c.json"):
        folder = write(f"mine/{name}", TEA.replace("Tea", name)).parents[name.count("/")]
    write("mine/scan\n1.pdf", b"%PDF-1.4")
    with caplog.at_level(logging.WARNING):
        assert [recipe.name for recipe in read_recipes(str(folder))] == ["a/z.json", "b.json"]
    assert [message.partition(":")[0] for message in caplog.messages] == ["mine/scan 1.pdf"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=(TEA,), daemon=True).start()
    assert len(read_recipes(pipe)) == 1


def test_progress(write):
    reports = []
    read_recipes(write("a.jsonl", TEA * 1200), progress=lambda *report: reports.append(report))
    assert reports == [("Reading recipes", 500, None), ("Reading recipes", 1000, None)]


@pytest.mark.parametrize(
    "limits",
    [
        Limits(file_bytes=100),
        Limits(unpacked_bytes=100),
        Limits(document_bytes=10),
        Limits(members=3),
        Limits(recipes=3),
    ],
)
def test_tighter_limits(write, zipped, limits):
    path = write("a.zip", zipped({f"{n}.json": TEA for n in range(4)}))
    assert len(read_recipes(path)) == 4
    assert "limit" in refusal(path, limits=limits)


def test_a_file_that_unpacks_out_of_all_proportion_is_refused_in_little_memory(write):
    path = write("a.jsonl.gz", gzip.compress(b"\n" * 10 * MB) * 20)
    tracemalloc.start()
    message = refusal(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "unpacks to more than" in message and peak < 50 * MB


def test_nested_archives(write, zipped):
    content = zipped({"a.json": TEA})
    for _ in range(ARCHIVE_DEPTH - 1):
        content = zipped({"inner.zip": content})
    assert len(read_recipes(write("a.zip", content))) == 1
    assert "nested deeper" in refusal(write("a.zip", zipped({"inner.zip": content})))


@pytest.mark.parametrize("depth", [JSON_DEPTH + 1, 100_000])
def test_nested_json(write, load, depth):
    deep = '{"name": "Tea", "ingredients": ' + "[" * (depth - 1) + '"tea"' + "]" * (depth - 1) + "}\n"
    assert "nested deeper" in refusal(write("a.json", deep))
    recipes, (problem,) = load("a.jsonl", TEA + deep + TEA)
    assert (len(recipes), problem.row) == (2, 2)


def test_an_endless_line(write):
    assert "longer than the limit" in refusal(write("a.jsonl", json.dumps({"name": "x" * ROW_CHARS})))


def test_quotes_that_never_pair_up_do_not_take_quadratic_time(write):
    assert "quotation marks" in refusal(write("a.csv", "name,ingredients\n" + f'{"x" * 200}","y\n' * 2000))
