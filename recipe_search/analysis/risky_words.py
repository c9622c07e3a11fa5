"""Words that the reader of lines passes over, but that are too risky to pass for an allergy."""

from collections.abc import Iterator

from recipe_search.food.diets import food_list
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.line import Line
from recipe_search.food.names import respelt
from recipe_search.text.spelling import edits_between
from recipe_search.text.words import TOKEN, key


def risky_words(line: Line) -> tuple[str, ...]:
    """The strange words of a recognised line that may name another food."""
    words = TOKEN.findall(line.text)
    if load_lexicon().known.issuperset(key(word) for word in words if word.isalpha()):
        return ()
    return (*_sources(line, words), *_far_guesses(line, words))


def _sources(line: Line, words: list[str]) -> Iterator[str]:
    """What was taken for a brand, but may say what an oil or a flour is made from."""
    named = {place for mention in line.mentions for place in range(mention.start, mention.end)}
    for mention in line.mentions:
        if mention.food.name in food_list("labels", "sourced") and mention.end == mention.start + 1:
            is_glossed = words[mention.end : mention.end + 1] == ["("]
            for place in (mention.start - 1, mention.end + 1 if is_glossed else -1):
                if 0 <= place < len(words) and place not in named and _is_strange(words[place]):
                    yield words[place]


def _far_guesses(line: Line, words: list[str]) -> Iterator[str]:
    """What was taken for a misspelt food, although it is more than one slip away."""
    guessed = respelt(words)
    for mention in line.mentions:
        if (
            mention.end == mention.start + 1
            and edits_between(key(words[mention.start]), guessed[mention.start]) > 1
        ):
            yield words[mention.start]


def _is_strange(word: str) -> bool:
    is_inflected = word.endswith(("ed", "ly", "ing"))
    return len(word) > 2 and word.isalpha() and not is_inflected and key(word) not in load_lexicon().known
