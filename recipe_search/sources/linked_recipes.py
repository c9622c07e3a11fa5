"""Bring a recipe the foods of the recipes that it links to, at any depth."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from recipe_search.limits import LINKED_LINES
from recipe_search.recipe import Passage, Recipe
from recipe_search.sources.batch import Finding, Item, Link
from recipe_search.sources.records.leftovers import with_further_food
from recipe_search.text.words import normalise

_WRITTEN = re.compile(
    r"\[recipe:(?P<paprika>[^\[\]]{1,200})\]|#r/(?P<nextcloud>\d+)"
    r"|(?<!!)\[\[(?P<wiki>[^\[\]|#]{1,200})[^\[\]]{0,200}\]\]"
)
_SUGGESTS = re.compile(
    r"(?i)\b(?:serv\w+|goes|pairs?|see also|similar|based on|adapted|leftovers?)\b[^.!?]{0,80}$"
)


def written_links(fields: Mapping[str, Any]) -> tuple[Link, ...]:
    """The links that stand in a recipe's own words, but for a step's suggestions of what to serve it with."""
    ingredients, steps = fields["ingredients"], fields.get("steps", ())
    if "[" not in (text := "".join((*ingredients, *steps))) and "#r/" not in text:
        return ()
    return tuple(
        Link(line, found[found.lastgroup or 0], may_be_food=bool(found["wiki"]))
        for lines in (ingredients, steps)
        for line in lines
        for found in _WRITTEN.finditer(line)
        if lines is ingredients or not is_suggestion(line[: found.start()])
    )


def is_suggestion(before: str) -> bool:
    """Whether a link after these words of a step points to another dish, and to no part of this one."""
    return bool(_SUGGESTS.search(before[-100:]))


def follow_links(findings: Sequence[Finding]) -> Sequence[Finding]:
    """The findings, with each recipe's links followed among them."""
    if not any(isinstance(found, Item) and found.links for found in findings):
        return findings
    book = _Book([found for found in findings if isinstance(found, Item)])
    return [book.followed(found) if isinstance(found, Item) and found.links else found for found in findings]


class _Book:
    """Recipes by all that a link may call them. Where several share a name, a link brings them all."""

    def __init__(self, items: list[Item]) -> None:
        self._recipes = [(item.entry, item.links) for item in items if isinstance(item.entry, Recipe)]
        self._places: dict[str, list[int]] = defaultdict(list)
        readable = (item for item in items if isinstance(item.entry, Recipe))
        for place, (item, (recipe, _)) in enumerate(zip(readable, self._recipes, strict=True)):
            stem = PurePosixPath(item.member or item.file).stem if item.row is None else ""
            for name in {normalise(recipe.name), normalise(recipe.id), normalise(stem)} - {""}:
                self._places[name].append(place)
        self._foods = cache(self._passages_of)
        self._find = cache(self._places_of)

    def followed(self, item: Item) -> Item:
        recipe = item.entry
        assert isinstance(recipe, Recipe)
        passages = dict.fromkeys((*recipe.other_text, *self._walk(recipe, item.links)))
        return item._replace(entry=replace(recipe, other_text=tuple(passages)), links=())

    def _walk(self, start: Recipe, links: tuple[Link, ...]) -> Iterator[Passage]:
        waiting, seen, room = [(link, start) for link in links], {id(start)}, LINKED_LINES
        for link, holder in waiting:
            # "200 g [[Rice]]" in the recipe called Rice is no link to itself.
            places = [place for place in self._find(link.target) if self._recipes[place][0] is not holder]
            if not places and not _is_settled(link, holder):
                yield Passage(link.line, "missing_link", link.target)
            for place in places:
                recipe, further = self._recipes[place]
                if room <= 0:
                    yield Passage(link.line, "missing_link", link.target)
                    return
                if id(recipe) not in seen:
                    seen.add(id(recipe))
                    waiting += ((onward, recipe) for onward in further)
                    room -= len(self._foods(place))
                    yield from self._foods(place)

    def _places_of(self, target: str) -> list[int]:
        by_path = normalise(re.sub(r"^.*/|\.(?:md|cook)$", "", target))
        return self._places.get(normalise(target)) or self._places.get(by_path, [])

    def _passages_of(self, place: int) -> list[Passage]:
        recipe, _ = self._recipes[place]
        return [
            *(Passage(line, "linked", recipe.name) for line in recipe.ingredients),
            *(
                Passage(step, label=recipe.name)
                for step in with_further_food(recipe.steps, recipe.ingredients)
            ),
            *(passage for passage in recipe.other_text if passage.kind != "outside"),
        ]


def _is_settled(link: Link, holder: Recipe) -> bool:
    """Whether a link to nothing is harmless: the file held a copy of its recipe, or it names a plain food."""
    from recipe_search.food.lines.read import read_line  # it brings the lexicon

    if normalise(link.target) in {normalise(p.label) for p in holder.other_text if p.kind == "linked"}:
        return True
    if not link.may_be_food:
        return False
    # In a step, a notebook also links to pans and techniques.
    line = read_line(link.target.rpartition("/")[2])
    return line.recognised or (link.line not in holder.ingredients and not line.mentions)
