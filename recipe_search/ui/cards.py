"""Recipes and messages as HTML. `gr.HTML` sanitises nothing, so all text is escaped here."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import zip_longest
from urllib.parse import urlsplit

from recipe_search.food.tags import categorise
from recipe_search.recipe import Recipe, title_case
from recipe_search.search.results import Hit

_TAGS_SHOWN = 6
_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?])\s+)[a-z]|\bi(?=[ '’])")


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if hours >= 48:
        return f"{round(hours / 24):,} days"
    return " ".join(f"{amount} {unit}" for amount, unit in ((hours, "hr"), (rest, "min")) if amount)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def note(text: str) -> str:
    """Something that the cook should know."""
    return f'<p class="rs-note">{escape(text)}</p>'


def error(problem: object) -> str:
    """A mistake with its remedy, shown where the answer would have been."""
    return f'<p class="rs-note rs-error" role="alert">{escape(str(problem))}</p>'


def items(lines: Iterable[object]) -> str:
    return "".join(f"<li>{escape(str(line))}</li>" for line in lines)


def facts(recipe: Recipe) -> str:
    """The time, rating, servings and calories, as far as they are known."""
    known = []
    if recipe.minutes:
        known.append(f'<span class="rs-time">{duration(recipe.minutes)}</span>')
    if recipe.rating is not None:
        votes = f" from {count(recipe.votes, 'rating')}" if recipe.votes else ""
        star = '<span class="rs-star" role="img" aria-label="Rated">★</span>'
        known.append(f"<span>{star} {recipe.rating:.1f}{votes}</span>")
    if recipe.servings:
        serves = "Serves " if recipe.servings[-1].isdigit() and recipe.servings[0].isdigit() else ""
        known.append(f"<span>{serves}{escape(recipe.servings)}</span>")
    if recipe.calories:
        known.append(f"<span>{recipe.calories:,.0f} kcal</span>")
    return f'<p class="rs-facts">{"".join(known)}</p>' if known else ""


def source_link(recipe: Recipe) -> str:
    """A link to the recipe's own page, if that is an http or https address."""
    try:
        address = urlsplit(recipe.url)
    except ValueError:
        return ""
    if address.scheme not in ("http", "https") or not address.hostname:
        return ""
    site = escape(address.hostname.removeprefix("www."))
    return (
        f'<a href="{escape(address.geturl())}" target="_blank" rel="noopener noreferrer">View on {site}</a>'
    )


def card(hit: Hit, actions: str = "") -> str:
    """One recipe, whose method opens in place. `actions` is HTML for its foot."""
    recipe = hit.recipe
    about = f'<p class="rs-about">{escape(_sentences(recipe.description))}</p>' if recipe.description else ""
    tags = f'<ul class="rs-tags" aria-label="Tags">{items(_tags(recipe))}</ul>'
    return (
        f'<article class="rs-card"><header><h3>{escape(title_case(recipe.name))}</h3>'
        f"{facts(recipe)}</header>{about}"
        f'<p class="rs-glance">{escape(" · ".join(recipe.ingredients))}</p>'
        f"{_aside('rs-missing', 'You still need', hit.missing)}{_aside('rs-doubt', 'Check', hit.doubts)}"
        f"{tags if recipe.tags else ''}{_method(recipe)}"
        f'<div class="rs-actions">{source_link(recipe)}{actions}</div></article>'
    )


def _sentences(text: str) -> str:
    """Text that is all lower case, with its capitals put back."""
    return _SENTENCE_START.sub(lambda start: start[0].upper(), text) if text.islower() else text


def _tags(recipe: Recipe) -> Sequence[str]:
    """A few tags. A long list is mostly filing ("time-to-make"), so the best of each category is chosen."""
    if len(recipe.tags) <= _TAGS_SHOWN:
        return recipe.tags
    by_rank = zip_longest(*categorise(recipe.tags).values())
    chosen = [tag for rank in by_rank for tag in rank if tag] or recipe.tags
    return chosen[:_TAGS_SHOWN]


def _aside(kind: str, label: str, lines: tuple[str, ...]) -> str:
    return f'<p class="rs-aside {kind}"><b>{label}:</b> {escape("; ".join(lines))}</p>' if lines else ""


def _method(recipe: Recipe) -> str:
    steps = (
        f"<ol>{items(map(_sentences, recipe.steps))}</ol>"
        if recipe.steps
        else "<p>This recipe came without its steps.</p>"
    )
    notes = f"<h4>Notes</h4><p>{escape(recipe.notes)}</p>" if recipe.notes else ""
    return (
        '<details><summary>Ingredients and method</summary><div class="rs-recipe">'
        f"<section><h4>Ingredients</h4><ul>{items(recipe.ingredients)}</ul></section>"
        f"<section><h4>Method</h4>{steps}{notes}</section></div></details>"
    )
