"""Queries made from recipes, each paired with the recipe that it should find."""

import random
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.lines.read import read_line
from recipe_search.models.static import recipe_words
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.text.words import keys, words

PHRASES = Path(__file__).parent.parent / "cases" / "phrases.toml"
_DESCRIPTION_WORDS = 25

Pair = tuple[str, str]


@cache
def _foods(line: str) -> tuple[Food, ...]:
    return tuple(mention.food for mention in read_line(line).mentions if not mention.food.staple)


class PairMaker:
    """Draws fresh pairs on every call, so that no epoch repeats another."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        phrases = tomllib.loads(PHRASES.read_text(encoding="utf-8"))
        self._frames: list[str] = phrases["frames"]
        self._needs: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for need, dishes in phrases["needs"].items():
            for dish in dishes:
                self._needs[keys(dish)].append(need)

    def pairs(self, recipes: Sequence[Recipe], rates: dict[str, float]) -> Iterator[Pair]:
        """About `rates[kind]` pairs of each kind for each recipe that can give one."""
        kinds: dict[str, Callable[[Recipe], tuple[str, Recipe]]] = {
            "title": self._title,
            "tags": self._tags,
            "foods": self._some_foods,
            "need": self._need,
            "description": self._description,
        }
        for kind, rate in rates.items():
            for recipe in recipes:
                for _ in range(int(rate + self._random.random())):
                    query, target = kinds[kind](recipe)
                    if query:
                        yield " ".join(words(self._spoken(query))), " ".join(recipe_words(target))

    def _spoken(self, query: str) -> str:
        return self._random.choice(self._frames).format(query) if self._random.random() < 0.2 else query

    def _as_stored(self, recipe: Recipe, tags_shown: float) -> Recipe:
        """Collections differ in what they hold, so steps and tags come and go."""
        steps = recipe.steps if self._random.random() < 0.85 else ()
        return replace(recipe, steps=steps, tags=recipe.tags if self._random.random() < tags_shown else ())

    def _title(self, recipe: Recipe) -> tuple[str, Recipe]:
        draw = self._random.random()
        if draw < 0.7:
            return recipe.name, Recipe(UNTITLED, recipe.ingredients)
        if draw < 0.85:
            return recipe.name, replace(self._as_stored(recipe, 0.5), name=UNTITLED)
        return " ".join(words(recipe.name)[-self._random.randint(1, 3) :]), self._as_stored(recipe, 0.5)

    def _tags(self, recipe: Recipe) -> tuple[str, Recipe]:
        chosen = self._random.sample(recipe.tags, min(len(recipe.tags), self._random.randint(1, 3)))
        return " ".join(chosen), self._as_stored(recipe, 0.1)

    def _some_foods(self, recipe: Recipe) -> tuple[str, Recipe]:
        """Ingredients under their other names and their families, with the title's last word."""
        lines = self._random.sample(recipe.ingredients, min(len(recipe.ingredients), 2))
        names = [self._other_name(food) for line in lines for food in _foods(line)[:1]]
        return " ".join(names + words(recipe.name)[-1:] if names else []), self._as_stored(recipe, 0.5)

    def _other_name(self, food: Food) -> str:
        if self._random.random() < 0.4:
            food = load_lexicon().foods[self._random.choice(sorted(food.lineage))]
        return "" if food.vague else self._random.choice((food.name, *food.aka))

    def _need(self, recipe: Recipe) -> tuple[str, Recipe]:
        title = keys(recipe.name)
        spans = (title[start : start + size] for size in (1, 2, 3) for start in range(len(title) - size + 1))
        needs = [need for span in spans for need in self._needs.get(span, ())]
        return self._random.choice(needs) if needs else "", self._as_stored(recipe, 0.3)

    def _description(self, recipe: Recipe) -> tuple[str, Recipe]:
        return " ".join(words(recipe.description)[:_DESCRIPTION_WORDS]), self._as_stored(recipe, 0.5)
