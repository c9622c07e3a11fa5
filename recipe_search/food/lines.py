"""Reading an ingredient line: which foods it calls for, and how firmly."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from recipe_search.food.asides import drop_asides
from recipe_search.food.choices import link_choices, optional_from, says_optional, share_heads
from recipe_search.food.clauses import Clause, split_clauses
from recipe_search.food.lexicon import Contents, Food, load_lexicon
from recipe_search.food.names import find_names, respelt
from recipe_search.food.qualifiers import apply_qualifiers, find_qualifiers, read_fillings, read_likenesses
from recipe_search.food.strangers import unknown_words
from recipe_search.food.words import TOKEN, key_set, keys

_EQUIPMENT = key_set("equipment tools utensils")
_WARNING_WORDS = key_set("contain traces factory facility")
_WARNING = re.compile(
    r"\b(may (also )?contain|(contains? )?traces? of|(made|produced|packed) in a (factory|facility))[^)\];.]*",
    re.IGNORECASE,
)
_COUNT = re.compile(r"(?<=\d)( ?)no\b(?!-)", re.IGNORECASE)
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
    explained = {place for name in names for place in range(name.start, name.end)}
    found = find_qualifiers(words, said, names)
    for start, end, _ in found:
        explained.update(range(start, end))

    clauses = split_clauses(_hide_qualifiers(said, found), names)
    if len(clauses) > 1:
        drop_asides(said, clauses)
    unknown = unknown_words(words, said, clauses, explained)
    if len(names) > 1:
        share_heads(words, said, clauses)
        read_fillings(said, clauses)
    read_likenesses(said, clauses)
    if found:
        apply_qualifiers(said, clauses, found)
    if len(clauses) > 1:
        link_choices(said, clauses)
    mentions = _mentions(clauses, optional_from(text, said, clauses))
    only_talk = not (mentions or unknown) and (said is not word_keys or any(c.aside for c in clauses))
    return Line(text, mentions, unknown, heading=only_talk)


def read_lines(texts: Iterable[str]) -> list[Line]:
    """Read an ingredient list, in which a heading such as "Optional toppings:" governs the lines below it."""
    lines, optional = [], False
    for line in map(read_line, texts):
        if line.heading or (
            not line.unknown
            and all(m.food.vague for m in line.mentions)
            and line.text.lower().startswith("optional")
        ):
            optional = bool(says_optional(line.text, keys(line.text)))
            line = Line(line.text, heading=True)
        elif optional:
            line = replace(line, mentions=tuple(replace(m, optional=True) for m in line.mentions))
        lines.append(line)
    return lines


def _is_heading(text: str, word_keys: tuple[str, ...]) -> bool:
    if ":" in word_keys[1:3] and word_keys[word_keys.index(":") - 1] in _EQUIPMENT:
        return True
    if word_keys[-1] == ":":
        labelled = word_keys.count(":") == 1
    elif word_keys[0] == "for":
        labelled = (
            word_keys[1:2] == ("the",)
            and len(word_keys) <= _LONGEST_HEADING
            and not {":", ","} & set(word_keys)
        )
    else:
        return word_keys[0] == "to" and len(word_keys) == 2 and word_keys[1] in load_lexicon().plain
    return labelled and not any(map(str.isdigit, text))


def _without_small_print(text: str, word_keys: tuple[str, ...]) -> tuple[str, ...]:
    """The keys with a warning of traces blanked out, and the "no" of "2 no. eggs", which denies nothing."""
    pattern = _WARNING if not _WARNING_WORDS.isdisjoint(word_keys) else _COUNT if "no" in word_keys else None
    if pattern is None or not (found := pattern.search(text)):
        return word_keys
    start, end = (len(TOKEN.findall(text[:at])) for at in found.span())
    return word_keys[:start] + ("",) * (end - start) + word_keys[end:]


def _hide_qualifiers(
    word_keys: tuple[str, ...], found: list[tuple[int, int, frozenset[str]]]
) -> tuple[str, ...]:
    """So that the "no" of "no-chicken" opens no clause."""
    if not found:
        return word_keys
    hidden = {place for start, end, _ in found for place in range(start, end)}
    return tuple("" if place in hidden else word for place, word in enumerate(word_keys))


def _mentions(clauses: list[Clause], optional: int) -> tuple[Mention, ...]:
    return tuple(
        [
            Mention(name.food, name.start, name.end, name.free_of, at >= optional, clause.choice, at)
            for at, clause in enumerate(clauses)
            for name in clause.names
        ]
    )
