"""Decide which header or key holds which part of a recipe."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import FIELDS
from recipe_search.sources.problem import quote
from recipe_search.text.vocabulary import vocabulary
from recipe_search.text.words import normalise

Layout = dict[str, tuple[str, ...]]
"""For each field that a file has, the keys that may hold it, the best first."""

_WORDS = vocabulary("columns")
_KNOWN = {
    prefix + spelling: (field, 2 * rank + (not prefix) - 100 * bool(prefix and field == "name"))
    for field, spellings in _WORDS["fields"].items()
    for rank, spelling in enumerate(spellings.split())
    for prefix in ("", "recipe")
}
_NUMBERED = re.compile(r"(ingredients?|steps?|instructions?|directions?|tags?)\d+")
_UNIT = re.compile(r"(?:in)?(?:mins?|minutes|hours|hrs|seconds|kcal)$")
_REPEAT = re.compile(r" \(\d+\)$")


@lru_cache(maxsize=4096)
def _recognise(header: str) -> tuple[str, int]:
    """The field that a header names, or "", and how good a name for it that is."""
    if header.startswith("@") or len(header) > 80:  # JSON-LD's own keys: "@id" is not the record's id
        return "", 0
    key = squash(re.sub(r"\(.*\)|\[.*\]", "", header))
    if numbered := _NUMBERED.fullmatch(key):
        return _KNOWN[numbered[1]][0], 1000
    return _KNOWN.get(key) or _KNOWN.get(_UNIT.sub("", key), ("", 0))


def field_of(header: str) -> str:
    """The field that a header names without the user's help, or ""."""
    return _recognise(header)[0]


def squash(header: str) -> str:
    """A header without its case, accents, spaces and punctuation."""
    return normalise(header).replace(" ", "")


@cache
def spellings(kind: str) -> tuple[str, ...]:
    """One of the lists in `columns.toml`."""
    return tuple(_WORDS[kind].split())


@lru_cache(maxsize=4096)
def is_named(header: str, kind: str) -> bool:
    """Whether a header, without what it has in brackets, is in one of the lists in `columns.toml`."""
    return squash(header.partition("(")[0][:80]) in spellings(kind)


@lru_cache(maxsize=4096)
def is_series(header: str) -> bool:
    """Whether a column continues another, as "Ingredient 2" or a repeated header does."""
    return bool(_REPEAT.search(header) or _NUMBERED.fullmatch(squash(header)))


@lru_cache(maxsize=4096)
def names_some_ingredients(header: str) -> bool:
    """Whether a column holds a share of the ingredients, as "Ingredients (sauce)" or "Main ingredients"."""
    words = normalise(re.sub("(?<=[a-z])(?=[A-Z])", " ", header[:80])).split()
    is_qualified = not field_of(header) or (field_of(header) == "ingredients" and header.endswith((")", "]")))
    return (
        is_qualified
        and len(words) <= 6
        and not {"ingredient", "ingredients"}.isdisjoint(words)
        and set(words).isdisjoint(spellings("not_more_ingredients"))
    )


def is_part(header: str) -> bool:
    """Whether a column's ingredients are added to those of the main one."""
    return not is_series(header) and (names_some_ingredients(header) or is_named(header, "parts"))


def listing(headers: Iterable[str]) -> str:
    names = [quote(header) for header in headers if header]
    return ", ".join(names[:12]) + (", …" if len(names) > 12 else "")


