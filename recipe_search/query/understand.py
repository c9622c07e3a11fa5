"""Reading a query. Each reader takes the words that it explains, and the rest describe the dish."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from recipe_search import limits
from recipe_search.errors import RecipeSearchError
from recipe_search.food.diets import all_diets, diets_by_keys, find_diet, flesh
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.read import read_line
from recipe_search.query.exclusions import Exclusion, exclusion, take_exclusions
from recipe_search.query.pantry import take_pantry
from recipe_search.query.phrases import Sentence, phrases
from recipe_search.query.quantities import take_calories, take_minutes
from recipe_search.query.spelling import Speller
from recipe_search.query.understood import Term, Understood
from recipe_search.text.markers import DENYING
from recipe_search.text.words import TOKEN, fold, key_set

_SHORTHAND = (
    (re.compile(r"\bw/o(?:ut)?\b"), " without "),
    (re.compile(r"\bw/"), " with "),
    (re.compile(r"(?:^|(?<=\s))[-!](?=[\"“]?[a-z])"), " , minus "),
    (re.compile(r"\bexcl\."), "excl"),
    (re.compile(r"[.!?]+(?=\s|$)"), " ; "),
    (re.compile("['’]"), ""),
)
_SAID_TWICE = re.compile(r"^(?:no|without) |(?<=\w)[- ]free$")
_ENDS_LIKENESS = key_set(", ; but only except with using made that for from in")
_ALSO_VEGETABLES = key_set("veggie veg")
_BEFORE_VEGETABLES = key_set(
    "with and of no without mixed roasted roast root green grilled hidden extra more"
)


def understand(query: str, speller: Speller | None = None, ignore: Collection[str] = ()) -> Understood:
    """Typos are corrected only with a speller. `ignore` holds the keys of chips to leave off."""
    text, calories = take_calories(" ".join(fold(query).replace("’", "'").split()))
    text, minutes = take_minutes(text)
    for pattern, replacement in (*phrases().idioms.items(), *_SHORTHAND):
        text = pattern.sub(replacement, text)
    typed = TOKEN.findall(text)
    kept = {chip.removeprefix("spelling:") for chip in ignore}
    spelt = speller.respell(typed, kept) if speller else [(word, word) for word in typed]
    meant = [word for old, new in spelt for word in ([old] if old == new else new.split())]

    sentence = Sentence(meant)
    diets = _take_diets(sentence)
    exclude, avoid = take_exclusions(sentence)
    like = _take_likeness(sentence)
    pantry = take_pantry(sentence)
    foods = {place: name.food for name in sentence.names() for place in range(name.start, name.end)}
    literal = {place + step for place in sentence.content() if meant[place] == "no" for step in (0, 1)}
    terms = tuple(dict.fromkeys(Term(meant[p], foods.get(p), p in literal) for p in sentence.content()))
    for item in list(exclude):
        if diet := _as_diet(item, (*terms, *pantry), sentence):
            exclude.remove(item)
            diets.append(diet)
    return Understood(
        terms=terms,
        like=like,
        diets=tuple(dict.fromkeys(diets)),
        exclude=tuple(exclude),
        avoid=tuple(avoid),
        max_minutes=minutes,
        max_calories=calories,
        pantry=pantry,
        corrections=tuple({old: new for old, new in spelt if old != new}.items()),
    ).without(ignore)


def constrained(
    understood: Understood, diets: Sequence[str], exclude: Sequence[str], max_minutes: int | None
) -> Understood:
    """A reading with the constraints that came as arguments added to its own."""
    diets, exclude = ([listed] if isinstance(listed, str) else listed for listed in (diets, exclude))
    if sum(map(len, exclude)) > limits.QUERY_CHARS:
        raise RecipeSearchError(
            f"The foods to exclude run to over {limits.QUERY_CHARS:,} characters. List fewer."
        )
    if max_minutes is not None and not 0 < max_minutes < math.inf:
        raise RecipeSearchError(f"A time limit must be 1 minute or more, not {max_minutes}.")
    excluded = [item for listed in exclude for item in _named_exclusions(listed)]
    return replace(
        understood,
        diets=tuple(dict.fromkeys((*understood.diets, *(find_diet(diet).name for diet in diets)))),
        exclude=tuple(dict.fromkeys((*understood.exclude, *excluded))),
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


def _take_diets(sentence: Sentence) -> list[str]:
    """Diets asked for by name. Those of the form "X-free" are left to be read with their lists."""
    diets = []
    for start, end in sentence.find(diets_by_keys()):
        words = sentence.keys[start:end]
        before = sentence.key_at(start - 1)
        if words[-1] == "free" and words[0] != "meat":
            continue
        if before == "non" or re.fullmatch(DENYING, before):
            sentence.take(start - 1, end)
            continue
        if words[0] in _ALSO_VEGETABLES:
            beside = (n for n in sentence.names() if n.end <= start or sentence.key_at(n.start - 1) == "with")
            meaty = any(not name.food.lineage.isdisjoint(flesh()) for name in beside)
            listed = sentence.key_at(end) in (",", "and") or sentence.words[start].endswith("s")
            if meaty or listed or before in _BEFORE_VEGETABLES:
                continue
        diets.append(diets_by_keys()[words].name)
        sentence.take(start, end)
    return diets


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
    if item.families == ("meat",):
        fishy = any(term.food and "seafood" in term.food.lineage for term in wanted)
        return "pescatarian" if fishy else "vegetarian"
    same = (diet.name for diet in all_diets().values() if diet.excludes == frozenset(item.families))
    return next(same, None) if "free" in sentence.keys else None
