"""Reading an ingredient line: which foods it calls for, and how firmly."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice

from recipe_search.food.diets import rules_out_flesh
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.choices import (
    link_choices,
    optional_clauses,
)
from recipe_search.food.lines.clauses import Clause, item_starts, split_clauses
from recipe_search.food.lines.imitations import read_likenesses, read_named_imitations, read_scare_quotes
from recipe_search.food.lines.line import Line, Mention, Role
from recipe_search.food.lines.narrowing import narrow
from recipe_search.food.lines.qualifiers import Qualifier, apply_qualifiers, find_qualifiers
from recipe_search.food.lines.talked_about import drop_talked_about
from recipe_search.food.lines.unknown_words import unfamiliar_places, unknown_places
from recipe_search.food.names import Name, find_names, respelt
from recipe_search.text.english import is_english
from recipe_search.text.headings import is_page_furniture, split_heading
from recipe_search.text.vocabulary import vocabulary
from recipe_search.text.words import TOKEN, key, key_set, keys

_SMALL_PRINT_WORDS = key_set(
    "contain traces factory facility equipment premises handles processes also no fat"
)
_SMALL_WORDS = key_set(", or and of some a")
_POINTS_ELSEWHERE = re.compile(
    r"(?:please )?(?:see(?! notes?\b)|refer|ask|check|as per|same as|tb[acd]|varies|various)\b", re.I
)
_CODE = re.compile(r"[A-Z]{1,4} ?\d+[a-z]?")
_GRAMMAR = key_set("the your you this it is are we our my from to on for all")
_HASHTAG = re.compile(r"(?<![^\s])#[^\W\d]\w*")
_COUNT_NEXT = re.compile(r"[^\W\d] \(?\d")
_FIGURE = re.compile(
    r"(?<=\d) ?(?-i:no|NO|No(?! [A-Z]))\b(?!-)|% fat(?=$|[,)])|\bfat[- ]free\b(?! milk)"
    r"|\b(low|lower|reduced|half|full|non)[- ]fat(?= ?[,(/]| or\b)",
    re.IGNORECASE,
)
_MOST_SMALL_PRINT = 20
_LONGEST_HEADING = 6
_LONGEST_REMEMBERED = 400


def read_line(text: str) -> Line:
    """Read an ingredient line such as "2 rashers streaky bacon or 50 g smoked tofu (optional)"."""
    return _remembered(text) if len(text) < _LONGEST_REMEMBERED else _read(text)


def is_only_food(text: str) -> bool:
    """Whether the text is one food, or a few joined, with nothing but its description: "crispy bacon"."""
    line, lexicon = read_line(text), load_lexicon()
    named = {place for mention in line.mentions for place in range(mention.start, mention.end)}
    rest = {word for place, word in enumerate(keys(text)) if place not in named}
    is_described = all(
        word in lexicon.descriptors or word in lexicon.measures or word in _SMALL_WORDS for word in rest
    )
    return is_described and (
        len(line.mentions) == 1 or (bool(line.mentions) and not rest.isdisjoint((",", "or")))
    )


def _read(text: str) -> Line:
    words = TOKEN.findall(text)
    word_keys = respelt(words)
    if not words or _is_heading(text, word_keys):
        return Line(text, heading=True)
    said, set_aside = _without_small_print(text, words, word_keys)
    names = find_names(words, said)
    strange = unfamiliar_places(said, names)
    qualifiers = find_qualifiers(words, said, names)
    items = item_starts(text) if len(names) > 1 or qualifiers else set()
    qualifiers = [found for found in qualifiers if found.end not in items or _COUNT_NEXT.search(text)]
    unqualified = _hidden(said, qualifiers) if qualifiers else said
    clauses = split_clauses(unqualified, names, items)
    if len(clauses) > 1:
        drop_talked_about(said, clauses)
        set_aside += _talked_about(names, clauses)
    if strange:
        strange = unknown_places(words, clauses, {place for place in strange if unqualified[place]})
    if len(names) > 1:
        narrow(words, said, clauses)
        read_scare_quotes(text, words, names)
        read_named_imitations(words, clauses)
    read_likenesses(said, clauses)
    if qualifiers:
        apply_qualifiers(unqualified, clauses, qualifiers)
    if len(clauses) > 1:
        link_choices(said, clauses)

    optional = optional_clauses(text, said, clauses)
    mentions = tuple(
        Mention(name.food, name.start, name.end, name.free_of, at in optional, clause.choice, at)
        for at, clause in enumerate(clauses)
        for name in clause.names
    )
    if mentions and not strange:
        return Line(text, mentions, set_aside=tuple(set_aside))
    if not mentions and _is_chatter(text, words):
        strange = []
    is_remark = not (mentions or strange) and (said is not word_keys or _is_remark(text, said, clauses))
    unknown = tuple(words[place] for place in strange)
    meat_free = _is_meat_free(strange, clauses, qualifiers)
    return Line(text, mentions, unknown, is_remark, meat_free, tuple(set_aside))


_remembered = lru_cache(maxsize=1 << 18)(_read)


def _is_heading(text: str, word_keys: tuple[str, ...]) -> bool:
    if is_page_furniture(text):
        return True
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
    """Of a line with no food in it: "finely chopped" asks for nothing, but "1 large" asks for something."""
    counts = text.lstrip()[:1].isnumeric()
    counts |= _POINTS_ELSEWHERE.match(text) is not None
    counts |= _CODE.fullmatch(text) is not None or load_lexicon().brands.issuperset(word_keys)
    return not counts or any(clause.aside for clause in clauses)


def _is_chatter(text: str, words: list[str]) -> bool:
    """A sentence in ordinary English with no amount in it, such as a site's "Keep your screen awake"."""
    has_grammar = not _GRAMMAR.isdisjoint(map(key, words))
    return (
        has_grammar and len(words) > 2 and not text.lstrip()[:1].isnumeric() and all(map(is_english, words))
    )


