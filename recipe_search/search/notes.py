"""The sentences that explain a page of results."""

from collections.abc import Iterator, Sequence

import numpy as np

from recipe_search.food.diets import all_diets
from recipe_search.food.lexicon import load_lexicon
from recipe_search.index.catalogue import Catalogue, RatingRule
from recipe_search.index.filters import Filters
from recipe_search.query.phrases import phrases
from recipe_search.query.understood import Term, Understood
from recipe_search.recipe import title_case
from recipe_search.text.words import keys

NO_CALORIES = "This collection has no nutrition figures, so the calorie limit was not applied."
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
    words = (term.word for term in understood.terms if not term.food)
    if named := [f"“{word}”" for word in words if keys(word) in phrases().unchecked]:
        yield f"These recipes were not checked for {_joined(named, 'or')}. Name the foods to leave out."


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
    broken = [f"“{label}”" for label, breaking in filters.breaking.items() if breaking[position]]
    return f"“{title_case(name)}” has that title, but is hidden: it does not meet {_joined(broken)}."


def hidden_by_rating(name: str, rule: RatingRule) -> str:
    return (
        f"Showing only recipes {rule}. That hid a closer match, “{title_case(name)}”; "
        "lower the rating filter to see it."
    )


def few_allowed(count: int, filters: Filters, rule: RatingRule | None, catalogue: Catalogue) -> str:
    """Why the page is empty or short, with how many recipes meet each constraint alone."""
    meeting = {f"“{label}”": int(np.count_nonzero(~mask)) for label, mask in filters.breaking.items()}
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
    if any("minute" in label for label in filters.breaking) and (
        untimed := np.isnan(catalogue.minutes).sum()
    ):
        have = "has" if untimed == 1 else "have"
        note += f" A recipe with no time cannot meet a time limit, and {untimed:,} here {have} none."
    return note if count else f"{note} Remove a filter to see more."
