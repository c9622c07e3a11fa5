"""How a query was read: the dish that it asks for, and the constraints on it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from recipe_search.food.diets import all_diets
from recipe_search.food.lexicon import Food
from recipe_search.query.phrases import query_table
from recipe_search.query.typed import Role
from recipe_search.text.words import key_set


@dataclass(frozen=True, slots=True)
class Term:
    """A word that describes the dish, and the food whose name it is part of."""

    word: str
    food: Food | None = None
    literal: bool = False
    """A word of "no-bake" or the like, whose meaning no embedding keeps."""


@dataclass(frozen=True, slots=True)
class Wording:
    """A part or form of a food, as an ingredient line would say it: "broccoli", and "stem" or "stalk"."""

    food: Food
    words: frozenset[str]


@dataclass(frozen=True, slots=True)
class Chip:
    """One thing that was read from a query. Passing its `key` to `search(ignore=...)` undoes it."""

    key: str
    label: str
    guessed: bool = False
    """A ban that no rule explains, made out of caution. Undoing it searches for the food."""


@dataclass(frozen=True, slots=True)
class Exclusion:
    """Something that results must not have."""

    words: str
    families: tuple[str, ...]
    """What the lexicon calls it; empty for words outside the lexicon."""
    guessed: bool = False
    widened: str = ""
    """The family that is ruled out where the words name only one of its foods."""
    sparing: tuple[str, ...] = ()
    """Foods that stay allowed although the families cover them."""
    in_lines: str = ""
    """Words that rule a recipe out when its ingredients have them all, however the lexicon reads those."""

    @property
    def chip(self) -> Chip:
        label = f"no {self.words}" + (f" or any {self.widened}" if self.widened else "")
        return Chip(f"exclude:{self.words}", label, self.guessed)


@dataclass(frozen=True, slots=True)
class Limit:
    """A bound on one nutrient in a serving."""

    nutrient: str
    amount: float
    at_least: bool = False

    def describe(self, amount: float) -> str:
        """An amount of this nutrient in words: "30 g protein"."""
        entry = query_table("wishes")["nutrients"][self.nutrient]
        return " ".join(filter(None, (f"{amount:g}", entry["unit"], entry["label"])))

    @property
    def chip(self) -> Chip:
        bound = "more" if self.at_least else "less"
        key = "calories" if (self.nutrient, bound) == ("kcal", "less") else f"{bound}:{self.nutrient}"
        return Chip(key, f"{self.describe(self.amount)} or {bound}")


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
    limits: tuple[Limit, ...] = ()
    max_ingredients: int | None = None
    equipment: tuple[str, ...] = ()
    no_equipment: tuple[str, ...] = ()
    facets: tuple[str, ...] = ()
    """Courses, cuisines and the like that filter. Those in `terms` only rank."""
    quoted: tuple[str, ...] = ()
    pantry: tuple[Term, ...] = ()
    using_up: bool = False
    """The pantry is one leftover, to be made into something else."""
    beside: tuple[Term, ...] = ()
    """The dish that the one wanted is to go with."""
    parts: tuple[Food, ...] = ()
    """Wanted foods that are one part or cut of another: "egg yolk"."""
    wordings: tuple[Wording, ...] = ()
    """Each part or form that is asked for, whether or not the lexicon has a name for it."""
    only_parts: bool = False
    options: tuple[tuple[Term, ...], ...] = ()
    """Subjects whose results take turns: the two of "A or B", or the usual sides for a dish."""
    styles: tuple[str, ...] = ()
    """Words of a constraint that also say what the dish is like: "low fat"."""
    corrections: tuple[tuple[str, str], ...] = ()
    stand_ins: tuple[Term, ...] = ()
    """Broader foods for the varieties that this collection lacks."""
    unnamed_allergy: bool = False
    """The query speaks of an allergy, and nothing was found to rule out."""
    offers: tuple[Chip, ...] = ()
    """Other readings. Passing a `key` to `search(ignore=...)` chooses one."""
    roles: tuple[tuple[str, Role], ...] = ()
    """Every word as it was typed, with what became of it."""

    @property
    def ignored(self) -> tuple[str, ...]:
        """The typed words that had no effect."""
        return tuple(word for word, role in self.roles if role == "ignored")

    @property
    def has_subject(self) -> bool:
        return bool(self.terms or self.like or self.pantry or self.options)

    @property
    def max_calories(self) -> int | None:
        return next((round(limit.amount) for limit in self.limits if limit.chip.key == "calories"), None)

    @property
    def words(self) -> str:
        """What the encoder sees: the dish, its foods' usual names, and any diet that is a cuisine too."""
        terms = (*self.terms, *self.pantry, *self.stand_ins)
        styles = [
            *(diet for diet in self.diets if diet.startswith(("veg", "pesc", "eggless", "jain"))),
            *self.styles,
        ]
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
        return tuple(self._chips())

    def _chips(self) -> Iterator[Chip]:
        yield from (Chip(f"diet:{diet}", diet) for diet in self.diets)
        yield from (item.chip for item in self.exclude)
        yield from (Chip(f"avoid:{word}", f"less {word}") for word in self.avoid)
        if minutes := self.max_minutes:
            yield Chip("minutes", f"{minutes} minute{'s' * (minutes > 1)} or less")
        yield from (limit.chip for limit in self.limits)
        if count := self.max_ingredients:
            yield Chip("ingredients", f"{count} ingredient{'s' * (count > 1)} or fewer")
        yield from (Chip(f"equipment:{name}", f"uses {name}") for name in self.equipment)
        yield from (Chip(f"without:{name}", f"no {name}") for name in self.no_equipment)
        yield from (Chip(f"facet:{name}", name) for name in self.facets)
        yield from (Chip(f"phrase:{phrase}", f"“{phrase}”") for phrase in self.quoted)
        having = "use up" if self.using_up else "have"
        yield from (Chip(f"pantry:{item.word}", f"{having} {item.word}") for item in self.pantry)
        if self.beside:
            yield Chip("beside", f"goes with {' '.join(term.word for term in self.beside)}")
        yield from (Chip(f"spelling:{typed}", f"{typed} → {meant}") for typed, meant in self.corrections)

    def without(self, chips: Collection[str]) -> "Understood":
        """The same reading with these chips taken off."""
        if not chips:
            return self
        pantry = tuple(item for item in self.pantry if f"pantry:{item.word}" not in chips)
        lost_ideas = "beside" in chips or (self.using_up and not pantry)
        return replace(
            self,
            diets=tuple(diet for diet in self.diets if f"diet:{diet}" not in chips),
            exclude=tuple(item for item in self.exclude if item.chip.key not in chips),
            avoid=tuple(word for word in self.avoid if f"avoid:{word}" not in chips),
            max_minutes=None if "minutes" in chips else self.max_minutes,
            limits=tuple(limit for limit in self.limits if limit.chip.key not in chips),
            max_ingredients=None if "ingredients" in chips else self.max_ingredients,
            equipment=tuple(name for name in self.equipment if f"equipment:{name}" not in chips),
            no_equipment=tuple(name for name in self.no_equipment if f"without:{name}" not in chips),
            facets=tuple(name for name in self.facets if f"facet:{name}" not in chips),
            quoted=tuple(phrase for phrase in self.quoted if f"phrase:{phrase}" not in chips),
            pantry=pantry,
            using_up=self.using_up and bool(pantry),
            beside=() if "beside" in chips else self.beside,
            options=() if lost_ideas and (self.beside or self.using_up) else self.options,
            corrections=tuple(pair for pair in self.corrections if f"spelling:{pair[0]}" not in chips),
            offers=tuple(offer for offer in self.offers if offer.key not in chips),
        )

    def constraints(self) -> "Understood":
        """Only what binds, for a search by another subject."""
        return replace(
            self,
            **dict.fromkeys(
                ("terms", "quoted", "pantry", "beside", "parts", "options", "styles", "roles"), ()
            ),  # type: ignore[arg-type]
            like="",
            wordings=(),
            using_up=False,
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "like": self.like,
            "diets": list(self.diets),
            "exclude": [item.words for item in self.exclude],
            "guessed": [item.words for item in self.exclude if item.guessed],
            "avoid": list(self.avoid),
            "max_minutes": self.max_minutes,
            "max_calories": self.max_calories,
            "limits": [
                {"nutrient": x.nutrient, "min" if x.at_least else "max": x.amount} for x in self.limits
            ],
            "max_ingredients": self.max_ingredients,
            "equipment": list(self.equipment),
            "no_equipment": list(self.no_equipment),
            "facets": list(self.facets),
            "phrases": list(self.quoted),
            "pantry": [item.word for item in self.pantry],
            "goes_with": " ".join(term.word for term in self.beside),
            "options": [" ".join(term.word for term in option) for option in self.options],
            "corrections": dict(self.corrections),
            "synonyms": self.synonyms,
        }
