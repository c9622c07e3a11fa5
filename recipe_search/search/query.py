"""Reading a query: the dish that it asks for, and the constraints on it."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from recipe_search import limits
from recipe_search.errors import RecipeSearchError
from recipe_search.food.diets import all_diets, diets_by_keys, find_diet, flesh
from recipe_search.food.lines import read_line
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.words import TOKEN, key_set
from recipe_search.recipe import fold
from recipe_search.search.exclusions import Exclusion, exclusion, take_exclusions
from recipe_search.search.phrases import Sentence, phrases
from recipe_search.search.quantities import take_calories, take_minutes
from recipe_search.search.spelling import Speller

_SHORTHAND = (
    (re.compile(r"\bw/o(?:ut)?\b"), " without "),
    (re.compile(r"\bw/"), " with "),
    (re.compile(r"(?:^|(?<=\s))-(?=[a-z])"), " , minus "),
    (re.compile(r"[.!?]+(?=\s|$)"), " ; "),
    (re.compile("['’]"), ""),
)
_DENIES_DIET = key_set("non not isnt")
_ALSO_VEGETABLES = key_set("veggie veg")
_BEFORE_VEGETABLES = key_set("with and of no without mixed roasted roast root green grilled")
_LISTED = key_set(", and")


@dataclass(frozen=True, slots=True)
class Term:
    """A word that describes the dish, and the food whose name it is part of."""

    word: str
    food: Food | None = None


@dataclass(frozen=True, slots=True)
class Chip:
    """One thing that was read from a query. Passing its `key` to `search(ignore=...)` undoes it."""

    key: str
    label: str


@dataclass(frozen=True, slots=True)
class Understood:
    """How a query was read. Its fields may change between releases."""

    terms: tuple[Term, ...] = ()
    diets: tuple[str, ...] = ()
    exclude: tuple[Exclusion, ...] = ()
    avoid: tuple[str, ...] = ()
    max_minutes: int | None = None
    max_calories: int | None = None
    pantry: tuple[Term, ...] = ()
    corrections: tuple[tuple[str, str], ...] = ()

    @property
    def words(self) -> str:
        """What the encoder sees: the dish, its foods' usual names, and a diet that is a style of cooking."""
        terms = (*self.terms, *self.pantry)
        styles = [diet for diet in self.diets if not diet.endswith("-free")]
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
        minutes, calories = self.max_minutes, self.max_calories
        return (
            *(Chip(f"diet:{diet}", diet) for diet in self.diets),
            *(Chip(f"exclude:{item.words}", f"no {item.words}") for item in self.exclude),
            *(Chip(f"avoid:{word}", f"less {word}") for word in self.avoid),
            *([Chip("minutes", f"{minutes} minutes or less")] if minutes else []),
            *([Chip("calories", f"{calories} calories or less")] if calories else []),
            *(Chip(f"pantry:{item.word}", f"have {item.word}") for item in self.pantry),
            *(Chip(f"spelling:{typed}", f"{typed} → {meant}") for typed, meant in self.corrections),
        )

    def without(self, chips: Collection[str]) -> "Understood":
        """The same reading with these chips taken off."""
        return replace(
            self,
            diets=tuple(diet for diet in self.diets if f"diet:{diet}" not in chips),
            exclude=tuple(item for item in self.exclude if f"exclude:{item.words}" not in chips),
            avoid=tuple(word for word in self.avoid if f"avoid:{word}" not in chips),
            max_minutes=None if "minutes" in chips else self.max_minutes,
            max_calories=None if "calories" in chips else self.max_calories,
            pantry=tuple(item for item in self.pantry if f"pantry:{item.word}" not in chips),
        )

    def as_title(self) -> "Understood":
        """The reading of a query that is a recipe's title, where only diets and foods ruled out still bind."""
        words = (Term(word, item.food) for item in self.pantry for word in item.word.split())
        exclude = tuple(item for item in self.exclude if item.families)
        return Understood((*self.terms, *words), self.diets, exclude)

    def to_dict(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "diets": list(self.diets),
            "exclude": [item.words for item in self.exclude],
            "avoid": list(self.avoid),
            "max_minutes": self.max_minutes,
            "max_calories": self.max_calories,
            "pantry": [item.word for item in self.pantry],
            "corrections": dict(self.corrections),
            "synonyms": self.synonyms,
        }


