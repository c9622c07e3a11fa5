"""The diets of `assets/lexicon/diets.toml`."""

from dataclasses import dataclass
from functools import cache, lru_cache

from recipe_search.errors import RecipeSearchError
from recipe_search.food.lexicon import Food, load_lexicon, read_table
from recipe_search.text.words import keys


@dataclass(frozen=True, slots=True)
class Diet:
    """A diet, as the families of food that it rules out."""

    name: str
    excludes: frozenset[str]
    aka: tuple[str, ...]


@cache
def all_diets() -> dict[str, Diet]:
    """Every diet by its name."""
    return {
        name: Diet(name, frozenset(entry["excludes"]), tuple(entry.get("aka", ())))
        for name, entry in read_table("diets")["diets"].items()
    }


@cache
def diets_by_keys() -> dict[tuple[str, ...], Diet]:
    """Every diet under each way of asking for it."""
    return {keys(name): diet for diet in all_diets().values() for name in (diet.name, *diet.aka)}


def find_diet(name: str) -> Diet:
    """The diet that a user named, in any spelling."""
    if (diet := diets_by_keys().get(keys(name))) is None:
        raise RecipeSearchError(f"There is no diet called {name!r}. Choose from: {', '.join(all_diets())}.")
    return diet


@cache
def qualifiers() -> dict[tuple[str, ...], frozenset[str]]:
    """Words such as "vegan", with the families that each takes out of the food beside it."""
    table = read_table("diets")["qualifiers"]
    return {keys(word): all_diets()[diet].excludes for diet, words in table.items() for word in words}


def flesh() -> frozenset[str]:
    """The families that a vegetarian does not eat."""
    return all_diets()["vegetarian"].excludes


@lru_cache(maxsize=1 << 14)
def is_flesh(food: Food) -> bool:
    """Whether a food certainly has something that a vegetarian does not eat."""
    return not load_lexicon().contents(food).has.isdisjoint(flesh())


@cache
def food_list(table: str, name: str) -> frozenset[str]:
    """One of the file's other lists, which the file explains."""
    names = read_table("diets")[table][name]
    return frozenset(names.split() if isinstance(names, str) else names)


@lru_cache(maxsize=1 << 14)
def is_doubtful(food: Food) -> bool:
    """Whether only some makes of a food have something that a vegetarian does not eat."""
    return not is_flesh(food) and not load_lexicon().contents(food).may.isdisjoint(flesh())


@lru_cache(maxsize=1 << 8)
def rules_out_flesh(families: frozenset[str]) -> bool:
    """Whether to be free of these families is to be vegetarian."""
    return all(not load_lexicon().foods[kind].lineage.isdisjoint(families) for kind in flesh())
