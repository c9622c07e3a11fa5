"""What a food does in a dish, and so which of its swaps suits."""

import re
from functools import cached_property

from recipe_search.analysis.analysis import Analysis
from recipe_search.food.amounts.read import read_amount
from recipe_search.food.lines.line import Line, Mention
from recipe_search.food.nutrients.weigh import weigh_line
from recipe_search.food.sentences.split import sentences
from recipe_search.food.swaps import Swap, cue, swaps_for
from recipe_search.kitchen.adapting.references import Listed, meant_by, named_in
from recipe_search.text.words import fold


class Dish:
    """A recipe, read for what its foods do."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.listed: list[Listed] = [(line, m) for line in analysis.all_lines for m in line.mentions]
        self.families = frozenset[str]().union(*(mention.food.lineage for _, mention in self.listed))

    @cached_property
    def naming(self) -> list[tuple[str, list[Listed]]]:
        """For each name of a food in the method, its sentence and the listed foods that it may mean."""
        return [
            (fold(sentence), meant_by(named, self.listed))
            for sentence in sentences(self.analysis.recipe.steps)
            for named in named_in(sentence)
        ]


class Use:
    """One food in one dish."""

    def __init__(self, dish: Dish, line: Line, mention: Mention) -> None:
        self.dish, self.line, self.mention = dish, line, mention

    @cached_property
    def swap(self) -> Swap | None:
        """The first of the food's swaps whose cues all hold."""
        suits = (
            swap
            for swap in swaps_for(self.mention.food)
            if all(self.shows(name.lstrip("!")) != name.startswith("!") for name in swap.when)
        )
        return next(suits, None)

    @cached_property
    def grams(self) -> float | None:
        return weigh_line(self.line).grams

    @cached_property
    def is_in_title(self) -> bool:
        names = named_in(self.dish.analysis.recipe.name)
        return any((self.line, self.mention) in meant_by(named, self.dish.listed) for named in names)

    def shows(self, name: str) -> bool:
        """Whether a cue holds."""
        signs = cue(name)
        if any(pattern.search(self._text(place)) for place, pattern in signs.words.items()):
            return True
        if not signs.foods.isdisjoint(self.dish.families) and signs.without.isdisjoint(self.dish.families):
            return True
        if signs.counted:
            return not ((amount := read_amount(self.line.text)) and amount.main.exact)
        if signs.under or signs.over < float("inf"):
            return self.grams is not None and not signs.under <= self.grams <= signs.over
        return signs.named and self.is_in_title

    def _text(self, place: str) -> str:
        recipe = self.dish.analysis.recipe
        if place in ("step", "steps"):
            return "\n".join(self._sentences[: 1 if place == "step" else None])
        if place == "line":  # What a little more is for is not what the food is for.
            return re.split(r"\bplus\b|\+|\band (?:a little |some )?(?:extra|more)\b", fold(self.line.text))[
                0
            ]
        return fold(recipe.name if place == "title" else " ".join(recipe.steps))

    @cached_property
    def _sentences(self) -> list[str]:
        """Those that name the food. Where it is listed twice, the later line is taken to be used later."""
        own = (self.line, self.mention)
        naming = [(sentence, meant) for sentence, meant in self.dish.naming if own in meant]
        found = list(dict.fromkeys(sentence for sentence, _ in naming))
        twins = max((meant for _, meant in naming), key=len, default=[own])
        if len(twins) > 1:
            return found[-1:] if own == twins[-1] else found[twins.index(own) : -1] or found[:1]
        return found
