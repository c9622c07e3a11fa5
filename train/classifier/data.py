"""Labelled lines for the classifier. The lexicon labels them, and publishers' labels clean them."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import xxhash

from recipe_search.analysis.diets import Breach, breaches
from recipe_search.food.diets import flesh, is_flesh
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.read import read_line
from recipe_search.models.classifier import pieces
from recipe_search.text.words import keys
from train.classifier.publishers import Labelled

_COMMON = 8
"""A word in this many of the lexicon's names is never held out: no lexicon would lack "chicken"."""
_PARTS = 10
_MOST_PER_FOOD = 60
_DRESSINGS = ("{}", "{}", "{}", "fresh {}", "{} chopped", "{} sliced", "{} to serve", "large {}", "frozen {}")
_SUBSTITUTES = ("vegan {}", "vegetarian {}", "meat free {}", "plant based {}", "veggie {}", "{} vegan")
_SUBSTITUTE_LINES = 300


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    vegetarian: bool


def held_out_words(part: int) -> dict[str, bool]:
    """A tenth of the lexicon's rarer one-word names, each with whether it is vegetarian.

    Part 0 is for reporting and part 1 for validation. No training line has a word of either.
    """
    lexicon = load_lexicon()
    uses = Counter(word for name in lexicon.by_keys for word in name)
    return {
        spelling: not is_flesh(food)
        for food in lexicon.foods.values()
        for spelling in (food.name, *food.aka)
        if spelling.isalpha()
        and uses[word := keys(spelling)[0]] < _COMMON
        and word not in lexicon.plain
        and xxhash.xxh3_64_intdigest(word.encode()) % _PARTS == part
        and label(spelling) is not None
    }


def label(text: str) -> bool | None:
    """Whether the lexicon finds the line vegetarian; None when it is in any doubt."""
    line = read_line(text)
    found = {finding.breach for finding in breaches(line, flesh())}
    if Breach.CERTAIN in found:
        return False
    return True if line.mentions and line.recognised and not found else None


def training_lines(
    recipes: Sequence[Labelled], per_label: int, seed: int
) -> tuple[list[Example], Counter[str]]:
    """Distinct lines, and a count of what became of the real ones."""
    rng, tally = random.Random(seed), Counter[str]()
    real = _real_lines(recipes, tally)
    rng.shuffle(real)
    taken: Counter[object] = Counter()
    chosen = []
    for example in real:
        line = read_line(example.text)
        food = line.mentions[-1].food.name if line.mentions else example.text
        if not line.recognised or (taken[example.vegetarian] < per_label and taken[food] < _MOST_PER_FOOD):
            taken.update((example.vegetarian, food))
            chosen.append(example)

    hidden = {keys(word)[0] for part in (0, 1) for word in held_out_words(part)}
    labels = {example.text: example for example in (*_lexicon_lines(rng), *chosen)}
    examples = [example for example in labels.values() if hidden.isdisjoint(keys(example.text))]
    tally["trained_vegetarian"] = sum(example.vegetarian for example in examples)
    tally["trained_not_vegetarian"] = len(examples) - tally["trained_vegetarian"]
    return examples, tally


def _real_lines(recipes: Sequence[Labelled], tally: Counter[str]) -> list[Example]:
    votes: dict[str, Counter[bool | None]] = {}
    for item in recipes:
        for text in item.recipe.ingredients:
            votes.setdefault(text, Counter())[item.vegetarian] += 1

    examples: dict[str, Example] = {}
    for text, said in votes.items():
        as_read, *rest = pieces(text)
        if rest or not as_read or as_read in examples:
            continue
        found = label(text)
        if found is False and said[True] > said[False]:
            tally["dropped_as_disputed"] += 1
        elif found is not None:
            examples[as_read] = Example(as_read, found)
        elif said[True] and not said[False] and _is_only_unknown(text):
            tally["labelled_by_publisher"] += 1
            examples[as_read] = Example(as_read, True)
        else:
            tally["dropped_as_doubtful"] += 1
    tally["distinct_real"] = len(examples)
    return list(examples.values())


def _is_only_unknown(text: str) -> bool:
    line = read_line(text)
    return not line.recognised and not breaches(line, flesh())


def _lexicon_lines(rng: random.Random) -> Iterable[Example]:
    """Real recipes name few rare foods, and hardly any substitutes."""
    lexicon = load_lexicon()
    for food in lexicon.foods.values():
        for spelling in (food.name, *food.aka):
            if (found := label(spelling)) is not None and (not found or spelling == food.name):
                yield Example(pieces(rng.choice(_DRESSINGS).format(spelling))[0], found)
    uses = Counter(word for name in lexicon.by_keys for word in name)
    meats = [
        f.name
        for f in lexicon.foods.values()
        if is_flesh(f) and min(uses[w] for w in keys(f.name)) >= _COMMON
    ]
    for _ in range(_SUBSTITUTE_LINES):
        if label(text := rng.choice(_SUBSTITUTES).format(rng.choice(meats))):
            yield Example(pieces(text)[0], True)