class Columns:
    """The user's choice of columns and sheets, laid over the spellings that are recognised anyway.

    Without `flags`, messages speak to someone who has a page and no command line.
    """

    def __init__(
        self, chosen: Mapping[str, str] | None = None, sheets: Iterable[str] | None = None, flags: bool = True
    ) -> None:
        self.flags = flags
        self.chosen: dict[str, str] = {}
        for name, header in (chosen or {}).items():
            if field_of(name) not in (*FIELDS, "text"):
                raise RecipeSearchError(
                    f"{self._choice(name, header)}: a recipe has no field {quote(name)}. "
                    f"Use one of {', '.join(FIELDS)}."
                )
            self.chosen[field_of(name)] = header
        self.sheets = {sheet.strip().casefold(): sheet for sheet in sheets or ()}
        self._unseen = dict(self.chosen)
        self._latest: tuple[str, ...] = ()
        self._sheets_seen: dict[str, str] = {}
        self.layout = lru_cache(maxsize=256)(self._resolve)
        self.spare = lru_cache(maxsize=256)(self._find_spare)

    def how_to_choose(self, field: str, placeholder: str = "HEADER") -> str:
        """The end of a sentence such as "If a column holds it, …"."""
        return f"pass --column {field}={placeholder}" if self.flags else f"choose it as the {field} column"

    def wants_sheet(self, title: str, is_visible: bool) -> bool:
        self._sheets_seen[key := title.strip().casefold()] = title
        return key in self.sheets if self.sheets else is_visible

    def note(self, headers: tuple[str, ...]) -> None:
        """Remember headers that were really used, to offer them if a chosen one is never found."""
        self._latest = headers

    def check_all_found(self, where: str) -> None:
        """A choice need not fit every file, but one that fits none is a mistake."""
        for key in self.sheets.keys() - self._sheets_seen.keys():
            offer = f" Choose from {listing(self._sheets_seen.values())}." if self._sheets_seen else ""
            raise RecipeSearchError(f"{where}: there is no sheet called {quote(self.sheets[key])}.{offer}")
        for field, header in self._unseen.items():
            offer = f"Choose from {listing(self._latest)}." if self._latest else "Check its spelling."
            raise RecipeSearchError(f"{where}: {self._choice(field, header)} names no column or key. {offer}")

    def _choice(self, field: str, header: str) -> str:
        return f"--column {field}={header}" if self.flags else quote(header)

    def _resolve(self, headers: tuple[str, ...]) -> Layout:
        chosen: Layout = {}
        for field, wanted in self.chosen.items():
            exact = [header for header in headers if header == wanted]
            if found := exact or [h for h in headers if squash(h) and squash(h) == squash(wanted)]:
                chosen[field] = (found[0],)
                self._unseen.pop(field, None)
        free = [header for header in headers if (header,) not in chosen.values()]
        parts = list(filter(is_part, free))
        layout: Layout = {}
        for header in sorted(free, key=lambda header: _recognise(header)[1]):
            if header not in parts and (field := field_of(header)):
                layout[field] = (*layout.get(field, ()), header)
        layout |= chosen
        if "ingredients" in layout or any(map(names_some_ingredients, parts)):
            parts.sort(key=lambda header: not names_some_ingredients(header))
            layout["ingredients"] = (*layout.get("ingredients", ()), *parts)
            vague = [header for header in free if is_named(header, "vague_names")]
            if vague and "name" not in layout:
                layout["name"] = (min(vague, key=lambda h: is_named(h, "occasions")),)
        return layout

    def _find_spare(self, headers: tuple[str, ...]) -> tuple[str, ...]:
        """The keys whose text may end in no field: unknown ones, and the second choices for a field."""
        read: set[str] = set()
        for field, keys in self.layout(headers).items():
            is_shared = field in ("name", "ingredients", "steps", "description", "notes")
            is_joined = field in ("ingredients", "steps")
            read.update(
                key
                for key in keys
                if not is_shared or key == keys[0] or (is_joined and is_series(key)) or is_part(key)
            )
        if "ingredients" in self.layout(headers):
            read.difference_update(self.layout(headers).get("text", ()))
        is_from_an_app = "@type" in headers or any(is_named(header, "app_keys") for header in headers)
        return tuple(
            header
            for header in headers
            if header not in read
            and not is_named(header, "machine")
            and (field_of(header) or not is_from_an_app)
        )
