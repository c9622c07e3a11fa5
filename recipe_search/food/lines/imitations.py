"""Meats that a line names only as the model for something else: "chicken-style pieces"."""

import re
from itertools import pairwise

from recipe_search.food.diets import flesh, food_list, is_doubtful, is_flesh
from recipe_search.food.dishes import is_imitated_with
from recipe_search.food.lexicon import Food
from recipe_search.food.lines.clauses import Clause
from recipe_search.food.names import Name
from recipe_search.text.words import key_set

_LIKENESS = key_set("style shaped")
_FLAVOURED = key_set("flavour flavor flavoured flavored")
_STAND_IN = key_set("substitute alternative replacement replacer")
_COMPARING = _LIKENESS | _FLAVOURED | _STAND_IN
_MADE_INTO_MEAT = ("protein", "vegetable", "legume", "fruit", "nut")
_QUOTED = re.compile(r" [\"“'‘](\w+)[\"”'’]")


def read_scare_quotes(text: str, words: list[str], names: list[Name]) -> None:
    """Clear the meat of `jackfruit "pork"`: it is in quotation marks, straight after what it is made of."""
    for quoted in _QUOTED.findall(text):
        for source, name in pairwise(names):
            is_quoted = source.end == name.start and words[name.start] == quoted
            if (
                is_quoted
                and is_flesh(name.food)
                and source.food.group in _MADE_INTO_MEAT
                and not is_flesh(source.food)
            ):
                name.take_out(flesh())


def read_named_imitations(words: list[str], clauses: list[Clause]) -> None:
    """Clear "tempeh bacon" and "chickpea tuna", where the two names stand alone and the first is singular."""
    for clause in clauses:
        if len(clause.names) == 2:
            plant, meat = clause.names
            is_pair = (
                plant.end == meat.start
                and "mushroom" not in plant.food.lineage
                and not words[plant.end - 1].endswith("s")
            )
            if is_pair and is_flesh(meat.food) and is_imitated_with(meat.food, plant.food):
                meat.take_out(flesh())


def read_likenesses(word_keys: tuple[str, ...], clauses: list[Clause]) -> None:
    """Clear "chicken-style pieces", "ham alternative", "beef-flavour soya"; not "chorizo-style sausage"."""
    if _COMPARING.isdisjoint(word_keys):
        return
    for clause in clauses:
        for at, name in enumerate(clause.names):
            if not is_flesh(name.food) or name.end >= len(word_keys):
                continue
            word, said_more = word_keys[name.end], name.end + 1 < clause.end
            is_last = word_keys[name.end + 1 : name.end + 2] in ((), (",",), ("(",))
            is_replaced = word in _STAND_IN and (is_last or name.end + 1 == clause.end)
            is_flavour = word in _FLAVOURED and at + 2 == len(clause.names)
            if (is_replaced and "crab" not in name.food.lineage) or (
                is_flavour and _is_meatless_protein(clause.names[-1].food)
            ):
                name.take_out(flesh())
            elif word in _LIKENESS and said_more and _is_imitated_whole(name):
                imitated = word_keys[name.start] in food_list("imitations", "animals")
                for other in clause.names[at:]:
                    if other is name or is_doubtful(other.food) or (imitated and other.food.yields_to):
                        other.take_out(flesh())


def _is_meatless_protein(food: Food) -> bool:
    return (
        food.name == "soy"
        or "meat substitute" in food.lineage
        or (food.group == "protein" and "plant" in food.lineage)
    )


def _is_imitated_whole(name: Name) -> bool:
    """An animal's own name. What is in the style of a cut or a sausage is usually meat too."""
    return name.end == name.start + 1 and name.food.lineage.isdisjoint(("cured meat", "sausage", "short rib"))
