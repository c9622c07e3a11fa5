import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_one_package_and_searches_outside_the_checkout(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    assert [path.name for path in (tmp_path / "site").iterdir() if path.suffix != ".dist-info"] == [
        "recipe_search"
    ]

    script = "from recipe_search import paths; print(paths.ASSETS); import recipe_search.__main__"
    assets, answer = subprocess.check_output(
        [sys.executable, "-c", script, "search", "pancakes", "--json"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path / "site")},
        text=True,
    ).splitlines()
    assert Path(assets) == tmp_path / "site" / "recipe_search" / "assets"
    assert "Pancakes" in json.loads(answer)["hits"][0]["name"]
