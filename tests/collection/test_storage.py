import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from recipe_search import Collection, Recipe, RecipeSearchError
from recipe_search.collection import folder, manage
from recipe_search.collection.collection import collection_names
from recipe_search.collection.folder import Folder
from recipe_search.collection.storage import manifest
from recipe_search.models.encoders import fast_encoder

FORMAT_1 = Path(__file__).parent / "format-1"
DERIVED = ["vectors.npy", "graph.arrays", "table.arrays", "edits-vectors.npy", "edits-table.arrays"]
DAMAGE = {
    "flipped": lambda path: path.write_bytes(
        bytes(b ^ (n % 97 == 50) for n, b in enumerate(path.read_bytes()))
    ),
    "cut": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": Path.unlink,
}
CAKE = Recipe("Cake", ("flour", "sugar"), id="cake")


@pytest.fixture
def generation(soups):
    Collection.build(soups[:2], "soups").add(soups[2])
    return Folder("soups").require()


def assert_whole(soups):
    collection = Collection.open("soups")
    assert collection.recipes() == soups
    assert collection.search("leeks, no ham", 1).hits[0].recipe.id == "leek"


def test_a_collection_reopens_whole_and_the_last_built_is_the_default(soups):
    assert Collection.open().name == "starter"
    Collection.build(soups, "soups")
    Collection.build([CAKE], "cakes")
    assert_whole(soups)
    assert collection_names() == ["cakes", "soups", "starter"]
    manage.remove("cakes")
    assert Collection.open().name == "soups"


def test_an_existing_name_needs_replace_or_add(soups, generation):
    with pytest.raises(RecipeSearchError, match="--add, --replace"):
        Collection.build([CAKE], "soups")
    assert Collection.build([CAKE], "soups", add=True).search("cake").hits[0].recipe == CAKE
    assert Collection.open("soups").recipes() == [*soups, CAKE]
    assert Collection.build([CAKE], "soups", replace=True).recipes() == [CAKE]
    assert len(list(generation.parent.glob("*generation-*"))) == 1


def test_a_taken_id_overwrites_nothing_and_adding_again_adds_nothing(soups, generation):
    new = [replace(CAKE, id="leek"), replace(CAKE, id="", name="Bun")]
    added = Collection.build(new, "soups", add=True).recipes()
    assert added[:3] == soups and len({recipe.id for recipe in added} - {""}) == 5
    assert Collection.build(soups + new, "soups", add=True).recipes() == added


@pytest.mark.parametrize(
    "name", ["../up", "/tmp/x", "a/b", "a\\b", "..", ".hidden", "", "x" * 99, "a\n", "starter"]
)
def test_a_name_cannot_leave_the_data_folder(home, name):
    with pytest.raises(RecipeSearchError):
        Collection.build([CAKE], name, replace=True)
    with pytest.raises(RecipeSearchError):
        manage.remove(name)
    assert list(home.parent.iterdir()) == []


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("file", DERIVED)
def test_a_damaged_index_file_is_rebuilt_alone(soups, generation, caplog, file, damage):
    untouched = (generation / "recipes.sqlite").stat().st_ino
    DAMAGE[damage](generation / file)
    assert_whole(soups)
    named = [name for name in DERIVED if f" {name}" in caplog.text]
    assert named == (["vectors.npy", "graph.arrays"] if file == "vectors.npy" else [file])
    assert (Folder("soups").require() / "recipes.sqlite").stat().st_ino == untouched
    caplog.clear()
    assert_whole(soups)
    assert caplog.text == ""


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("file", ["manifest.json", "../current", "../../../default"])
def test_damaged_bookkeeping_loses_nothing(soups, generation, file, damage):
    DAMAGE[damage]((generation / file).resolve())
    assert Collection.open().name == "soups"
    assert_whole(soups)


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("file", ["recipes.sqlite", "edits.sqlite"])
def test_damaged_recipes_are_reported_and_can_be_replaced(soups, generation, file, damage):
    DAMAGE[damage](generation / file)
    with pytest.raises(RecipeSearchError, match=f"{file} is damaged"):
        Collection.open("soups").recipes()
    Collection.build(soups, "soups", replace=True)
    assert_whole(soups)


