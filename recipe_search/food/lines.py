"""Reading an ingredient line: which foods it calls for, and how firmly."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from recipe_search.food.asides import drop_asides
from recipe_search.food.choices import (
    is_starred,
    link_choices,
    optional_footnote,
    optional_from,
    says_optional,
)
from recipe_search.food.clauses import Clause, split_clauses
from recipe_search.food.diets import is_flesh, rules_out_flesh
from recipe_search.food.kinds import narrow, read_likenesses, read_scare_quotes
from recipe_search.food.lexicon import Contents, Food, load_lexicon
from recipe_search.food.names import find_names, respelt
from recipe_search.food.qualifiers import Qualifier, apply_qualifiers, find_qualifiers
from recipe_search.food.strangers import strange_places, unknown_places
from recipe_search.food.words import TOKEN, key_set, keys

_EQUIPMENT = key_set("equipment tools utensils")
_SMALL_PRINT_WORDS = key_set("contain traces factory facility no fat")
_WARNING = re.compile(
    r"\b(may (also )?contain|(contains? )?traces? of|(made|produced|packed) in a (factory|facility))"
    r"[^)\];.]*",
    re.IGNORECASE,
)
_FIGURE = re.compile(
    r"(?<=\d) ?no\b(?!-)|% fat(?=$|[,)])|\bfat[- ]free\b(?! milk)"
    r"|\b(low|lower|reduced|half|full|non)[- ]fat(?= ?[,(/]| or\b)",
    re.IGNORECASE,
)
_OPTIONAL_HEADING = re.compile(r"\W*optional( (extras?|toppings?|add-?ins?|garnish(es)?))?\W*", re.IGNORECASE)
_LONGEST_HEADING = 6


@dataclass(frozen=True, slots=True)
class Mention:
    """A food that a line calls for."""

    food: Food
    start: int
    end: int
    """`start` and `end` count the line's words; `Line.span` turns them into characters."""
    free_of: frozenset[str] = frozenset()
    optional: bool = False
    choice: int = 0
    """Shared by the mentions in one "X or Y"; otherwise 0."""
    clause: int = 0
    """Mentions in one clause ("tuna pâté") are one side of a choice together."""

    @property
    def contents(self) -> Contents:
        return load_lexicon().contents(self.food, self.free_of)


@dataclass(frozen=True, slots=True)
class Line:
    """What the lexicon makes of an ingredient line."""

    text: str
    mentions: tuple[Mention, ...] = ()
    unknown: tuple[str, ...] = ()
    """Words that stand where a food should and that the lexicon does not know."""
    heading: bool = False
    """A line such as "For the sauce:", or one of equipment, which calls for no food."""
    meat_free: bool = False
    """Whatever is unknown in the line stands under a qualifier such as "vegan"."""

    @property
    def recognised(self) -> bool:
        """Whether the lexicon can vouch for the whole line."""
        return self.heading or (bool(self.mentions) and not self.unknown)

    def span(self, mention: Mention) -> tuple[int, int]:
        """Where in the text the mention stands."""
        words = list(TOKEN.finditer(self.text))
        return words[mention.start].start(), words[mention.end - 1].end()

    def words(self, mention: Mention) -> str:
        """The mention as it was written."""
        return self.text[slice(*self.span(mention))]


