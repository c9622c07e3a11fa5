import json
import re
import subprocess
from pathlib import Path

import pytest

from recipe_search import Collection
from recipe_search.server.arguments import Arguments
from recipe_search.server.endpoints import NAMES, Endpoints
from recipe_search.ui.server import launch

DOCS = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def examples(free_port):
    """The page's blocks of code in one language, addressed to an app that was started as it says."""
    app = launch("starter", port=free_port(), share=False, writable=True)
    text = DOCS.replace("http://127.0.0.1:7860", app.local_url.rstrip("/"))
    yield lambda language: re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    app.close(verbose=False)


def test_the_curl_examples_work(examples, soups):
    Collection.build(soups, "family")
    strict = 'set -eo pipefail; curl() { command curl -sS --fail-with-body -w "\\n" "$@"; }\n'
    printed = subprocess.check_output(["bash", "-c", strict + "".join(examples("sh"))], text=True)
    answers = [json.loads(line.removeprefix("data: ")) for line in printed.splitlines() if "{" in line]
    search, check, adapt, nutrition, scale, stored, fetched, deleted, [queued] = answers
    assert len(search["hits"]) == 3
    assert check["diets"]["nut-free"]["verdict"] != "fits"
    assert adapt["fits"]
    assert 300 < nutrition["per_serving"]["kcal"] < 500
    assert scale["ingredients"] == ["2 cups rice"]
    assert (stored, deleted["deleted"]) == (fetched, ["leek-soup"])
    assert "Lentil" in queued["hits"][0]["name"]


def test_the_python_example_works(examples, capsys):
    [example] = examples("python")
    exec(example, names := {})
    names["client"].close()
    assert "'gluten': 'contains'" in capsys.readouterr().out


@pytest.mark.parametrize("name", NAMES)
def test_the_table_has_every_argument_in_order(name):
    row = re.search(rf"\| `\w+ /v1/{name}` \|(.*)", DOCS)[1]
    assert re.findall(r"`(\w+)", row) == Arguments(getattr(Endpoints, name), {"query": "q"}).names
