"""The Search tab's one state. The address holds it, every link is another, and the controls edit it."""

from dataclasses import dataclass, field, replace

from starlette.datastructures import QueryParams

from recipe_search.limits import MOST_SHOWN, RESULTS
from recipe_search.query.understand import constrained, understand
from recipe_search.query.understood import Understood
from recipe_search.search.results import SORTS
from recipe_search.ui.links import link_to, number
from recipe_search.ui.needs import Needs

PAGE = 10
MOST_MINUTES = 100_000
MOST_VOTES = 1_000_000


@dataclass(frozen=True, slots=True)
class Search:
    """`needs` and `minutes` are what the controls add to the words, and `ignore` what was taken off them.

    `rating` is a minimum mean and number of ratings; it and `model` are None for the collection's own.
    """

    collection: str = ""
    query: str = ""
    needs: Needs = field(default_factory=Needs)
    minutes: int | None = None
    rating: tuple[float, int] | None = None
    model: str | None = None
    rerank: bool = False
    like: str = ""
    ignore: tuple[str, ...] = ()
    shown: int = PAGE
    offset: int = 0
    sort: str = SORTS[0]
    for_household: bool = True
    facets: tuple[str, ...] = ()

    @classmethod
    def from_link(cls, link: str) -> "Search":
        """Read an address's query string. A bad number is left out."""
        parts = QueryParams(link.removeprefix("?"))
        return cls(
            collection=parts.get("collection", ""),
            query=parts.get("q", ""),
            needs=Needs.of(parts),
            minutes=int(number(parts, "minutes", 1, MOST_MINUTES) or 0) or None,
            rating=_rating(parts),
            model=parts.get("model") or None,
            rerank=parts.get("rerank") == "1",
            like=parts.get("like", ""),
            ignore=tuple(parts.getlist("ignore")),
            shown=int(number(parts, "k", 1, MOST_SHOWN) or PAGE),
            offset=int(number(parts, "offset", 0, RESULTS - MOST_SHOWN) or 0),
            sort=parts["sort"] if parts.get("sort") in SORTS else SORTS[0],
            for_household=parts.get("household") != "0",
            facets=tuple(filter(None, parts.getlist("facet"))),
        )

    @property
    def link(self) -> str:
        return link_to(
            q=self.query,
            collection=self.collection,
            diet=self.needs.diets,
            exclude=", ".join(self.needs.avoid),
            minutes=self.minutes,
            facet=self.facets,
            rating=self.rating and f"{self.rating[0]:g}",
            votes=self.rating and str(self.rating[1]),
            model=self.model,
            rerank=int(self.rerank),
            like=self.like,
            ignore=self.ignore,
            k=self.shown != PAGE and self.shown,
            offset=self.offset,
            sort=self.sort != SORTS[0] and self.sort,
            household=not self.for_household and "0",
        )

    def but(self, **changes: object) -> "Search":
        """A changed search, from its first page."""
        return replace(self, **{"shown": PAGE, "offset": 0} | changes)  # type: ignore[arg-type]

    def asking(self, query: str) -> "Search":
        """New words under the same controls. A time limit among them takes the place of the control's."""
        minutes = None if self.minutes and understand(query).max_minutes else self.minutes
        return self.but(query=query, like="", ignore=(), minutes=minutes)

    def without(self, chip: str) -> "Search":
        """The same search with a chip taken off, whether the words or a control put it there."""
        avoid: list[str] = []
        for typed in self.needs.avoid:
            read = reading_of(Needs(avoid=(typed,)))
            rest = read.without([chip])
            avoid += [typed] if rest == read else (item.words for item in rest.exclude)
        return self.but(
            needs=Needs(tuple(diet for diet in self.needs.diets if f"diet:{diet}" != chip), tuple(avoid)),
            minutes=None if chip == "minutes" else self.minutes,
            facets=tuple(name for name in self.facets if f"facet:{name}" != chip),
        )._ignoring(chip)

    def restoring(self, chip: str) -> "Search":
        """The same search with a chip of its words put back."""
        minutes = None if chip == "minutes" else self.minutes
        return self.but(ignore=tuple(key for key in self.ignore if key != chip), minutes=minutes)

    def edited(self, drawn: QueryParams, fields: QueryParams) -> "Search":
        """This search, with whatever the visitor has changed in the controls since they were drawn."""
        changed = {name for name in {*drawn, *fields} if drawn.getlist(name) != fields.getlist(name)}
        search = self.asking(fields.get("q", "")) if "q" in changed else self
        before, after = Needs.of(drawn), Needs.of(fields)
        if before != after:
            gone = before - after
            chips = [*(f"diet:{diet}" for diet in gone.diets), *(f"exclude:{food}" for food in gone.avoid)]
            chips += (chip.key for chip in reading_of(Needs(avoid=gone.avoid)).chips)
            search = search.but(needs=(search.needs - gone) | (after - before))._ignoring(*chips)
        controls = Search.from_link(str(fields))
        if "minutes" in changed:
            search = search.without("minutes").but(minutes=controls.minutes)
        if "facet" in changed:
            kept = [name for name in search.facets if name not in drawn.getlist("facet")]
            search = search.but(facets=(*kept, *controls.facets))
        if changed & {"rating", "votes"}:
            search = search.but(rating=controls.rating)
        if "household" in changed:
            search = search.but(for_household="household" in fields)
        plain = {name: getattr(controls, name) for name in changed & {"model", "rerank", "sort"}}
        return search.but(**plain) if plain else search

    def _ignoring(self, *chips: str) -> "Search":
        return replace(self, ignore=tuple(dict.fromkeys((*self.ignore, *chips)))) if self.query else self


def reading_of(needs: Needs) -> Understood:
    """What some needs ask for by themselves."""
    return constrained(Understood(), needs.diets, needs.avoid, None)


def _rating(parts: QueryParams) -> tuple[float, int] | None:
    stars, votes = number(parts, "rating", 0, 5), number(parts, "votes", 0, MOST_VOTES)
    return None if stars is None and votes is None else (stars or 0, int(votes or 0))