def understand(query: str, speller: Speller | None = None, ignore: Collection[str] = ()) -> Understood:
    """Read a query. Typos are corrected only with a speller; `ignore` holds the keys of chips to leave off."""
    text, calories = take_calories(" ".join(fold(query).replace("’", "'").split()))
    text, minutes = take_minutes(text)
    for pattern, replacement in _SHORTHAND:
        text = pattern.sub(replacement, text)
    typed = TOKEN.findall(text)
    length = sum(word.isalpha() for word in typed)
    meant = [speller.correct(w, length) if speller and f"spelling:{w}" not in ignore else w for w in typed]

    sentence = Sentence(meant)
    diets = _take_diets(sentence)
    exclude, avoid = take_exclusions(sentence)
    pantry = _take_pantry(sentence)
    foods = {place: name.food for name in sentence.names() for place in range(name.start, name.end)}
    terms = tuple(dict.fromkeys(Term(meant[place], foods.get(place)) for place in sentence.content()))
    for item in list(exclude):
        if diet := _as_diet(item, (*terms, *pantry), sentence):
            exclude.remove(item)
            diets.append(diet)
    return Understood(
        terms=terms,
        diets=tuple(dict.fromkeys(diets)),
        exclude=tuple(exclude),
        avoid=tuple(avoid),
        max_minutes=minutes,
        max_calories=calories,
        pantry=pantry,
        corrections=tuple({old: new for old, new in zip(typed, meant, strict=True) if old != new}.items()),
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
    for part in listed.split(","):
        line = read_line(part)
        if line.mentions and line.recognised:
            yield from (
                Exclusion(line.words(m).lower(), exclusion(line.words(m).lower()).families or (m.food.name,))
                for m in line.mentions
            )
        elif part.strip():
            yield exclusion(fold(part.strip()))


def _take_diets(sentence: Sentence) -> list[str]:
    """Diets asked for by name. Those of the form "X-free" are left to be read with their lists."""
    diets = []
    for start, end in sentence.find(diets_by_keys()):
        words = sentence.keys[start:end]
        before = sentence.key_at(start - 1)
        if words[-1] == "free" and words[0] != "meat":
            continue
        if before in _DENIES_DIET:
            sentence.take(start - 1, end)
            continue
        if words[0] in _ALSO_VEGETABLES:
            meaty = any(not name.food.lineage.isdisjoint(flesh()) for name in sentence.names(0, start))
            listed = sentence.key_at(end) in _LISTED or sentence.words[start].endswith("s")
            if meaty or listed or before in _BEFORE_VEGETABLES or _names_meat(sentence, end):
                continue
        diets.append(diets_by_keys()[words].name)
        sentence.take(start, end)
    return diets


def _names_meat(sentence: Sentence, start: int) -> bool:
    """Whether an animal is named later on: "veggie beef soup" has beef, but "veggie sausages" have none."""
    animals = ("beef", "pork", "lamb", "chicken", "turkey", "shrimp", "salmon", "tuna", "ham")
    return any(name.food.name in animals for name in sentence.names(start))


def _as_diet(item: Exclusion, wanted: tuple[Term, ...], sentence: Sentence) -> str | None:
    """The diet that an exclusion amounts to. "No meat" is vegetarian unless fish is asked for."""
    if item.families == ("meat",):
        fishy = any(term.food and "seafood" in term.food.lineage for term in wanted)
        return "pescatarian" if fishy else "vegetarian"
    same = (diet.name for diet in all_diets().values() if diet.excludes == frozenset(item.families))
    return next(same, None) if "free" in sentence.keys else None


def _take_pantry(sentence: Sentence) -> tuple[Term, ...]:
    """What the cook has: the foods after "I have" and the like, or a bare list with commas."""
    cues = list(sentence.find(phrases().pantry))
    names = [name for name in sentence.names() if not name.food.vague]
    named = {place for name in names for place in range(name.start, name.end)}
    lexicon = load_lexicon()
    strangers = [
        place
        for place in sentence.content()
        if place not in named
        and sentence.keys[place] not in lexicon.known
        and sentence.key_at(place - 1) in _LISTED
        and not sentence.says_something(place + 1)
    ]
    if cues:
        names = [name for name in names if not _is_asked_for(sentence, name.start, cues)]
    else:
        spans = sorted([(name.start, name.end) for name in names] + [(p, p + 1) for p in strangers])
        gaps = [sentence.keys[end:start] for (_, end), (start, _) in zip(spans, spans[1:], strict=False)]
        only_foods = named.union(strangers).issuperset(sentence.content())
        if not (
            only_foods and any("," in gap for gap in gaps) and all(_LISTED.intersection(g) for g in gaps)
        ):
            return ()
    if not names or (len(names) == 1 and cues and sentence.says_something(names[0].end)):
        return ()
    for start, end in cues:
        sentence.take(start, end)
    items = {name.start: Term(sentence.take(name.start, name.end), name.food) for name in names}
    items |= {place: Term(sentence.take(place, place + 1)) for place in strangers}
    sentence.taken.update(p for p in sentence.content() if sentence.keys[p] in lexicon.plain)
    kept = (item for _, item in sorted(items.items()) if not (item.food and item.food.staple))
    return tuple(dict.fromkeys(kept))


def _is_asked_for(sentence: Sentence, place: int, cues: list[tuple[int, int]]) -> bool:
    """Whether a food is the dish wanted, as in "soup to use up leeks" or "I have leeks, want a soup"."""
    before = sentence.keys[max(0, place - 3) : place]
    leads = all(start > place for start, _ in cues) and any(n.start >= cues[-1][1] for n in sentence.names())
    wanted = not key_set("want make making cook bake fancy craving for what which").isdisjoint(before)
    return leads or (wanted and "with" not in before and not any(place - 3 < end <= place for _, end in cues))
