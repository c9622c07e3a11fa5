"""Weighing one food against a diet: its families, and the rules about labels, pairs and preparation."""

from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from recipe_search.analysis.heat import Cooking, Heat
from recipe_search.food.diets import Diet, Rule, food_list, is_doubtful, is_vegetarian_only
from recipe_search.food.lexicon import Contents, Food, load_lexicon
from recipe_search.food.lines.line import Line, Mention, Role
from recipe_search.text.markers import NEGATION
from recipe_search.text.words import key, keys
from recipe_search.text.words import words as plain_words

if TYPE_CHECKING:
    from recipe_search.analysis.analysis import Analysis


class Presence(IntEnum):
    """How surely something has a food that is ruled out."""

    ABSENT = 0
    POSSIBLE = 1
    CERTAIN = 2


class Weight(NamedTuple):
    """How surely a food breaks a diet, and under which rule."""

    presence: Presence
    rule: Rule | None = None


def presence(contents: Contents, excludes: frozenset[str]) -> Presence:
    """The one test of a food against some families, for verdicts and for search's filters."""
    if not contents.has.isdisjoint(excludes):
        return Presence.CERTAIN
    return Presence.ABSENT if contents.may.isdisjoint(excludes) else Presence.POSSIBLE


def brought_by(line: Line, mention: Mention) -> Contents:
    """What a food brings. A dish that a title names is made here, and hides less than a bought one."""
    if line.origin == "title" and mention.unsure and not is_doubtful(mention.food):
        return Contents(frozenset(), load_lexicon().contents(mention.food, mention.free_of).has)
    return mention.contents


def is_concerned(food: Food, contents: Contents, diet: Diet) -> bool:
    """Whether more than the food's families decides if it breaks the diet."""
    return any(not rule.on_label for rule, _ in _rules_for(food, contents, diet)) or bool(
        diet.certified and presence(contents, diet.excludes)
    )


class Weigher:
    """Weighs the foods of one recipe."""

    def __init__(self, analysis: "Analysis") -> None:
        self._analysis = analysis
        self._held: dict[frozenset[str], Presence] = {}

    def weigh(self, line: Line, mention: Mention, diet: Diet, *, labels: bool = True) -> Weight:
        """The gravest thing that the diet holds against a food. `labels` counts what only a label shows."""
        contents, labels = brought_by(line, mention), labels and line.origin != "title"
        if mention.role is Role.SERVING:
            # The vegetarian verdict is about the dish alone, and this one has to agree with it.
            is_out = not is_vegetarian_only(diet) and not contents.has.isdisjoint(diet.excludes)
            return Weight(
                Presence.CERTAIN
                if is_out and not _vouches(line, mention, diet.certified)
                else Presence.ABSENT
            )
        weight = Weight(presence(contents, diet.excludes))
        if (
            weight.presence
            and _can_be_made_to_fit(mention.food, diet)
            and _vouches(line, mention, diet.certified)
        ):
            weight = Weight(Presence.ABSENT)
        for rule, held in _rules_for(mention.food, contents, diet):
            most = held if rule.breaks else Presence.POSSIBLE
            if most > weight.presence and (labels or not rule.on_label):
                found = min(most, self._under(rule, line, mention, diet))
                weight = Weight(found, rule) if found > weight.presence else weight
        return weight

    def _under(self, rule: Rule, line: Line, mention: Mention, diet: Diet) -> Presence:
        """How surely the rule's conditions are met."""
        if rule.beside and not (paired := self._beside(rule.beside)):
            return Presence.ABSENT
        if diet.excludes <= mention.free_of:
            return Presence.ABSENT
        if rule.says and (
            rule.says.isdisjoint(_words_in(line.text)) or rule.says.isdisjoint(_words_about(line, mention))
        ):
            return Presence.ABSENT
        # A certificate speaks for a product, and not for what it is cooked with.
        if _vouches(line, mention, rule.unless if rule.beside else rule.unless | diet.certified):
            return Presence.ABSENT
        if rule.raw:
            heat = self._cooking.heat(line, mention)
            return {Heat.COOKED: Presence.ABSENT, Heat.RAW: Presence.CERTAIN}.get(heat, Presence.POSSIBLE)
        return paired if rule.beside else Presence.CERTAIN

    def _beside(self, families: frozenset[str]) -> Presence:
        """How surely the dish has one of these families, whatever the cook chooses."""
        if families not in self._held:
            self._held[families] = max(
                (
                    Presence.POSSIBLE if mention.optional or mention.choice else held
                    for line in self._analysis.all_lines
                    for mention in line.mentions
                    if mention.in_dish and (held := presence(mention.contents, families))
                ),
                default=Presence.ABSENT,
            )
        return self._held[families]

    @cached_property
    def _cooking(self) -> Cooking:
        return Cooking(self._analysis.recipe)


@lru_cache(maxsize=1 << 16)
def _rules_for(food: Food, contents: Contents, diet: Diet) -> tuple[tuple[Rule, Presence], ...]:
    """The diet's rules that speak of this food, each with how surely it is such a food."""
    itself = Contents(food.lineage & contents.has, food.lineage & contents.may)
    is_there = food.name in contents.has or food.name in contents.may
    found = (
        (rule, max(presence(contents, rule.has), presence(itself, rule.kinds if is_there else frozenset())))
        for rule in diet.rules
        if food.lineage.isdisjoint(rule.but_not)
    )
    return tuple((rule, held) for rule, held in found if held)


def _can_be_made_to_fit(food: Food, diet: Diet) -> bool:
    """Halal pepperoni and halal bacon are made without pork, but no word makes a pork chop halal."""
    is_cured = "cured meat" in food.lineage and "meat" not in diet.excludes
    return is_cured or food.lineage.isdisjoint(diet.excludes)


def _vouches(line: Line, mention: Mention, words: frozenset[str]) -> bool:
    """Whether one of the words is said of this food outright, unlike "check that it is pasteurised"."""
    if not words or words.isdisjoint(_words_in(line.text)):
        return False
    said = _words_about(line, mention)
    hedges = set(map(key, food_list("labels", "hedges")))
    is_denied = any(before in NEGATION and word in words for before, word in pairwise(said))
    return not (words.isdisjoint(said) or is_denied) and hedges.isdisjoint(said)


def _words_about(line: Line, mention: Mention) -> tuple[str, ...]:
    """The keys from the food before it up to its own end, or to the end of a remark that follows it."""
    said = _keys(line.text)
    others = [other for other in line.mentions if other.clause != mention.clause]
    start = max((other.end for other in others if other.end <= mention.start), default=0)
    following = min((other.start for other in others if other.start >= mention.end), default=None)
    if start and ")" in said[start : mention.start]:
        start = said.index(")", start)
    if following is not None:
        between = said[mention.end : following]
        following = mention.end + (between.index(")") if ")" in between else 0)
    return said[start:following]


_keys = lru_cache(maxsize=1 << 8)(keys)


@lru_cache(maxsize=1 << 15)
def _words_in(text: str) -> frozenset[str]:
    return frozenset(map(key, plain_words(text)))
