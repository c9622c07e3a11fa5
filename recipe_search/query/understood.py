"""How a query was read: the dish that it asks for, and the constraints on it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from recipe_search.food.diets import all_diets
from recipe_search.food.lexicon import Food
from recipe_search.query.exclusions import Exclusion
from recipe_search.text.words import key_set


@dataclass(frozen=True, slots=True)
class Term:
    """A word that describes the dish, and the food whose name it is part of."""

    word: str
    food: Food | None = None
    literal: bool = False
    """A word of "no-bake" or the like, whose meaning no embedding keeps."""


@dataclass(frozen=True, slots=True)
class Chip:
    """One thing that was read from a query. Passing its `key` to `search(ignore=...)` undoes it."""

    key: str
    label: str


@dataclass(frozen=True, slots=True)
class Understood:
    """How a query was read. Its fields may change between releases."""

    terms: tuple[Term, ...] = ()
    like: str = ""
    """A dish that is only the model for the one wanted, so that its words need not match."""
    diets: tuple[str, ...] = ()
    exclude: tuple[Exclusion, ...] = ()
    avoid: tuple[str, ...] = ()
    max_minutes: int | None = None
    max_calories: int | None = None
    pantry: tuple[Term, ...] = ()
    corrections: tuple[tuple[str, str], ...] = ()
    stand_ins: tuple[Term, ...] = ()
    """Broader foods for the varieties that this collection lacks."""

    @property
    def words(self) -> str:
        """What the encoder sees: the dish, its foods' usual names, and any diet that is a cuisine too."""
        terms = (*self.terms, *self.pantry, *self.stand_ins)
        styles = [diet for diet in self.diets if not diet.endswith("-free")]
        return " ".join(dict.fromkeys([*styles, *(term.word for term in terms), *self.synonyms.values()]))

    @property
    def synonyms(self) -> dict[str, str]:
        """Each regional name in the query, with the lexicon's name for that food."""
        said: dict[Food, list[str]] = {}
        for term in (*self.terms, *self.pantry):
            if term.food:
                said.setdefault(term.food, []).append(term.word)
        names = {" ".join(words): food.name for food, words in said.items()}
        return {
            words: name
            for words, name in names.items()
            if key_set(words) - key_set(name) and key_set(name) - key_set(words)
        }

    @property
    def families(self) -> frozenset[str]:
        """Every family of food that the diets and exclusions rule out."""
        diets = (all_diets()[diet].excludes for diet in self.diets)
        return frozenset[str]().union(*diets, *(exclusion.families for exclusion in self.exclude))

    @property
    def chips(self) -> tuple[Chip, ...]:
        minutes, calories = self.max_minutes, self.max_calories
        return (
            *(Chip(f"diet:{diet}", diet) for diet in self.diets),
            *(Chip(f"exclude:{item.words}", f"no {item.words}") for item in self.exclude),
            *(Chip(f"avoid:{word}", f"less {word}") for word in self.avoid),
            *([Chip("minutes", f"{minutes} minute{'s' * (minutes > 1)} or less")] if minutes else []),
            *([Chip("calories", f"{calories} calories or less")] if calories else []),
            *(Chip(f"pantry:{item.word}", f"have {item.word}") for item in self.pantry),
            *(Chip(f"spelling:{typed}", f"{typed} → {meant}") for typed, meant in self.corrections),
        )

    def without(self, chips: Collection[str]) -> "Understood":
        """The same reading with these chips taken off."""
        return replace(
            self,
            diets=tuple(diet for diet in self.diets if f"diet:{diet}" not in chips),
            exclude=tuple(item for item in self.exclude if f"exclude:{item.words}" not in chips),
            avoid=tuple(word for word in self.avoid if f"avoid:{word}" not in chips),
            max_minutes=None if "minutes" in chips else self.max_minutes,
            max_calories=None if "calories" in chips else self.max_calories,
            pantry=tuple(item for item in self.pantry if f"pantry:{item.word}" not in chips),
        )

    def as_title(self) -> "Understood":
        """The reading of a query that is a recipe's title: only diets and excluded foods still bind."""
        words = (Term(word, item.food) for item in self.pantry for word in item.word.split())
        exclude = tuple(item for item in self.exclude if item.families)
        return Understood((*self.terms, *words), self.like, self.diets, exclude)

    def to_dict(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "like": self.like,
            "diets": list(self.diets),
            "exclude": [item.words for item in self.exclude],
            "avoid": list(self.avoid),
            "max_minutes": self.max_minutes,
            "max_calories": self.max_calories,
            "pantry": [item.word for item in self.pantry],
            "corrections": dict(self.corrections),
            "synonyms": self.synonyms,
        }
