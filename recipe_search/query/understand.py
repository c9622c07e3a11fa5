"""Reading a query. Each reader takes the words that it explains, and the rest describe the dish."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from recipe_search import limits
from recipe_search.errors import RecipeSearchError
from recipe_search.food.diets import all_diets, find_diet
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.read import read_line
from recipe_search.query.bans.compounds import listed_apart
from recipe_search.query.bans.diets import take_diets, take_implied
from recipe_search.query.bans.guesses import Guesses
from recipe_search.query.bans.rules import StatedBans
from recipe_search.query.bans.scope import exclusion, in_context
from recipe_search.query.phrases import cues, phrases
from recipe_search.query.quantities import take_ingredient_count, take_minutes, take_nutrients
from recipe_search.query.sentence import Sentence
from recipe_search.query.spelling import Speller
from recipe_search.query.typed import Typed
from recipe_search.query.understood import Exclusion, Limit, Term, Understood
from recipe_search.query.wishes.alternatives import take_alternatives
from recipe_search.query.wishes.equipment import take_equipment
from recipe_search.query.wishes.facets import find_facet
from recipe_search.query.wishes.leftovers import take_leftover, usual_uses
from recipe_search.query.wishes.pairing import take_main_dish, usual_sides
from recipe_search.query.wishes.pantry import take_pantry
from recipe_search.query.wishes.parts import wanted_parts, wanted_wordings
from recipe_search.query.wording import plain_sentence
from recipe_search.text.words import fold, key_set, normalise

_SAID_TWICE = re.compile(r"^(?:no|without) |(?<=\w)[- ]free$")
_ENDS_LIKENESS = key_set(", ; but only except with using made that for from in")


def understand(
    query: str, speller: Speller | None = None, ignore: Collection[str] = (), *, is_title: bool = False
) -> Understood:
    """Typos are corrected only with a speller. `ignore` holds the keys of chips and offers to take up.

    In a recipe's exact title only diets, a count of ingredients and plain bans are constraints.
    """
    typed = Typed(query)
    if is_title:
        count = take_ingredient_count(typed)
        sentence, _ = plain_sentence(typed, undone=ignore, slang=False)
        read = replace(_read_title(sentence), max_ingredients=count)
    else:
        nutrients, styles = take_nutrients(typed)
        count, minutes = take_ingredient_count(typed), take_minutes(typed)
        sentence, corrections = plain_sentence(typed, speller, ignore)
        read = replace(
            _read_sentence(sentence),
            max_minutes=minutes,
            limits=_tightest(nutrients),
            max_ingredients=count,
            styles=tuple(styles),
            corrections=tuple(corrections.items()),
            quoted=tuple(_quotations(typed, corrections)),
        )
    return replace(read, offers=tuple(dict.fromkeys(sentence.offers)), roles=typed.roles()).without(ignore)


def _read_title(sentence: Sentence) -> Understood:
    diets = take_diets(sentence)
    banned = StatedBans(sentence).banned
    sentence.typed.mark(range(len(sentence.typed.words)), "subject")
    known = (item for item in map(exclusion, banned) if item.families)
    return _with_bans(Understood(_terms(sentence, sentence.content())), diets, list(known), sentence)


def _read_sentence(sentence: Sentence) -> Understood:
    diets, implied = take_implied(sentence)
    diets += take_diets(sentence)
    equipment, no_equipment = take_equipment(sentence)
    guesses = Guesses(sentence)
    rules = StatedBans(sentence, guesses.could_be_banned)
    stated = rules.banned
    food_banned = any(exclusion(words).families for words in stated)
    guessed = guesses.take_bans(food_banned=food_banned, none_so_far=not (diets or implied or stated))
    stated, guessed = (
        [part for words in bans for part in listed_apart(sentence, words)] for bans in (stated, guessed)
    )
    if diets or implied or stated or guessed:
        _leave_out_reasons(sentence)
    read = _read_subject(sentence, guesses)

    wanted = [term.food for term in (*read.terms, *read.pantry) if term.food]
    named = [*map(exclusion, stated), *(replace(exclusion(words), guessed=True) for words in guessed)]
    exclude = [in_context(item, wanted, sentence, guesses.speaks_of_allergy) for item in named]
    if not any(term.food and "seafood" in term.food.lineage for term in read.terms):
        exclude = [
            replace(item, families=("meat", "seafood"))
            if item.guessed and item.families == ("meat",)
            else item
            for item in exclude
        ]
    read = replace(
        read,
        avoid=tuple(rules.avoided),
        equipment=tuple(equipment),
        no_equipment=tuple(no_equipment),
        unnamed_allergy=guesses.speaks_of_allergy and not (diets or implied or exclude or sentence.undone),
    )
    return _with_bans(read, diets, [*exclude, *map(exclusion, implied)], sentence)


def _read_subject(sentence: Sentence, guesses: Guesses) -> Understood:
    """What the words that no ban has taken ask for."""
    like = _take_likeness(sentence)
    beside = take_main_dish(sentence)
    guesses.take_asides()
    parts, only_parts = wanted_parts(sentence)
    wordings = wanted_wordings(sentence)
    leftover = take_leftover(sentence)
    pantry = (leftover,) if leftover else take_pantry(sentence)
    options = [_terms(sentence, places) for places in take_alternatives(sentence)]
    terms = _terms(sentence, sentence.content())
    if beside and not terms:
        options = list(map(_terms_of, usual_sides(beside)))
    elif leftover and leftover.food and not terms:
        options = list(map(_terms_of, usual_uses(leftover.food)))
    return Understood(
        terms,
        like,
        pantry=pantry,
        using_up=bool(leftover),
        beside=beside,
        parts=parts,
        wordings=wordings if leftover or not pantry else (),
        only_parts=only_parts or bool(leftover and parts),
        options=tuple(options),
    )


def _terms(sentence: Sentence, places: list[int]) -> tuple[Term, ...]:
    named, words = sentence.named(), sentence.words
    literal = {place + step for place in places if words[place] == "no" for step in (0, 1)}
    sentence.mark(places, "subject")
    return tuple(
        dict.fromkeys(Term(words[p], named[p].food if p in named else None, p in literal) for p in places)
    )


def _terms_of(dish: str) -> tuple[Term, ...]:
    sentence, _ = plain_sentence(Typed(dish), slang=False)
    return _terms(sentence, sentence.content())


def _leave_out_reasons(sentence: Sentence) -> None:
    """Who a ban is for, and what the food does to them, say nothing about the dish."""
    named = sentence.named()
    for place in sentence.content():
        is_reason = sentence.keys[place] in cues("person", "allergy", "harm", "refusal", "leave", "eating")
        if is_reason and place not in named and sentence.key_at(place + 1) != "friendli":
            sentence.take(place, place + 1, "ignored")


def _quotations(typed: Typed, corrections: dict[str, str]) -> Iterator[str]:
    """The quoted phrases that are part of the subject."""
    roles = typed.roles()
    for places in typed.quotations:
        if places and all(roles[place][1] != "constraint" for place in places):
            typed.mark(places, "subject")
            written = normalise(" ".join(roles[place][0] for place in places))
            yield " ".join(corrections.get(word, word) for word in written.split())


def _with_bans(
    read: Understood, diets: list[str], exclude: list[Exclusion], sentence: Sentence
) -> Understood:
    """The reading with its bans. One that amounts to a diet is shown as that diet."""
    amounts_to = {item: _as_diet(item, (*read.terms, *read.pantry), sentence) for item in exclude}
    return replace(
        read,
        diets=tuple(dict.fromkeys([*diets, *filter(None, amounts_to.values())])),
        exclude=_once(item for item in exclude if not amounts_to[item]),
    )


def _once(exclude: Iterable[Exclusion]) -> tuple[Exclusion, ...]:
    """The first exclusion under each name."""
    first: dict[str, Exclusion] = {}
    for item in exclude:
        first.setdefault(item.words, item)
    return tuple(first.values())


def _tightest(stated: list[Limit]) -> tuple[Limit, ...]:
    loosest_first = sorted(stated, key=lambda limit: limit.amount if limit.at_least else -limit.amount)
    return tuple({limit.chip.key: limit for limit in loosest_first}.values())


def constrained(
    understood: Understood,
    diets: Sequence[str],
    exclude: Sequence[str],
    max_minutes: int | None,
    max_calories: int | None = None,
    facets: Sequence[str] = (),
) -> Understood:
    """A reading with the constraints that came as arguments added to its own."""
    diets, exclude, facets = ([item] if isinstance(item, str) else item for item in (diets, exclude, facets))
    if sum(map(len, exclude)) > limits.QUERY_CHARS:
        raise RecipeSearchError(
            f"The foods to exclude run to over {limits.QUERY_CHARS:,} characters. List fewer."
        )
    if max_minutes is not None and not 0 < max_minutes < math.inf:
        raise RecipeSearchError(f"A time limit must be 1 minute or more, not {max_minutes}.")
    if max_calories is not None and not 0 < max_calories < math.inf:
        raise RecipeSearchError(f"A calorie limit must be 1 or more, not {max_calories}.")
    excluded = [item for listed in exclude for item in _named_exclusions(listed)]
    given = {item.words for item in excluded}
    stated = [replace(item, guessed=False) if item.words in given else item for item in understood.exclude]
    return replace(
        understood,
        diets=tuple(dict.fromkeys((*understood.diets, *(find_diet(diet).name for diet in diets)))),
        exclude=_once([*stated, *excluded]),
        facets=tuple(dict.fromkeys((*understood.facets, *(find_facet(name).name for name in facets)))),
        limits=_tightest([*understood.limits, *([Limit("kcal", max_calories)] if max_calories else [])]),
        unnamed_allergy=understood.unnamed_allergy and not (diets or excluded),
        max_minutes=min(filter(None, (understood.max_minutes, max_minutes)), default=None),
    )


def _named_exclusions(listed: str) -> Iterator[Exclusion]:
    """The foods in "nuts, mushroms and raw onion", or the words themselves where they name none."""
    for part in filter(None, map(str.strip, fold(listed).split(","))):
        words = _SAID_TWICE.sub("", part)
        line = read_line(words)
        if load_lexicon().find(words) or not (line.mentions and line.recognised):
            yield exclusion(words)
        else:
            yield from (exclusion(mention.food.name) for mention in line.mentions)


def _take_likeness(sentence: Sentence) -> str:
    """The hummus of "like hummus, but with beans"."""
    cue = next(sentence.find(phrases().likening), (0, 1) if sentence.key_at(0) == "like" else None)
    if cue is None:
        return ""
    start, end = cue
    stop = next((p for p in range(end, len(sentence)) if sentence.keys[p] in _ENDS_LIKENESS), len(sentence))
    dish = " ".join(sentence.words[place] for place in sentence.content() if end <= place < stop)
    sentence.take(start, stop)
    return dish


def _as_diet(item: Exclusion, wanted: tuple[Term, ...], sentence: Sentence) -> str | None:
    """The diet that an exclusion amounts to. "No meat" is vegetarian unless fish is asked for."""
    if item.guessed:
        return None
    if item.families == ("meat",):
        fishy = any(term.food and "seafood" in term.food.lineage for term in wanted)
        return "pescatarian" if fishy else "vegetarian"
    same = (name for name, diet in all_diets().items() if diet.excludes == frozenset(item.families))
    return next(same, None) if "free" in sentence.keys and not item.widened else None
