"""Ingredients that a paste runs together: comma lists, and recipes told as prose."""

import re
from collections.abc import Iterator

from recipe_search.food.diets import flesh
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines import read_line
from recipe_search.food.steps import ADDING_VERBS, before_talk, sentences
from recipe_search.food.words import keys
from recipe_search.sources.paste_lines import count_foods, look_at

_TITLED = re.compile(r"([^,;:()\d]{2,80}?)(?::|!+| [-–—=]) +(.+)")
_MARKS = re.compile(r"[(\[]|[)\]]|(?<!\d),|,(?!\d)|[;•·|]")
_PHRASE_END = re.compile(r"[,;:] | (?=then |until |before |while )")
_HEDGED = re.compile(r"\b(?:or|if|optional\w*)\b|\(", re.IGNORECASE)
_FEWEST_FOODS = 3


def split_title(text: str) -> tuple[str, str]:
    """The two halves of "soup - onion, celery, stock", or else no list."""
    found = _TITLED.fullmatch(text)
    if not found or found[1].lower().startswith(("for ", "optional")):
        return "", ""
    items = split_list(found[2], alone=True)
    is_list = len(items) > 1 and count_foods(items[0]) and not look_at(found[2]).prose
    return (found[1], found[2]) if is_list and not is_only_a_food(found[1], items, False) else ("", "")


def split_list(text: str, alone: bool) -> list[str]:
    """The items of a comma list. A line among many must hold more of them to count as one."""
    spans: list[tuple[int, int]] = []
    for start, end in _pieces(text):
        piece = text[start:end]
        if not piece.strip():
            continue
        continues = re.match(
            r"\s*(?:or|such as|like|not|no|for|if|in|instead|preferably|e\.?g)\b", piece, re.I
        )
        if spans and (continues or not ((line := read_line(piece)).mentions or line.unknown)):
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    items = [text[start:end].strip() for start, end in spans]
    is_choice = (
        len(items) < 5
        and re.search(r"\bor\b", text)
        and not any(look_at(item).measured for item in items[1:])
    )
    return items if len(items) >= (_FEWEST_FOODS if alone else 6) and not is_choice else [text]


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """The stretches between separators that stand outside brackets."""
    start = depth = 0
    for mark in _MARKS.finditer(text):
        if mark[0] in "([)]":
            depth = max(0, depth + (1 if mark[0] in "([" else -1))
        elif not depth:
            yield start, mark.start()
            start = mark.end()
    yield start, len(text)


def foods_in_prose(paragraphs: list[str]) -> list[str]:
    """The phrases that name food, if the text is about cooking at all."""
    phrases = []
    for sentence in map(before_talk, sentences(paragraphs)):
        pieces = [sentence] if _HEDGED.search(sentence) else _PHRASE_END.split(sentence)
        phrases += [piece.strip() for piece in pieces if count_foods(piece) or _has_amount(piece)]
    words = keys(" ".join(paragraphs))
    cooks = any({word, word.removesuffix("ed"), word.removesuffix("d")} & ADDING_VERBS for word in words)
    return phrases if cooks and count_foods(", ".join(phrases)) > 1 else []


def _has_amount(phrase: str) -> bool:
    """Whether it measures out something that the lexicon does not know: "add 200 g of zorb"."""
    lexicon, words = load_lexicon(), [word for word in keys(phrase) if word != "of"]
    leads = lexicon.measures | ADDING_VERBS | {"the", "some"}
    return any(
        a in leads and b not in lexicon.known and b.isalpha() for a, b in zip(words, words[1:], strict=False)
    )


def is_only_a_food(text: str, others: list[str], bare_list: bool) -> bool:
    """Whether a would-be title is an ingredient.

    In a list without amounts any food is. Elsewhere only meat is, where the other lines have nothing
    that the title could be naming: "Bacon" above eggs and bread, but not "Burgers" above beans.
    """
    line, lexicon = read_line(text), load_lexicon()
    named = {place for mention in line.mentions for place in range(mention.start, mention.end)}
    rest = {word for place, word in enumerate(keys(text)) if place not in named}
    if (
        not line.recognised
        or not line.mentions
        or not rest <= lexicon.descriptors | lexicon.measures | {",", "or", "and", "of", "some", "a"}
    ):
        return False
    if len(line.mentions) > 1 and rest.isdisjoint({",", "or"}):
        return bare_list and not others
    food = line.mentions[0].food
    if "prepared food" in food.lineage and not food.lineage & {"stock", "sauce"}:
        return bare_list and not others
    if bare_list:
        return True
    is_dish = food.yields_to and "cured meat" not in food.lineage
    if is_dish or not line.mentions[0].contents.has & flesh():
        return False
    mentions = [mention for other in others[:100] for mention in read_line(other).mentions]
    return not any(
        m.free_of or m.contents.has & flesh() or "meat substitute" in m.food.lineage for m in mentions
    )
