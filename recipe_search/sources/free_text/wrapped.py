"""Mending text that a narrow column, a PDF or a scan has broken."""

import re
from itertools import pairwise

from recipe_search.food.diets import is_flesh
from recipe_search.food.lexicon import load_lexicon
from recipe_search.text.words import TOKEN, key, keys

_MISREAD = re.compile(r"\b[^\W\d]+(?:[01|][^\W\d]*)+\b|(?<=[a-z] )I[a-z]{3,}\b|\b1[a-z]{3,}\b")
_MISREAD_NUMBER = re.compile(r"\b\d+O[\dO]*\b")
_HYPHENATED = re.compile(r"([^\W\d]+)[-‐\u00ad]$")
_SPLIT_WORD = re.compile(r"(?=\b([^\W\d]{2,}) ([a-z]{2,})\b)")
_MEANT = str.maketrans("1|I0", "lllo")
_OPEN_AMOUNT = re.compile(r"(?:\bor|\band) [\d½¼¾/]+ ?(\w+)$", re.IGNORECASE)
_FEWEST_BREAKS = 2


def mended(lines: list[str]) -> list[str]:
    """The lines with misread letters put right, and a word or a food's name that a break cut joined up."""
    lines = [_letters(line) if len(line) < 2_000 else line for line in lines]
    breaks = sum(bool(_HYPHENATED.search(a) or _cut_name(a, b)) for a, b in pairwise(lines))
    joined = lines[:1]
    for line in lines[1:]:
        last = joined[-1]
        if (cut := _HYPHENATED.search(last[-40:])) and (
            line[:1].islower() or (line[:1].isalpha() and last.isupper())
        ):
            rest = TOKEN.findall(line)[0]
            is_one_word = key(cut[1] + rest) in load_lexicon().known or key(rest) not in load_lexicon().known
            joined[-1] = last[: -1 if is_one_word else None] + line
        elif (_ends_in_an_amount(last) and line[:1].islower()) or (
            _cut_name(last, line) and (breaks >= _FEWEST_BREAKS or not _ends_in_meat(last))
        ):
            joined[-1] = f"{last} {line}"
        else:
            joined.append(line)
    return joined


def _letters(line: str) -> str:
    """ "Pars1ey", "5OO g" and "chick en"."""
    known = load_lexicon().known

    def word(found: re.Match[str]) -> str:
        guess = found[0].translate(_MEANT)
        is_sound = key(found[0].lstrip("1")) in known
        return guess if key(guess) in known and not is_sound else found[0]

    line = _MISREAD.sub(word, _MISREAD_NUMBER.sub(lambda found: found[0].replace("O", "0"), line))
    for first, second in _SPLIT_WORD.findall(line):
        if not {key(first), key(second)} <= known and (key(first + second),) in load_lexicon().by_keys:
            line = line.replace(f"{first} {second}", first + second)
    return line


def _cut_name(line: str, following: str) -> bool:
    """Whether a measured line ends in the first half of a name. In a bare list, each line is its own food."""
    if not (
        following[:1].islower()
        and line[-1:].isalpha()
        and (line[0].isdigit() or following[-1] in "0123456789g")
    ):
        return False
    ending, opening = keys(line[-60:]), keys(following[:60])
    return any(ending[-a:] + opening[:b] in load_lexicon().by_keys for a in (1, 2) for b in (1, 2))


def _ends_in_an_amount(line: str) -> bool:
    """As "200 g beef or 1 tin" does, and "beef 200 g" does not."""
    found = _OPEN_AMOUNT.search(line[-40:])
    return found is not None and key(found[1]) in load_lexicon().measures


def _ends_in_meat(line: str) -> bool:
    """ "500 g beef" above "tomatoes" is no beef tomato, unless the text is full of such breaks."""
    food = load_lexicon().by_keys.get(keys(line[-60:])[-1:])
    return food is not None and is_flesh(food)
