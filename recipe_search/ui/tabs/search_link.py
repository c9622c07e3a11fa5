"""A search as the page holds it, and as the address that reopens it.

Chips, examples, "more like this" and the Back button are all links, so one listener serves them all.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qs, urlencode

from recipe_search.food.diets import find_diet
from recipe_search.limits import MOST_SHOWN
from recipe_search.query.understand import constrained
from recipe_search.query.understood import Understood
from recipe_search.server.open_collections import is_upload

PAGE = 10
MOST_MINUTES = 100_000
MOST_VOTES = 1_000_000


@dataclass(frozen=True, slots=True)
class Search:
    """`rating` is a minimum mean and number of ratings; it and `model` are None for the collection's own."""

    collection: str = ""
    query: str = ""
    diets: tuple[str, ...] = ()
    exclude: str = ""
    minutes: int | None = None
    rating: tuple[float, int] | None = None
    model: str | None = None
    rerank: bool = False
    like: str = ""
    ignore: tuple[str, ...] = ()
    shown: int = PAGE

    @classmethod
    def from_link(cls, link: str) -> "Search":
        """Read an address's query string. An unknown diet is an error; a bad number is left out."""
        listed = parse_qs(link.removeprefix("?"))
        last = {name: values[-1] for name, values in listed.items()}
        stars, votes = _number(last, "rating", 0, 5), _number(last, "votes", 0, MOST_VOTES)
        return cls(
            collection=last.get("collection", ""),
            query=last.get("q", ""),
            diets=tuple(dict.fromkeys(find_diet(diet).name for diet in listed.get("diet", ()))),
            exclude=", ".join(listed.get("exclude", ())),
            minutes=int(_number(last, "minutes", 1, MOST_MINUTES) or 0) or None,
            rating=None if stars is None and votes is None else (stars or 0, int(votes or 0)),
            model=last.get("model"),
            rerank=last.get("rerank") == "1",
            like=last.get("like", ""),
            ignore=tuple(listed.get("ignore", ())),
            shown=int(_number(last, "k", 1, MOST_SHOWN) or PAGE),
        )

    @property
    def link(self) -> str:
        """The query string to show and share. An upload's key is all that guards it, so it is left out."""
        return (replace(self, collection="") if is_upload(self.collection) else self).private_link

    @property
    def private_link(self) -> str:
        parts: dict[str, Any] = {
            "q": self.query,
            "collection": self.collection,
            "diet": self.diets,
            "exclude": self.exclude,
            "minutes": self.minutes,
            "rating": self.rating and f"{self.rating[0]:g}",
            "votes": self.rating and str(self.rating[1]),
            "model": self.model,
            "rerank": int(self.rerank),
            "like": self.like,
            "ignore": self.ignore,
            "k": self.shown != PAGE and self.shown,
        }
        return "?" + urlencode({name: value for name, value in parts.items() if value}, doseq=True)

    @property
    def is_blank(self) -> bool:
        return not (self.query.strip() or self.like or self.diets or self.exclude.strip() or self.minutes)

    @property
    def ignored(self) -> Sequence[str]:
        """The chips to leave off. What a control asks for binds, even if its chip was once removed."""
        asked = {chip.key for chip in self._controls().chips}
        return [key for key in self.ignore if key not in asked]

    def asking(self, query: str) -> "Search":
        """A new question under the same filters."""
        return replace(self, query=query, like="", ignore=(), shown=PAGE)

    def similar_to(self, recipe_id: str, understood: Understood) -> "Search":
        """More like one result. The constraints in the query's words move to the controls, and still bind."""
        return replace(
            self.asking(""),
            like=recipe_id,
            diets=understood.diets,
            exclude=", ".join(item.words for item in understood.exclude),
            minutes=understood.max_minutes,
        )

    def without(self, chip: str) -> "Search":
        """The same search with a chip taken off, whether the query or a control put it there."""
        controls = self._controls().without([chip])
        kept = ", ".join(item.words for item in controls.exclude)
        return replace(
            self,
            diets=controls.diets,
            exclude=kept if chip.startswith("exclude:") else self.exclude,
            minutes=controls.max_minutes,
            ignore=(*self.ignore, chip) if self.query else (),
        )

    def _controls(self) -> Understood:
        return constrained(Understood(), self.diets, [self.exclude], self.minutes)


def _number(parts: Mapping[str, str], name: str, least: float, most: float) -> float | None:
    with suppress(KeyError, ValueError):
        if least <= (number := float(parts[name])) <= most:
            return number
    return None
