"""What the ingredient list and the title say about the foods that the rest of a recipe names."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from recipe_search.food.diets import food_list, is_doubtful, is_flesh, qualifiers, rules_out_flesh
from recipe_search.food.dishes import dishes, is_imitated_with, is_shape
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.lines.line import Line
from recipe_search.food.lines.read import read_line
from recipe_search.food.sentences.roles import plain, sign_pattern
from recipe_search.recipe import Recipe
from recipe_search.text.words import key_set, keys

Words = tuple[str, ...]

_LEADING = 3
_NO_FACTS = frozenset({"prepared food", "basic", "drink", "juice", "paste", "sauce"})


class Listed:
    """A recipe's list, as something that may already account for a name."""

    def __init__(self, recipe: Recipe, lines: Sequence[Line]) -> None:
        self._recipe, self._lines = recipe, lines
        self._mentions = [mention for line in lines for mention in line.mentions]
        self._said: dict[str, bool] = {}
        self._names = {mention.food.name for mention in self._mentions}
        self._families = set[str]().union(*(mention.contents.has for mention in self._mentions))

    def has(self, food: Food) -> bool:
        """Whether the food, a kind of it or something made with it is listed: the quick test."""
        return food.name in self._families

    def accounts_for(self, food: Food, written: Words) -> bool:
        """Whether the words are only a shorter or looser name for something listed.

        "The milk" is the coconut milk and "the chops" are the pork, but "the butter" is not the butter beans.
        """
        if self.has(food) or (written in self._endings and not is_flesh(food)):
            return True
        is_meat_again = is_flesh(food) and self._has_meat
        if is_meat_again and (is_shape(written) or written in self._endings or written[-1:] in self._endings):
            return True
        is_related = not (self._names.isdisjoint(food.lineage) and self._names.isdisjoint(food.contains))
        if is_related and self._brings_nothing(food):
            return True  # "The yolks", of eggs.
        is_kind = "mushroom" in self._families and (*written, "mushroom") in self._endings
        return is_kind or (len(written) > 1 and not is_flesh(food) and self._words.issuperset(written))

    def _brings_nothing(self, food: Food) -> bool:
        contents = load_lexicon().contents(food)
        return self._families.issuperset(contents.has - {food.name} - _NO_FACTS)

    def could_make(self, food: Food) -> bool:
        """Whether the list has what this is made of. A stock may be the dish's own, if a step keeps one."""
        if "stock" in food.lineage:
            return self.method_says("keeps_liquid")
        return self._families.issuperset(food.contains)

    def says(self, written: Words) -> bool:
        """Whether the list has these words anywhere."""
        return self._words.issuperset(written)

    def in_title(self, written: Words) -> bool:
        """Whether the title, or a heading in the list, has these words."""
        return self._title_words.issuperset(written)

    def imitates(self, food: Food, written: Words) -> bool:
        """Whether this is the recipe's name for something that stands in for it: "the chicken", of seitan."""
        if not (is_flesh(food) or is_doubtful(food)) or "stock" in food.lineage:
            return not self._claim.isdisjoint(food.lineage) and self.in_title(written)
        if written in self._endings or written in self._title_endings:
            return True  # "The sausages", of vegan sausages.
        is_claimed = rules_out_flesh(self._claim) or any(mark in self._recipe.name for mark in '"“')
        if self.in_title(written) and (is_claimed or self.has_substitute or self._is_made_of(food)):
            return True
        if is_shape(written) or not food.lineage.isdisjoint(dishes()["forms"]):
            names_an_animal = len(written) > 1 and any(map(_is_an_animal, written))
            has_shape = is_claimed or self._has_stand_in or self._has_plant_shape(written)
            return self.has_substitute or (has_shape and not names_an_animal)
        is_plain = food.group == "protein" and ("cured meat" not in food.lineage or "rasher" in self._words)
        return self.has_substitute and (written[0] == "meat" or is_plain)

    @cached_property
    def is_real(self) -> bool:
        """Whether it is a real list, and not the foods of a dish that was only told."""
        return not all(line.text in self._method for line in self._lines)

    def method_says(self, sign: str) -> bool:
        """Whether the steps have a sign of `roles.toml` anywhere. They are searched once for each."""
        if sign not in self._said:
            self._said[sign] = sign_pattern(sign).search(plain(self._method)) is not None
        return self._said[sign]

    @cached_property
    def _method(self) -> str:
        return " ".join(self._recipe.steps)

    @cached_property
    def goes_on_food(self) -> bool:
        """A marinade or a rub, whose steps go on to say how to use it."""
        return not key_set(" ".join(dishes()["put_on_food"])).isdisjoint(self._heads)

    @cached_property
    def goes_with_food(self) -> bool:
        """A sauce, too."""
        kinds = dishes()["served_with_food"]
        foods = (load_lexicon().by_keys.get((head,)) for head in self._heads)
        return self.goes_on_food or any(food and not food.lineage.isdisjoint(kinds) for food in foods)

    @cached_property
    def _title(self) -> Words:
        return keys(self._recipe.name[:200])

    @cached_property
    def _title_words(self) -> frozenset[str]:
        headings = (line.text for line in self._lines if line.heading)
        return frozenset(self._title).union(*map(keys, headings))

    @cached_property
    def _heads(self) -> list[str]:
        """The words that say what the dish is: its title's last, and the last before "for" or a bracket."""
        title = tuple(word for word in self._title if word not in ("recipe", "i", "ii", "iii", ")"))
        return [
            *(title[at - 1] for at, word in enumerate(title) if at and word in ("for", "(", ",")),
            *title[-1:],
        ]

    @cached_property
    def _claim(self) -> frozenset[str]:
        """The families that the title says the dish is free of."""
        found = (qualifiers().get(self._title[at : at + n]) for at in range(len(self._title)) for n in (1, 2))
        return frozenset[str]().union(*filter(None, found))

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(keys(" ".join(line.text for line in self._lines if not line.heading)))

    @cached_property
    def _endings(self) -> set[Words]:
        """The last words of each listed name, as it was written."""
        return set[Words]().union(*(_endings_of(line.text) for line in self._lines if line.mentions))

    @cached_property
    def _title_endings(self) -> set[Words]:
        """The last words of the title's meat-free names: the "sausages" of "Glamorgan sausages"."""
        mentions = read_line(self._recipe.name[:200]).mentions
        return {
            self._title[m.end - 1 : m.end]
            for m in mentions
            if m.end - m.start > 1 and not is_flesh(m.food) and not is_doubtful(m.food)
        }

    @cached_property
    def _has_meat(self) -> bool:
        return any(is_flesh(m.food) and m.food.group == "protein" for m in self._mentions)

    @cached_property
    def has_substitute(self) -> bool:
        return any(
            not m.food.lineage.isdisjoint(dishes()["substitutes"])
            or ("soy" in m.food.lineage and ("mince",) in self._endings)
            or (is_flesh(m.food) and m.food.group == "protein" and rules_out_flesh(m.free_of))
            for m in self._mentions
        )

    @cached_property
    def _has_stand_in(self) -> bool:
        """Whether the list leads with, or the title names, something that cooks make imitation meat from."""
        named = [m for m in self._mentions if keys(m.food.name)[-1] in self._title]
        families = food_list("imitations", "families").union(dishes()["stand_ins"])
        return any(not m.food.lineage.isdisjoint(families) for m in (*self._mentions[:_LEADING], *named))

    def _is_made_of(self, meat: Food) -> bool:
        """As "Tuna salad" is when chickpeas lead its list. "Tuna and chickpea salad" has lost its tuna."""
        plant = self._mentions[0].food if self._mentions else None
        is_named_apart = (
            plant and keys(plant.name)[-1] in self._title and {"and", "with", ","} & {*self._title}
        )
        return plant is not None and not is_named_apart and is_imitated_with(meat, plant)

    def _has_plant_shape(self, written: Words) -> bool:
        """As "Cabbage steaks" has: the title puts a listed food before the shape."""
        places = (at for at, word in enumerate(self._title) if at and word == written[-1])
        return any(self._title[at - 1] in self._words for at in places)


def _is_an_animal(word: str) -> bool:
    food = load_lexicon().by_keys.get((word,))
    return food is not None and is_flesh(food) and food.group == "protein" and not is_shape((word,))


@lru_cache(maxsize=1 << 16)
def _endings_of(text: str) -> frozenset[Words]:
    words = keys(text)
    return frozenset(words[at : m.end] for m in read_line(text).mentions for at in range(m.start, m.end))
