"""The sentences that explain a page of results."""

from collections.abc import Iterator, Sequence

import numpy as np

from recipe_search.food.diets import all_diets
from recipe_search.food.lexicon import load_lexicon
from recipe_search.index.catalogue import Catalogue, RatingRule
from recipe_search.index.filters import Filters
from recipe_search.query.phrases import phrases
from recipe_search.query.understood import Limit, Term, Understood
from recipe_search.query.wishes.facets import filtering_facet
from recipe_search.recipe import title_case
from recipe_search.text.words import keys

UNNAMED_ALLERGY = (
    "The query speaks of an allergy, but no food to leave out was understood. Name it, as in “no sesame”."
)
NO_TIMES = "No recipe in this collection gives a time, so none can meet a time limit."
NO_STEPS = "Some of these recipes have no steps, so their equipment is not known."
NOTHING_CLOSE = "Nothing here is close to that. These are the nearest recipes."


def _joined(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else items[0]


def conflicts(understood: Understood) -> Iterator[str]:
    """A food that is asked for and ruled out at once: "vegetarian bacon pasta"."""
    rules = {diet: all_diets()[diet].excludes for diet in understood.diets}
    rules |= {f"no {item.words}": frozenset(item.families) for item in understood.exclude}
    for food in dict.fromkeys(term.food for term in (*understood.terms, *understood.pantry) if term.food):
        # A dish can be made another way; an animal, or the very food excluded, cannot.
        has = load_lexicon().contents(food).has if food.group == "condiment" else food.lineage
        for label, families in rules.items():
            if not has.isdisjoint(families):
                yield (
                    f"{food.name.capitalize()} conflicts with “{label}”, "
                    "so only recipes that use a substitute or do without it are shown."
                )
                break


def unchecked(understood: Understood) -> Iterator[str]:
    """A diet that a cook might take for a filter, and that is none."""
    said = keys(" ".join(word for word, _ in understood.roles))
    stretches = (said[at : at + size] for at in range(len(said)) for size in (1, 2))
    if named := list(
        dict.fromkeys(f"“{' '.join(words)}”" for words in stretches if words in phrases().unchecked)
    ):
        yield f"These recipes were not checked for {_joined(named, 'or')}. Name the foods to leave out."


def cautions(understood: Understood) -> Iterator[str]:
    """What was guessed, what the lexicon does not know, and what ingredients cannot show."""
    if understood.unnamed_allergy:
        yield UNNAMED_ALLERGY
    if guessed := [item.words for item in understood.exclude if item.guessed]:
        yield f"The query may rule out {_joined(guessed)}, so such recipes were left out to be safe."
    if unknown := [
        f"“{item.words}”" for item in understood.exclude if not (item.families or filtering_facet(item.words))
    ]:
        yield (
            f"No food is known by the name {_joined(unknown, 'or')}. "
            "Recipes that use the word were left out, but it may go by other names."
        )
    for diet in map(all_diets().__getitem__, understood.diets):
        if diet.caveat:
            yield f"{diet.label}: {diet.caveat}"


def not_applied(limit: Limit) -> str:
    if limit.nutrient == "kcal":
        return "This collection has no nutrition figures, so the calorie limit was not applied."
    return f"“{limit.chip.label}” was not applied: no recipe here has the amounts and servings to judge it."


def without_figures(count: int, limits: Sequence[Limit]) -> Iterator[str]:
    if count:
        have = "has" if count == 1 else "have"
        yield f"A recipe with no nutrition figure cannot meet the limit, and {count:,} here {have} none."
    if any(limit.nutrient == "sodium_mg" for limit in limits):
        yield "Sodium is estimated without any salt that is added to taste."


def nothing_uses(equipment: str) -> str:
    return f"No recipe here that meets the rest uses the {equipment}. These are the nearest recipes."


def unsorted(sort: str) -> str:
    return f"None of these recipes has a {sort}, so they are in order of relevance."


def unmatched(terms: Sequence[Term], understood: Understood, has_hits: bool) -> Iterator[str]:
    """Foods that no recipe has, and other words when they were all there was to go on."""
    lost = set(terms)
    wanted = (*understood.terms, *understood.pantry)
    everything = lost.issuperset(wanted)
    strange = (term for term in terms if everything or term.food or term in understood.pantry)
    if named := [f"“{term.word}”" for term in strange]:
        rest = "the nearest recipes" if everything else "the best matches for the rest"
        yield f"No recipe here has {_joined(named, 'or')}." + (f" These are {rest}." if has_hits else "")


def hidden_title(name: str, position: int, filters: Filters) -> str:
    broken = [
        f"“{chip.label.strip('“”')}”" for chip, breaking in filters.breaking.items() if breaking[position]
    ]
    return f"“{title_case(name)}” has that title, but is hidden: it does not meet {_joined(broken)}."


def hidden_by_rating(name: str, rule: RatingRule) -> str:
    return (
        f"Showing only recipes {rule}. That hid a closer match, “{title_case(name)}”; "
        "lower the rating filter to see it."
    )


def few_allowed(count: int, filters: Filters, rule: RatingRule | None, catalogue: Catalogue) -> str:
    """Why the page is empty or short, with how many recipes meet each constraint alone."""
    meeting = {
        f"“{chip.label.strip('“”')}”": int(np.count_nonzero(~mask)) for chip, mask in filters.breaking.items()
    }
    if rule:
        meeting[f"“{rule}”"] = int(np.count_nonzero(catalogue.passing(rule)))
    subject = (
        "No recipe meets"
        if not count
        else "Only 1 recipe meets"
        if count == 1
        else f"Only {count} recipes meet"
    )
    note = f"{subject} {_joined(list(meeting))}."
    if not count and len(meeting) > 1:
        note += " On its own, " + _joined([f"{label} leaves {n:,}" for label, n in meeting.items()]) + "."
    if any(chip.key == "minutes" for chip in filters.breaking) and (
        untimed := np.isnan(catalogue.minutes).sum()
    ):
        have = "has" if untimed == 1 else "have"
        note += f" A recipe with no time cannot meet a time limit, and {untimed:,} here {have} none."
    return note if count else f"{note} Remove a filter to see more."
