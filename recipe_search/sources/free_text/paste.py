"""Reading a recipe as people paste it. Every line kept is a piece of the paste, letter for letter."""

import re
from dataclasses import replace
from functools import cache

from recipe_search.errors import RecipeSearchError
from recipe_search.food.lines.choices import optional_footnote
from recipe_search.food.lines.read import is_only_food
from recipe_search.limits import PASTE_CHARS
from recipe_search.recipe import Recipe
from recipe_search.sources.free_text.lines import TextLine, describe_line
from recipe_search.sources.free_text.reader import read_free_text
from recipe_search.sources.free_text.title import take_title
from recipe_search.sources.free_text.wrapped import mended
from recipe_search.text.headings import section_of

_LINK = re.compile(r"<?(?:https?://|www\.)\S+|[\w.-]{1,200}\.(?:com|org|net|uk|io)(?:/\S*)?", re.IGNORECASE)
_MARKUP = re.compile(r"</?[a-z][^<>]{0,200}>|https?://\S+", re.IGNORECASE)
_LABEL = re.compile(r"(?<=\W)(\w+) ?:")
_DANGLES = re.compile(r"\b(?:no|not|the|an?|any|with|of|for|like|handles|contains?|and|or)$")
_LONGEST_WRAPPED = 2_000


def parse_paste(text: str) -> Recipe:
    """The recipe in free text, with or without a title, headings, bullets or a story.

    A line that could be an ingredient is kept as one: to lose it could hide meat.
    """
    check_paste(text)
    written = mended([line.strip() for line in text.splitlines()])
    footnote = optional_footnote(written)
    recipe, _ = read_free_text(*take_title(_lines([line for line in written if line != footnote])))
    if not recipe.ingredients:
        raise RecipeSearchError(
            "This does not look like a recipe: no ingredients were found. "
            "Paste the ingredient list in English, one to a line."
        )
    return replace(recipe, ingredients=(*recipe.ingredients, footnote)) if footnote else recipe


def check_paste(text: str) -> None:
    """Refuse a paste that is empty, too long or only a link."""
    if len(text) > PASTE_CHARS:
        raise RecipeSearchError(
            f"The text has {len(text):,} characters and the limit is {PASTE_CHARS:,}. "
            "Paste one recipe at a time."
        )
    if not text.strip():
        raise RecipeSearchError("There is no text. Paste a recipe, or just its ingredients.")
    if all(map(_LINK.fullmatch, text.split())):
        raise RecipeSearchError(
            "That is a link, and links are not opened here. Copy the recipe from the page and paste it."
        )


def _lines(written: list[str]) -> list[TextLine]:
    """Markup, a link or a heading in mid-line starts a new line. Prose that was wrapped is joined up."""
    lines: list[TextLine] = []
    after_gap, look = False, cache(describe_line)
    for raw in written:
        pieces = (look(piece.strip()) for piece in _cut(raw))
        found = [line for line in pieces if line.text or line.heading]
        if found and after_gap:
            found[0] = replace(found[0], after_gap=True)
        elif found and lines and not found[0].furniture and _runs_on(lines[-1], found[0]):
            lines[-1] = replace(lines[-1], text=f"{lines[-1].text} {found.pop(0).text}")
        lines += found
        after_gap = not raw
    return lines


def _runs_on(previous: TextLine, line: TextLine) -> bool:
    is_open = (
        bool(previous.prose or previous.aside or _DANGLES.search(previous.text))
        and previous.text[-1] not in ".!?:)"
        and len(previous.text) < _LONGEST_WRAPPED
    )
    ends_it = (
        line.text[:1].islower() and "." in line.text and not (line.bulleted or line.measured or line.heading)
    )
    if is_open and ends_it:
        return True
    is_item = line.bulleted or line.measured or line.heading or is_only_food(line.text)
    is_prose = line.prose or line.text.endswith(".") or len(line.text) >= 0.8 * min(len(previous.text), 35)
    return (
        is_open
        and len(previous.text) > 15
        and is_prose
        and not is_item
        and not (line.command and line.text[0].isupper())
    )


def _cut(line: str) -> list[str]:
    def opened(label: re.Match[str]) -> str:
        return f"<br>{label[0]}" if section_of(label[1]) in ("ingredients", "steps") else label[0]

    return _MARKUP.split(_LABEL.sub(opened, line))
