"""Numbers as people write them: "45", "forty-five", "1½", "1,5"."""

import re
import unicodedata

from recipe_search.text.vocabulary import vocabulary

_LISTED = vocabulary("numbers")
NUMBER_WORDS: dict[str, int] = {
    **{word: value for value, word in enumerate(_LISTED["counting"].split(), start=1)},
    **{word: 10 * value for value, word in enumerate(_LISTED["tens"].split(), start=2)},
    **_LISTED["others"],
}
_WORD = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
_PART = rf"(?:{_WORD}|[¼-¾⅐-⅞]|\d[/⁄]\d|\d{{1,5}}(?:[.,]\d{{1,2}})?)"
NUMBER = rf"{_PART}(?:[ -]?(?:\d[/⁄]\d|[¼-¾])|(?<=ty)[ -]?{_PART})?"
"""A pattern for one number in lower-case text."""

_SPELT = re.compile(
    rf"(?<![a-z])(?:a )?({_WORD})(?:(?<=ty)[ -]?({_WORD}))?(?:(?<=couple) of)?(?=\b|min|hour)"
)
_FRACTION = re.compile(r"(?:(\d{1,6})[ -]+)?(\d{1,6})/([1-9]\d{0,5})")


def as_decimals(text: str) -> str:
    """The text in lower case, with every number written as a plain decimal."""
    text = unicodedata.normalize("NFKC", re.sub("([¼-¾⅐-⅞])", r" \1", text)).replace("⁄", "/")
    text = " ".join(text.lower().replace("−", "-").split())
    text = re.sub(r"(?<![\d.,])([1-9]\d{0,2})[,.' ](\d{3})(?![\d.,]| ?h)", r"\1\2", text)
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = _SPELT.sub(lambda found: str(sum(NUMBER_WORDS.get(word, 0) for word in found.groups())), text)
    return _FRACTION.sub(lambda found: f"{int(found[1] or 0) + int(found[2]) / int(found[3]):g}", text)
