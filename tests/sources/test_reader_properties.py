"""Seeded properties of all the readers: round trips, and neither a crash nor a hang on any input."""

import csv
import gzip
import io
import json
import time
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe_search.recipe import FIELDS, Recipe
from recipe_search.sources.read import Problem, read_stream
from recipe_search.text.durations import LONGEST_MINUTES, parse_minutes

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

texts = st.text(max_size=12)
some_text = st.text(min_size=1, max_size=12)
lines = st.lists(texts, max_size=3).map(tuple)
numbers = st.none() | st.floats(allow_nan=False, allow_infinity=False)
recipes = st.builds(
    Recipe,
    name=some_text,
    ingredients=st.lists(texts, min_size=1, max_size=3).map(tuple),
    steps=lines,
    tags=lines,
    minutes=st.none() | st.integers(0, 10**6),
    rating=numbers,
    votes=st.integers(0, 10**6),
    calories=numbers,
    rated_source=st.booleans(),
    **dict.fromkeys(("id", "description", "servings", "notes", "image", "url"), texts),
)
phrases = st.text("ab ,;'\"\\[]", max_size=10).map(lambda text: f"½ cup {text} tomato purée")
keys = st.sampled_from(
    [
        *FIELDS,
        "@type",
        "@graph",
        "@id",
        "recipeIngredient",
        "nutrition",
        "food",
        "amount",
        "text",
        "recipes",
        "source",
    ]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts | st.just("Recipe"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=8,
)


def _zip():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("a.paprikarecipe"), gzip.compress(JSON, mtime=0))
    return buffer.getvalue()


JSON = (
    b'{"@type": "Recipe", "name": "Tea", "recipeIngredient": ["tea"], "totalTime": "PT5M", "rating": "4/5"}'
)
SAMPLES = {
    "a.csv": b"name,ingredients,time,votes\nTea,\"['tea', 'milk']\",1 hr,2\nPie,\"flour\nfat\",5,1\n",
    "a.jsonl": JSON + b"\n" + JSON,
    "a.html": b'<html><h1>Tea</h1><script type="application/ld+json">' + JSON + b"</script>",
    "a.md": b"---\ntags: [a]\n---\n# Tea\nServes 2\n## Ingredients\n- [tea](x)\n\n"
    b"|a|b|\n|-|-|\n|1|2|\n## Method\n1. Go",
    "a.cook": b">> time: 5\nBrew @tea{1%bag}(loose) in a #pot for ~{3%min}. -- strong",
    "a.zip": _zip(),
}


def assert_sound(entries):
    assert any(isinstance(entry, Recipe) or entry.skipped for entry in entries)
    for entry in entries:
        if isinstance(entry, Problem):
            assert len(str(entry).splitlines()) == 1
        else:
            exported = json.dumps(entry.to_dict(), ensure_ascii=False, allow_nan=False).encode()
            assert list(read_stream(exported, "export.jsonl")) == [entry]


@seeded
@given(st.lists(recipes, min_size=1, max_size=3), st.booleans())
def test_an_export_reads_back_exactly(originals, ascii_only):
    text = "".join(json.dumps(recipe.to_dict(), ensure_ascii=ascii_only) + "\n" for recipe in originals)
    assert list(read_stream(text.encode(), "export.jsonl")) == originals


@seeded
@given(
    st.lists(st.tuples(phrases, st.lists(phrases, min_size=2, max_size=4)), min_size=1, max_size=3),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from([repr, json.dumps, "\n".join]),
)
def test_a_table_reads_back_however_it_is_saved(rows, delimiter, encoding, as_cell):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [("Title", "Ingredients"), *((n, as_cell(i)) for n, i in rows)]
    )
    found = list(read_stream(text.getvalue().encode(encoding), "a.csv"))
    assert found == [Recipe(name, tuple(ingredients)) for name, ingredients in rows]


@seeded
@given(st.dictionaries(keys, values, max_size=5))
def test_any_values_under_known_keys(record):
    assert_sound(
        list(read_stream(json.dumps({"name": "Tea", "ingredients": ["tea"]} | record).encode(), "a.json"))
    )


@pytest.mark.parametrize("name", SAMPLES)
@seeded
@given(
    st.integers(0, 300),
    st.integers(0, 20),
    st.binary(max_size=4) | st.text('"\\[]{},\n#@-<', max_size=4).map(str.encode),
)
def test_damaged_files(name, at, cut, inserted):
    sample = SAMPLES[name]
    at %= len(sample)
    assert_sound(list(read_stream(sample[:at] + inserted + sample[at + cut :], name)))


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.html", "a.md", "a.cook"])
@pytest.mark.parametrize("piece", [" ", "1", "[", "(", "<a", "@a", "[-", "\n", "'a' ", ","])
def test_long_runs_take_linear_time(name, piece):
    list(read_stream(SAMPLES[name], name))  # imports are not what is timed
    started = time.process_time()
    list(read_stream(SAMPLES[name].replace(b"tea", b"tea" + piece.encode() * 20_000, 1), name))
    assert time.process_time() - started < 2


@seeded
@given(
    st.integers(0, 23),
    st.integers(1, 59),
    st.sampled_from(["PT{}H{}M", "{} hr {} min", "{}:{:02}", "{}h{:02}"]),
)
def test_times_read_back(hours, minutes, form):
    assert parse_minutes(form.format(hours, minutes)) == 60 * hours + minutes


@seeded
@given(st.text("0123456789 .,:/-½²٣PTHMhmin()", max_size=12) | texts, st.integers(1, 600))
def test_any_text_is_a_time_or_none(text, minutes):
    assert parse_minutes(text) is None or 1 <= parse_minutes(text) <= LONGEST_MINUTES
    aside = "".join(filter(str.isalpha, text))
    assert parse_minutes(f"{minutes} min ({aside})") == minutes
    assert parse_minutes("".join(sign for sign in text if sign in " .,:/-()")) is None
