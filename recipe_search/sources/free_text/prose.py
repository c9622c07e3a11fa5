"""The ingredients of a dish that is only told: in a caption, a question, a menu or a voice note."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from recipe_search.food.diets import is_doubtful, is_flesh, qualifiers
from recipe_search.food.dishes import is_shape
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.line import Mention, Role
from recipe_search.food.lines.read import read_line
from recipe_search.food.sentences.phrases import Phrase
from recipe_search.food.sentences.roles import read_sentence
from recipe_search.food.sentences.split import ADDING_VERBS, sentences
from recipe_search.text.english import is_english
from recipe_search.text.words import TOKEN, key, keys

_ITEM_END = re.compile(r"[,;:/+&|·•()]| and | with ")
_AFTER_AN_AMOUNT = re.compile(r"\d ?([^\W\d]+)\.? (?:of )?([^\W\d]{3,})")
_ASKING = {keys(word) for word in ("what", "whats", "how", "why", "is", "are", "can", "does", "do")}
_NAME_WORDS = 3
_FEWEST_TO_DESCRIBE = 3
_SHORT, _SENTENCE = 7, 30
_FOODS_A_WORD = 0.06


def foods_in_prose(paragraphs: Sequence[str]) -> list[str]:
    """The phrases that plainly put food in, if the text is about food at all.

    The analysis reads the sentences again for the rest, so what is left out here is not lost.
    """
    told = list(sentences(paragraphs))
    phrases = [
        (sentence, phrase, mentions) for sentence in told for phrase, mentions in _by_phrase(sentence).items()
    ]
    foods = {m.food for *_, mentions in phrases for m in mentions if m.role is not Role.OTHER_SENSE}
    if not _is_about_food(" ".join(told), len(foods)):
        return []
    plain = [
        (sentence[phrase.start : phrase.end], phrase.measured or not _may_be_the_dish(sentence, mentions))
        for sentence, phrase, mentions in phrases
        if all(m.role is Role.INGREDIENT and not m.optional for m in mentions)
        and not all(m.food.vague for m in mentions)
    ]
    parts = [text for text, is_part in plain if is_part]
    is_described = sum(len(read_line(text).mentions) for text in parts) >= _FEWEST_TO_DESCRIBE
    found = parts if is_described else [text for text, _ in plain]
    vague = (s[p.start : p.end] for s, p, mentions in phrases if all(m.in_dish for m in mentions))
    return list(
        dict.fromkeys([*(found or vague), *(text for sentence in told for text in _unknown(sentence))])
    )


def _by_phrase(sentence: str) -> dict[Phrase, list[Mention]]:
    grouped: dict[Phrase, list[Mention]] = {}
    for named in read_sentence(sentence):
        grouped.setdefault(named.phrase, []).append(named.mention)
    return grouped


def _is_about_food(text: str, foods: int) -> bool:
    """A shopping note or a diary that happens to name one food is no recipe. A question about a diet is."""
    words = keys(text)
    is_asked = (
        "?" in text
        or words[:1] in _ASKING
        or any(words[at : at + 1] in qualifiers() for at in range(len(words)))
    )
    if is_asked or len(words) < _SHORT:
        return foods > 0
    if len(words) < _SENTENCE:
        return foods > 1
    return foods > 1 and (
        foods >= _FOODS_A_WORD * len(words) or foods > 4 or not ADDING_VERBS.isdisjoint(words)
    )


def _may_be_the_dish(sentence: str, mentions: list[Mention]) -> bool:
    """As "risotto", "shepherd's pie" and "burgers" may be, when the text goes on to say what is in it.

    So may "Smoky Bacon Flavour Crisps". A choice, too, is left for the analysis to read in its sentence.
    """
    last = mentions[-1]
    if last.choice or "flavo" in "".join(keys(sentence)[mentions[0].end : mentions[0].end + 1]):
        return last.choice > 0 or mentions[0].start < _NAME_WORDS
    if last.free_of or len(mentions) > 2:
        return False
    is_made_here = keys(sentence)[max(last.start - 1, 0)] in ("made", "make", "making")
    is_dish = "meat dish" in last.food.lineage or is_shape(keys(sentence)[last.start : last.end])
    is_named_first = is_made_here or not {"with", ",", "from", "and", "of"} & {*keys(sentence)[: last.start]}
    is_product = (
        is_named_first
        and is_doubtful(last.food)
        and (is_made_here or last.food.lineage.isdisjoint(("stock", "sauce", "paste", "candy")))
    )
    return (is_dish or is_product) and not any(is_flesh(m.food) for m in mentions[:-1])


def _unknown(sentence: str) -> Iterator[str]:
    """Strange words where a food should be: "200 g of zorb", "add the zorb", "rice, zorb, peas"."""
    lexicon, sentence = load_lexicon(), re.sub(r"[#@]\w+", "", sentence)
    for found in _AFTER_AN_AMOUNT.finditer(sentence):
        if key(found[1]) in lexicon.measures and key(found[2]) not in lexicon.known:
            later = TOKEN.findall(sentence[found.end() : found.end() + 40])[:2]
            yield from [found[0]] * (not read_line(" ".join([found[2], *later])).mentions)
    words = [word for word in TOKEN.findall(sentence) if word.lower() not in ("the", "some", "of")]
    for (lead, word), following in zip(pairwise(words), [*words[2:], ""], strict=False):
        if key(lead) in ADDING_VERBS and _is_strange(word) and not read_line(f"{word} {following}").mentions:
            yield word
    yield from filter(_is_an_unknown_additive, words)
    items = [item.strip(" .!?") for item in _ITEM_END.split(sentence)]
    for before, item, after in zip(items, items[1:], [*items[2:], None], strict=False):
        is_listed = read_line(before).mentions and (after is None or read_line(after).mentions)
        if is_listed and 0 < len(item.split()) < 3 and all(map(_is_strange, item.split())):
            yield from [item] * (not read_line(item).mentions)


def _is_an_unknown_additive(word: str) -> bool:
    return any(map(str.isdigit, word)) and key(word) not in load_lexicon().known


def _is_strange(word: str) -> bool:
    return word.isalpha() and len(word) > 3 and key(word) not in load_lexicon().known and not is_english(word)
