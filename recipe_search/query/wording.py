"""From typed text to a sentence in plain words: shorthand, idioms, slang and typos."""

import re
from collections.abc import Collection
from functools import cache

from recipe_search.food.lexicon import load_lexicon
from recipe_search.query.phrases import phrases, query_table
from recipe_search.query.sentence import Sentence
from recipe_search.query.spelling import Speller
from recipe_search.query.typed import Origins, Typed
from recipe_search.text.words import TOKEN

_SHORTHAND = (
    (re.compile(r"\bw/o(?:ut)?\b"), " without "),
    (re.compile(r"\bw/"), " with "),
    (re.compile(r"(?:^|(?<=\s))[-!](?=[\"“]?[a-z])"), " , minus "),
    (re.compile(r"\bexcl\."), "excl"),
    (re.compile(r"[.!?]+(?=\s|$)"), " ; "),
    (re.compile("'"), ""),
)
_LONGEST_SLANG = 3


def plain_sentence(
    typed: Typed, speller: Speller | None = None, undone: Collection[str] = (), slang: bool = True
) -> tuple[Sentence, dict[str, str]]:
    """The sentence, and what each corrected word became. Typos are corrected only with a speller."""
    for sign, word in phrases().signs.items():
        if sign in typed.text:
            typed.rewrite(re.compile(re.escape(sign)), f" {word} ")
    for pattern, replacement in (*phrases().idioms.items(), *_SHORTHAND):
        if pattern.search(typed.text):
            typed.rewrite(pattern, replacement)
    tokens = list(TOKEN.finditer(typed.text))
    kept = {chip.removeprefix("spelling:") for chip in undone}
    written = [token[0] for token in tokens]
    plainer = _slang_in(written, kept) if slang else {}
    spelt = speller.respell(written, kept, plainer) if speller else {}

    words: list[str] = []
    origins: list[Origins] = []
    corrections, place = {}, 0
    while place < len(written):
        end, meant = plainer.get(place) or spelt.get(place) or (place + 1, "")
        if meant:
            corrections[" ".join(written[place:end])] = meant
        new = meant.replace("'", "").split() or [written[place]]
        words += new
        origins += [typed.origins(tokens[place].start(), tokens[end - 1].end())] * len(new)
        place = end
    sentence = Sentence(words, origins, typed, undone)
    for old in corrections:
        sentence.offer(f"spelling:{old}", f"Search for “{old}” instead")
    return sentence, corrections


def _slang_in(written: list[str], kept: Collection[str]) -> dict[int, tuple[int, str]]:
    """Where each piece of slang starts, with its end and its meaning. "Tater tots" are a food as they are."""
    found: dict[int, tuple[int, str]] = {}
    for start, word in enumerate(written):
        if word not in _slang_starts():
            continue
        for end in range(min(start + _LONGEST_SLANG, len(written)), start, -1):
            said = " ".join(written[start:end]).replace("&", "and")
            if meant := query_table("slang").get(said):
                longer = (
                    written[a:b]
                    for a, b in ((start - 1, end), (start, end + 1))
                    if a >= 0 and b <= len(written)
                )
                if " ".join(written[start:end]) in kept or any(
                    load_lexicon().find(" ".join(words)) for words in longer
                ):
                    break
                found[start] = (end, meant)
                break
    return found


@cache
def _slang_starts() -> frozenset[str]:
    return frozenset(said.split()[0] for said in query_table("slang"))