def test_export_rescues_the_recipes_around_a_damaged_one(soups, generation):
    path = generation / "recipes.sqlite"
    path.write_bytes(path.read_bytes().replace(b"3 leeks", b"8 leeks"))
    rescued = []
    with pytest.raises(RecipeSearchError, match="1 of 3 recipes"):
        rescued.extend(manage.stored_recipes("soups"))
    assert rescued == soups[1:]


@pytest.mark.parametrize(
    ("damage", "most_lost"),
    [
        (lambda data: data[:-16_384], 0),
        (lambda data: data[: len(data) * 3 // 4 + 99], 100),
        (lambda data: bytes(16_384) + data[16_384:], 0),
    ],
    ids=["last page", "last quarter", "first page"],
)
def test_export_salvages_a_file_that_sqlite_refuses(damage, most_lost):
    cakes = [Recipe(f"Cake {n}", ("flour",), id=f"c{n}", notes="Crème. " * 100) for n in range(400)]
    collection = Collection.build(cakes, "cakes")
    collection.update(replace(cakes[1], minutes=5))
    collection.delete("c0")
    expected, path = collection.recipes(), Folder("cakes").require() / "recipes.sqlite"
    path.write_bytes(damage(path.read_bytes()))
    rescued = []
    with pytest.raises(RecipeSearchError, match="of 399 recipes could not" if most_lost else "All 399"):
        rescued.extend(manage.stored_recipes("cakes"))
    assert set(rescued) <= set(expected) and len(set(rescued)) == len(rescued) >= 399 - most_lost


def test_recipes_are_carried_over_when_all_bookkeeping_is_gone(soups, generation):
    (generation / "manifest.json").unlink()
    (generation.parent / "current").unlink()
    assert Collection.build([CAKE], "soups", add=True).recipes() == [*soups, CAKE]


def test_a_restored_generation_is_used_and_the_one_beside_it_is_not_swept(soups, generation, tmp_path):
    shutil.copytree(generation.parent, tmp_path / "backup")
    Collection.open("soups").delete("ham")
    Collection.open("soups").add(CAKE)
    later = Folder("soups").require()
    shutil.copytree(tmp_path / "backup", generation.parent, dirs_exist_ok=True)
    Collection.open("soups").delete("tomato")
    assert Collection.open("soups").recipes() == [soups[0], soups[2]]
    assert (later / "edits.sqlite").exists() and not generation.exists()


def test_leftovers_are_swept(home, generation):
    left = [generation.parent / ".current-1-2", home / ".default-1-2", home / "collections/.removed-3/x"]
    for path in left:
        path.parent.mkdir(exist_ok=True)
        path.touch()
    Collection.open("soups").add(CAKE)
    assert not any(path.exists() for path in left)


def test_the_new_generation_is_synced_before_the_old_one_goes(generation, monkeypatch):
    synced = []
    monkeypatch.setattr(folder, "_sync", lambda path: synced.append((path.name[:5], generation.exists())))
    Collection.open("soups").add(CAKE)
    assert synced == [("draft", True), ("soups", True), ("colle", True)] and not generation.exists()


def test_files_that_cannot_be_linked_replaced_or_deleted_lose_no_edit(soups, generation, monkeypatch):
    def in_use(*_, **__):
        raise PermissionError("in use by another process")

    with monkeypatch.context() as windows:
        for name in ("link", "replace", "unlink"):
            windows.setattr(os, name, in_use)
        Collection.open("soups").add(CAKE)
        Collection.open("soups").delete("leek")
    assert generation.exists() and Collection.open("soups").recipes() == [*soups[1:], CAKE]
    Collection.open("soups").delete("cake")
    assert len(list(generation.parent.glob("*generation-*"))) == 1


@pytest.mark.parametrize("name", ["Mum's recipes", "Mum’s & Dad’s (2024)", "Crème 料理"])
def test_everyday_names_under_an_awkward_path(soups, tmp_path, monkeypatch, name):
    monkeypatch.setenv("RECIPE_SEARCH_HOME", f"/{tmp_path}/Zoë #1 50%?")
    Collection.build(soups, name)
    assert Collection.open().name == name and Collection.open(name).recipes() == soups


def test_a_folder_that_cannot_be_written_still_opens(soups, generation, monkeypatch, home, caplog):
    monkeypatch.setattr(manifest, "_shipped_fingerprint", lambda: "grown")
    shutil.rmtree(home / "locks")
    (home / "locks").touch()
    assert_whole(soups)
    assert "this run only" in caplog.text


def test_a_changed_lexicon_rebuilds_only_the_table(soups, generation, caplog, monkeypatch):
    monkeypatch.setattr(manifest, "_shipped_fingerprint", lambda: "grown")
    assert_whole(soups)
    assert caplog.messages == [
        "Rebuilding in 'soups': table.arrays (out of date), edits-table.arrays (out of date)."
    ]


def test_a_slow_rebuild_gives_the_command_instead(soups, generation, monkeypatch):
    monkeypatch.setattr(fast_encoder(), "fingerprint", "retrained")
    monkeypatch.setattr(fast_encoder(), "recipes_per_second", 0.001)
    with pytest.raises(RecipeSearchError, match="recipe-search reindex soups"):
        Collection.open("soups")
    manage.reindex("soups", None, lambda *_: None)
    assert_whole(soups)


def test_a_newer_format_is_refused_by_name_and_left_alone(generation):
    (generation / "manifest.json").write_text(json.dumps({"format": 3}))
    for attempt in (
        lambda: Collection.open("soups"),
        lambda: Collection.build([CAKE], "soups", replace=True),
    ):
        with pytest.raises(RecipeSearchError, match="format 3"):
            attempt()
    assert generation.is_dir()


def test_format_1_opens_whole(home):
    shutil.copytree(FORMAT_1 / "collection", home / "collections" / "old")
    expected = [json.loads(line) for line in (FORMAT_1 / "recipes.jsonl").read_text("utf-8").splitlines()]
    collection = Collection.open("old")
    for recipe, stored in zip(collection.recipes(), expected, strict=True):
        assert recipe.to_dict().items() >= stored.items()
    assert collection.search("vegan soup").hits[0].recipe.id == "leek"
    assert manifest.read_manifest(Folder("old").require())["format"] == 2
    changed = [replace(recipe, minutes=7) for recipe in collection.recipes()]
    collection.update(changed)
    assert Collection.open("old").recipes() == changed


def build_in_a_process(preamble, how):
    script = (
        "import os, pathlib, resource, signal, sys\n"
        "from recipe_search import Collection, Recipe, RecipeSearchError\n"
        "from recipe_search.collection import folder\n"
        "from recipe_search.collection.storage import writing\n"
        "kill = lambda *_: os.kill(os.getpid(), signal.SIGKILL)\n"
        f"{preamble}\n"
        "try:\n"
        "    cakes = [Recipe(f'Cake {n}', ('flour',)) for n in range(300)]\n"
        f"    Collection.build(cakes, 'soups', {how}=True)\n"
        "except RecipeSearchError as error:\n"
        "    sys.exit(str(error))"
    )
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("moment", "how"),
    [("writing.write_graph", "add"), ("writing.checksum", "replace"), ("folder._sync", "replace")],
)
def test_a_killed_build_leaves_the_old_collection(soups, generation, moment, how):
    assert build_in_a_process(f"{moment} = kill", how).returncode == -signal.SIGKILL
    assert_whole(soups)
    Collection.build([CAKE], "soups", add=True)
    assert len(list(generation.parent.glob("*generation-*"))) == 1


# The limits stop the recipes, the vectors and the graph in turn.
@pytest.mark.parametrize("room", [50_000, 250_000, 330_000])
def test_a_full_disk_leaves_the_old_collection(soups, generation, room):
    failed = build_in_a_process(f"resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))", "replace")
    assert "so it is as it was" in failed.stderr and "Traceback" not in failed.stderr
    assert_whole(soups)
    assert [path.name for path in generation.parent.glob("*generation-*")] == [generation.name]


def test_builds_at_once_all_land_while_readers_keep_answering(soups, generation):
    running = Collection.open("soups")
    cakes = [replace(CAKE, id=f"cake{n}", name=f"Cake {n}") for n in range(6)]
    with ThreadPoolExecutor(4) as pool:
        builds = [pool.submit(Collection.build, [cake], "soups", add=True) for cake in cakes]
        while not all(build.done() for build in builds):
            assert Collection.open("soups").search("leek soup").hits[0].recipe.id == "leek"
    assert sorted(len(build.result()) for build in builds) == [4, 5, 6, 7, 8, 9]
    assert not running.is_current() and running.recipes() == soups
    assert set(Collection.open("soups").recipes()) == {*soups, *cakes}