def _talked_about(names: list[Name], clauses: list[Clause]) -> Iterator[Mention]:
    kept = {name for clause in clauses for name in clause.names}
    denied = {name for clause in clauses for name in clause.denied}
    for name in names:
        if name not in kept and not name.food.vague:
            yield Mention(
                name.food, name.start, name.end, role=Role.NEGATED if name in denied else Role.OTHER_SENSE
            )


def _is_meat_free(strange: list[int], clauses: list[Clause], qualifiers: list[Qualifier]) -> bool:
    starts = [qualifier.start for qualifier in qualifiers if rules_out_flesh(qualifier.families)]
    cleared = [range(c.start, c.end) for c in clauses if any(c.start <= start < c.end for start in starts)]
    return bool(cleared) and all(any(place in words for words in cleared) for place in strange)


def _without_small_print(
    text: str, words: list[str], word_keys: tuple[str, ...]
) -> tuple[tuple[str, ...], list[Mention]]:
    """The keys without warnings of traces, hashtags and figures such as "20% fat"; and the foods in those."""
    if _SMALL_PRINT_WORDS.isdisjoint(word_keys) and "#" not in text:
        return word_keys, []
    said, set_aside = word_keys, list[Mention]()
    for pattern, role in ((_warning(), Role.TRACES), (_HASHTAG, Role.OUTSIDE), (_FIGURE, None)):
        for found in islice(pattern.finditer(text), _MOST_SMALL_PRINT):
            start, end = (len(TOKEN.findall(text[:at])) for at in found.span())
            names = find_names(words[start:end], said[start:end]) if role else []
            set_aside += (Mention(n.food, start + n.start, start + n.end, role=role) for n in names if role)
            said = said[:start] + ("",) * (end - start) + said[end:]
    return said, set_aside


@cache
def _warning() -> re.Pattern[str]:
    """To the end of its sentence or bracket, or to the next amount."""
    cues = "|".join(vocabulary("roles")["traces"]["onward"])
    return re.compile(rf"\b(?:contains? )?(?:{cues})[^)\];.\d]*", re.IGNORECASE)


def _hidden(word_keys: tuple[str, ...], qualifiers: list[Qualifier]) -> tuple[str, ...]:
    """The keys without the qualifiers, so that the "no" of "no-chicken" opens no clause."""
    hidden = {place for start, end, _ in qualifiers for place in range(start, end)}
    return tuple("" if place in hidden else word for place, word in enumerate(word_keys))
