"""Whether a word is ordinary English."""

from functools import cache

from recipe_search.text.vocabulary import FOLDER
from recipe_search.text.words import fold


def is_english(word: str) -> bool:
    """Whether it is among about 20,000 common words and names, or is the plural or possessive of one."""
    word = fold(word).replace("’", "'").partition("'")[0]
    return len(word) < 3 or word in _words() or word.removesuffix("s") in _words()


@cache
def _words() -> frozenset[str]:
    return frozenset((FOLDER / "english.txt").read_text(encoding="utf-8").split())
