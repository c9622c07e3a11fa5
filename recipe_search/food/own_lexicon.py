"""The user's own foods, brands and names: `lexicon.toml` in the data folder."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from recipe_search.errors import RecipeSearchError
from recipe_search.paths import home
from recipe_search.text.words import keys

REFERENCES = ("is", "contains", "may", "could_be", "imitation", "lacks", "yields_to")
FIELDS: dict[str, type] = {
    **dict.fromkeys((*REFERENCES, "aka", "plural", "kinds"), list),
    **dict.fromkeys(("group", "swap"), str),
    **dict.fromkeys(("rennet", "staple", "vague"), bool),
}
"""The keys of a food's entry, in any file of the lexicon."""
GROUPS = (
    *("protein", "vegetable", "legume", "grain", "dairy", "fruit", "nut"),
    *("seasoning", "fat", "sweetener", "condiment", "drink", "other"),
)

_EXAMPLE = 'Under a heading such as [sauce], write "house sauce" = { contains = ["peanut"] }.'

Entries = dict[str, dict[str, Any]]


def own_lexicon_path() -> Path:
    """Where the file is, whether or not it exists."""
    return home() / "lexicon.toml"


def own_text() -> str:
    """The file's text; empty if there is none."""
    try:
        return own_lexicon_path().read_text(encoding="utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise RecipeSearchError(f"{own_lexicon_path()}, line {line}: save the file as UTF-8.") from None


def with_own_foods(shipped: Entries, text: str) -> Entries:
    """The shipped entries with the file's added. An entry for a known food adds to what is known of it.

    Raises `RecipeSearchError`, with the line, for the file's first mistake.
    """
    if not text:
        return shipped
    entries = dict(shipped)
    owners = {
        keys(spelling): name for name, entry in shipped.items() for spelling in (name, *entry.get("aka", ()))
    }
    written = list(_written(text))
    for name, entry in written:
        if (owner := owners.setdefault(keys(name), name.lower())) not in entries:
            entries[owner] = {"is": []}
        for kind in entry.get("kinds", ()):
            kind = owners.setdefault(keys(kind), kind.lower())
            entries[kind] = _merged(entries.get(kind, {}), {"is": [owner]})
        for alias in entry.get("aka", ()):
            if (other := owners.setdefault(keys(alias), owner)) != owner:
                raise _mistake(
                    text, name, alias, f"“{alias}” already names {other}. Add to that food instead."
                )
        entries[owner] = _merged(entries[owner], entry)
    for name, entry in written:
        for field in REFERENCES:
            for reference in entry.get(field, ()):
                if keys(reference) not in owners and (field, reference) != ("is", "food"):
                    problem = (
                        f"“{reference}” is not a known food. Correct it, or give it an entry of its own."
                    )
                    raise _mistake(text, "" if field == "is" else name, reference, problem)
    return entries


def _written(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        problem = str(error).replace("end of document", f"line {len(text.splitlines())}")
        raise RecipeSearchError(f"{own_lexicon_path()}: {problem}. {_EXAMPLE}") from None
    for parent, children in tables.items():
        if not isinstance(children, dict) or not children.keys().isdisjoint(FIELDS):
            raise _mistake(
                text, "", parent, f"“{parent}” does not stand under a family's heading. {_EXAMPLE}"
            )
        for name, entry in children.items():
            if not isinstance(entry, dict) or not keys(name):
                raise _mistake(text, "", name, f"“{name}” is not written as a food. {_EXAMPLE}")
            entry = {field: _value(text, name, field, value) for field, value in entry.items()}
            yield name, entry | {"is": [parent, *entry.get("is", ())]}


def _value(text: str, name: str, field: str, value: Any) -> Any:
    if field not in FIELDS:
        raise _mistake(text, name, field, f"there is no key “{field}”. Choose from: {', '.join(FIELDS)}.")
    if FIELDS[field] is list:
        names = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) and keys(item) for item in names):
            raise _mistake(text, name, field, f'{field} takes names in quotation marks, such as ["peanut"].')
        return [item.lower() for item in names]
    if not isinstance(value, FIELDS[field]) or (field == "group" and value not in GROUPS):
        wanted = {"group": f"one of {', '.join(GROUPS)}", "swap": "text"}.get(field, "true or false")
        raise _mistake(text, name, field, f"{field} takes {wanted}.")
    return value


def _merged(known: dict[str, Any], added: dict[str, Any]) -> dict[str, Any]:
    return known | {
        field: [*known.get(field, ()), *value] if isinstance(value, list) else value
        for field, value in added.items()
    }


def _mistake(text: str, food: str, words: str, problem: str) -> RecipeSearchError:
    """The error for the first line that has these words, from the food's own line on."""
    lines = ["" if line.lstrip().startswith("#") else line for line in text.lower().splitlines()]
    start = next((at for at, line in enumerate(lines) if food.lower() in line.partition("=")[0]), 0)
    at = next((at for at in range(start, len(lines)) if words.lower() in lines[at]), start)
    return RecipeSearchError(f"{own_lexicon_path()}, line {at + 1}: {problem}")
