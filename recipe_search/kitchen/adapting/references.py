"""Where a step or a title speaks of a food that an ingredient line lists."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from recipe_search.food.diets import qualifiers
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.lines.line import Line, Mention
from recipe_search.food.names import find_names, yields
from recipe_search.text.words import TOKEN, key, keys

Listed = tuple[Line, Mention]

_TOO_GENERAL = ("vegetable", "fruit", "grain", "alcohol", "spice")
_PARTS = {"egg": ("egg yolk", "egg white")}


@dataclass(frozen=True, slots=True)
class Named:
    """A food's name in some text. Places count characters."""

    food: Food
    start: int
    end: int
    said: tuple[str, ...]
    qualified: bool
    """It follows a word such as "vegan", so it is a replacement already."""


@lru_cache(maxsize=1 << 10)
def named_in(text: str) -> tuple[Named, ...]:
    """The foods that a text names."""
    tokens = list(TOKEN.finditer(text))
    words = [token[0] for token in tokens]
    said = tuple(map(key, words))
    names = [
        Named(
            name.food,
            tokens[name.start].start(),
            tokens[name.end - 1].end(),
            said[name.start : name.end],
            any(said[max(name.start - n, 0) : name.start] in qualifiers() for n in (1, 2))
            or "free" in (*said[max(name.start - 1, 0) : name.start], *said[name.end : name.end + 1]),
        )
        for name in find_names(words, said)
    ]
    return tuple(sorted((*names, *_egg_whites(tokens, names)), key=lambda named: named.start))


def _egg_whites(tokens: list[re.Match[str]], names: list[Named]) -> Iterator[Named]:
    """A method says "the whites", which anywhere else is a colour."""
    for token in tokens:
        if token[0].lower() == "whites" and not any(n.start <= token.start() < n.end for n in names):
            yield Named(load_lexicon().foods["egg white"], *token.span(), ("white",), False)


def meant_by(named: Named, listed: Sequence[Listed]) -> list[Listed]:
    """The listed foods that a name fits best: "the cheese" may be parmesan, unless "cheese" is listed."""
    scored = [(_closeness(named, *item), item) for item in listed]
    best = max((score for score, _ in scored), default=0)
    return [item for score, item in scored if score == best > 0]


_keys = lru_cache(maxsize=1 << 10)(keys)


def _closeness(named: Named, line: Line, mention: Mention) -> int:
    food, other = mention.food, named.food
    written = _keys(line.text)[mention.start : mention.end]
    if food is other or written == named.said:
        return 5
    is_kin = other.name in food.lineage or food.name in other.lineage or yields(other, food)
    if set(named.said) <= set(written) and (is_kin or named.said[-1] == written[-1]):
        return 4
    if other.name in food.lineage and not other.vague and other.name not in _TOO_GENERAL:
        return 3
    if other.name in _PARTS.get(food.name, ()) or (food.name in other.lineage and other.group == food.group):
        return 2
    # "The thighs" or "the fillets", of a listed animal.
    return int(yields(other, food) and food.group == "protein" and not other.yields_to.isdisjoint(("meat",)))
