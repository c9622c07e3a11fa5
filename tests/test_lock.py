import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent


def requirements(name):
    lines = (line.partition("#")[0].strip() for line in (ROOT / name).read_text().splitlines())
    return [Requirement(line) for line in lines if line]


def test_the_lock_satisfies_every_requirement():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = [*requirements("requirements.txt"), *map(Requirement, project["optional-dependencies"]["dev"])]
    locked = requirements("requirements.lock")

    def is_met(need):
        pins = [pin for row in locked if row.name == canonicalize_name(need.name) for pin in row.specifier]
        return pins and all(pin.version in need.specifier for pin in pins)

    assert [str(need) for need in needed if not is_met(need)] == [], "Run `make lock`."


def test_the_lock_is_plain_versions_that_suit_any_index_and_either_torch():
    for row in requirements("requirements.lock"):
        [pin] = row.specifier
        assert (pin.operator, row.url, "+" in pin.version) == ("==", None, False)
        assert not row.name.startswith(("nvidia-", "cuda-", "triton"))
