import io
import json
import zipfile

import pytest

from recipe_search.sources.read import read_recipes


def _as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


@pytest.fixture
def write(tmp_path):
    """Save bytes, text or JSON-ready data under a name."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_as_bytes(content))
        return path

    return write


@pytest.fixture
def load(write):
    """The recipes and the problems of one file."""

    def load(name, content, **options):
        problems = []
        return read_recipes(write(name, content), on_problem=problems.append, **options), problems

    return load


@pytest.fixture
def one(load):
    """The only recipe of a file that must give no problem."""

    def one(name, content, **options):
        (recipe,), problems = load(name, content, **options)
        assert problems == []
        return recipe

    return one


@pytest.fixture
def zipped():
    def zipped(members, method=zipfile.ZIP_DEFLATED):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", method) as archive:
            for name, content in members.items():
                archive.writestr(name, _as_bytes(content))
        return buffer.getvalue()

    return zipped
