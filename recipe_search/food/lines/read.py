"""Reading an ingredient line: which foods it calls for, and how firmly."""

import re
from functools import lru_cache

from recipe_search.food.diets import rules_out_flesh
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.choices import (
    link_choices,
    optional_from,
)
from recipe_search.food.lines.clauses import Clause, split_clauses
from recipe_search.food.lines.imitations import read_likenesses, read_scare_quotes
from recipe_search.food.lines.line import Line, Mention
from recipe_search.food.lines.narrowing import narrow
from recipe_search.food.lines.qualifiers import Qualifier, apply_qualifiers, find_qualifiers
from recipe_search.food.lines.talked_about import drop_talked_about
from recipe_search.food.lines.unknown_words import unfamiliar_places, unknown_places
from recipe_search.food.names import find_names, respelt
from recipe_search.text.headings import split_heading
from recipe_search.text.words import TOKEN, key_set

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
_LONGEST_HEADING = 6
_LONGEST_REMEMBERED = 200


def read_line(text: str) -> Line:
    """Read an ingredient line such as "2 rashers streaky bacon or 50 g smoked tofu (optional)"."""
    return _remembered(text) if len(text) < _LONGEST_REMEMBERED else _read(text)


def _read(text: str) -> Line:
    words = TOKEN.findall(text)
    word_keys = respelt(words)
    if not words or _is_heading(text, word_keys):
        return Line(text, heading=True)
    said = _without_small_print(text, word_keys)
    names = find_names(words, said)
    strange = unfamiliar_places(said, names)
    qualifiers = find_qualifiers(words, said, names)
    unqualified = _hidden(said, qualifiers) if qualifiers else said
    clauses = split_clauses(unqualified, names)
    if len(clauses) > 1:
        drop_talked_about(said, clauses)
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


_remembered = lru_cache(maxsize=1 << 17)(_read)


def _is_heading(text: str, word_keys: tuple[str, ...]) -> bool:
    if ":" in word_keys:
        colon = word_keys.index(":")
        if colon < 3 and split_heading(text.lstrip("*_ "))[0] == "equipment":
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