def read_line(text: str) -> Line:
    """Read an ingredient line such as "2 rashers streaky bacon or 50 g smoked tofu (optional)"."""
    words = TOKEN.findall(text)
    word_keys = respelt(words)
    if not words or _is_heading(text, word_keys):
        return Line(text, heading=True)
    said = _without_small_print(text, word_keys)
    names = find_names(words, said)
    strange = strange_places(said, names)
    qualifiers = find_qualifiers(words, said, names)
    unqualified = _hidden(said, qualifiers) if qualifiers else said
    clauses = split_clauses(unqualified, names)
    if len(clauses) > 1:
        drop_asides(said, clauses)
    if strange:
        strange = unknown_places(words, clauses, {place for place in strange if unqualified[place]})
    if len(names) > 1:
        narrow(words, said, clauses)
        read_scare_quotes(text, words, names)
    read_likenesses(said, clauses)
    if qualifiers:
        apply_qualifiers(unqualified, clauses, qualifiers)
    if len(clauses) > 1:
        link_choices(said, clauses)

    optional = optional_from(text, said, clauses)
    mentions = [
        Mention(name.food, name.start, name.end, name.free_of, at >= optional, clause.choice, at)
        for at, clause in enumerate(clauses)
        for name in clause.names
    ]
    if mentions and not strange:
        return Line(text, tuple(mentions))
    is_remark = not (mentions or strange) and (said is not word_keys or _is_remark(text, said, clauses))
    unknown = tuple(words[place] for place in strange)
    return Line(text, tuple(mentions), unknown, is_remark, _is_meat_free(strange, clauses, qualifiers))


def read_lines(texts: Sequence[str]) -> list[Line]:
    """Read an ingredient list, in which a heading such as "Optional toppings:" governs the lines below it."""
    lines, optional, footnote = [], False, optional_footnote(texts)
    for line in map(read_line, texts):
        if line.text == footnote and not any(is_flesh(mention.food) for mention in line.mentions):
            lines.append(Line(line.text, heading=True))
        elif line.heading or _OPTIONAL_HEADING.fullmatch(line.text):
            optional = bool(says_optional(line.text, keys(line.text)))
            lines.append(Line(line.text, heading=True))
        elif optional or (footnote and (line.text == footnote or is_starred(line.text))):
            lines.append(replace(line, mentions=tuple(replace(m, optional=True) for m in line.mentions)))
        else:
            lines.append(line)
    return lines


def _is_heading(text: str, word_keys: tuple[str, ...]) -> bool:
    if ":" in word_keys:
        colon = word_keys.index(":")
        if 0 < colon < 3 and word_keys[colon - 1] in _EQUIPMENT:
            return True
        labelled = colon == len(word_keys) - 1
    else:
        labelled = (
            word_keys[:2] == ("for", "the") and len(word_keys) <= _LONGEST_HEADING and "," not in word_keys
        )
    return labelled and not any(map(str.isdigit, text))


def _is_remark(text: str, word_keys: tuple[str, ...], clauses: list[Clause]) -> bool:
    """Of a line with no food in it: "To serve" asks for nothing, but "1 large" asks for something."""
    lexicon = load_lexicon()
    counts = (
        text.lstrip()[:1].isnumeric()
        or word_keys[0] in lexicon.measures
        or word_keys[0] in lexicon.descriptors
    )
    return not counts or any(clause.aside for clause in clauses)


def _is_meat_free(strange: list[int], clauses: list[Clause], qualifiers: list[Qualifier]) -> bool:
    starts = [qualifier.start for qualifier in qualifiers if rules_out_flesh(qualifier.families)]
    cleared = [range(c.start, c.end) for c in clauses if any(c.start <= start < c.end for start in starts)]
    return bool(cleared) and all(any(place in words for words in cleared) for place in strange)


def _without_small_print(text: str, word_keys: tuple[str, ...]) -> tuple[str, ...]:
    """The keys with a warning of traces or a figure blanked out: "2 no. eggs", "20% fat", "low-fat (1%)"."""
    if _SMALL_PRINT_WORDS.isdisjoint(word_keys) or not (
        found := _WARNING.search(text) or _FIGURE.search(text)
    ):
        return word_keys
    start, end = (len(TOKEN.findall(text[:at])) for at in found.span())
    return word_keys[:start] + ("",) * (end - start) + word_keys[end:]


def _hidden(word_keys: tuple[str, ...], qualifiers: list[Qualifier]) -> tuple[str, ...]:
    """The keys without the qualifiers, so that the "no" of "no-chicken" opens no clause."""
    hidden = {place for start, end, _ in qualifiers for place in range(start, end)}
    return tuple("" if place in hidden else word for place, word in enumerate(word_keys))
