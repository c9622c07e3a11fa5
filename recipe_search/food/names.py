"""Finding the names of foods in a run of words, misspelt ones included."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from recipe_search.food.diets import flesh, is_doubtful, is_flesh, rules_out_flesh
from recipe_search.food.dishes import dishes
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.text.english import is_english
from recipe_search.text.spelling import by_initial, edits_allowed, edits_between, is_easy_slip, near
from recipe_search.text.words import key
from recipe_search.text.words import words as plain_words


@dataclass(slots=True, eq=False)
class Name:
    """A food and the words that name it, as a slice of the run."""

    food: Food
    start: int
    end: int
    free_of: frozenset[str] = frozenset()
    """Families that a qualifier takes out of it."""

    def take_out(self, families: frozenset[str]) -> None:
        """Only a qualifier that rules out all meat clears meat: a pork-free sausage is not vegetarian."""
        lexicon = load_lexicon()
        if is_flesh(self.food) and not rules_out_flesh(families):
            families = frozenset(family for family in families if not is_flesh(lexicon.foods[family]))
            if lexicon.contents(self.food, self.free_of | families).has.isdisjoint(flesh()):
                return
        self.free_of |= families


def find_names(words: Sequence[str], word_keys: tuple[str, ...]) -> list[Name]:
    """The foods that the words name, left to right. The longest and most specific name wins."""
    lexicon = load_lexicon()
    longest = lexicon.longest
    names: list[Name] = []
    taken = 0
    for position, word in enumerate(word_keys):
        if word not in longest or position < taken or not (name := _name_at(words, word_keys, position)):
            continue
        if name.end - position > 1 and (word in lexicon.plain or is_doubtful(name.food)):
            # "Smoked oyster mushrooms" are no smoked oysters, and "lime jelly cubes" no lime jelly, but lime.
            later = _name_at(words, word_keys, name.end - 1)
            if later and later.end > name.end:
                lead = _name_at(words, word_keys[: later.start], position)
                names += [lead] if lead and not is_flesh(lead.food) else []
                name = later
        taken = name.end
        if not (names and _absorbs(names[-1], name, words, word_keys)):
            names.append(name)
    return names


def names_in(text: str) -> Iterator[tuple[Food, tuple[str, ...], str]]:
    """A quick look, blind to marks and typos: each food, its keys, and the key of the word before it."""
    words = plain_words(text)
    word_keys, taken = (*map(key, words), ""), 0
    for start, branch in enumerate(map(_name_tree().get, word_keys)):
        if branch is None or start < taken:
            continue
        food, end, place = branch.food, start + 1, start + 1
        while (branch := branch.onward.get(word_keys[place])) is not None:
            place += 1
            if branch.food:
                food, end = branch.food, place
        if food and (end > start + 1 or not is_a_method_word(words[start])):
            yield food, word_keys[start:end], word_keys[start - 1]
            taken = end


@lru_cache(maxsize=1 << 13)
def is_a_method_word(word: str) -> bool:
    """Whether a step's word is no food, although its plural may be: "sprinkle", "until crisp"."""
    return word in dishes()["method_words"] or (word in load_lexicon().plural_only and not word.endswith("s"))


@dataclass(slots=True)
class _Branch:
    """The food that some words name, if any, and the longer names that start so, by their next word."""

    food: Food | None
    onward: dict[str, "_Branch"]


@cache
def _name_tree() -> dict[str, _Branch]:
    root = _Branch(None, {})
    for name, food in load_lexicon().by_keys.items():
        branch = root
        for word in name:
            branch = branch.onward.setdefault(word, _Branch(None, {}))
        branch.food = food
    return root.onward


def yields(head: Food, source: Food) -> bool:
    """Whether `head` is only a cut or form of `source`, as steak is of tuna."""
    return bool(head.yields_to) and (
        source.name == "vegetable" or not head.yields_to.isdisjoint(source.lineage)
    )


def _absorbs(first: Name, second: Name, words: Sequence[str], word_keys: tuple[str, ...]) -> bool:
    """Make one name of "tuna steak", "fillet of cod" and "ribs celery", but not of "carrots hot dogs"."""
    if not (first.food.yields_to or second.food.yields_to):
        return False
    between = word_keys[first.end : second.start]
    is_stalk = word_keys[first.end - 1] == "rib" and "celery" in second.food.lineage
    is_counted = not between and "meat substitute" in second.food.lineage
    counts = between == ("of",) or is_counted or (is_stalk and load_lexicon().descriptors.issuperset(between))
    is_plural = words[first.end - 1][-1] == "s" and first.food.group == "vegetable"
    is_listed = is_plural and "sausage" in second.food.lineage
    if counts and yields(first.food, second.food):
        first.food = second.food
    elif between or is_listed or not yields(second.food, first.food):
        return False
    first.end = second.end
    return True


def _name_at(words: Sequence[str], word_keys: tuple[str, ...], start: int) -> Name | None:
    food, end, onward = None, start, _name_tree()
    for place in range(start, len(word_keys)):
        if (branch := onward.get(word_keys[place])) is None:
            break
        onward = branch.onward
        if branch.food:
            food, end = branch.food, place + 1
    if food is None:
        return None
    if words[end - 1][-1] in "sS":
        return Name(load_lexicon().by_plural.get(word_keys[start:end], food), start, end)
    is_singular = end == start + 1 and word_keys[start] in load_lexicon().plural_only
    return None if is_singular else Name(food, start, end)


def respelt(words: Sequence[str]) -> tuple[str, ...]:
    """The words' keys, with typos put right."""
    known, word_keys = load_lexicon().known, tuple(map(key, words))
    if known.issuperset(word_keys):
        return word_keys
    mended = list(word_keys)
    for place, word in enumerate(words):
        if word_keys[place] not in known and word.isalpha():
            before, after = mended[max(place - 1, 0) : place], mended[place + 1 : place + 4]
            mended[place] = _mend(word, before, after) or mended[place]
    return tuple(mended)


def _mend(word: str, before: list[str], after: list[str]) -> str | None:
    """Best is a word that completes a longer name. A capitalised word before a food is taken for a brand."""
    by_keys = load_lexicon().by_keys
    guesses = _near(word.lower())
    for guess in guesses:
        if (before and (before[-1], guess) in by_keys) or (after and (guess, after[0]) in by_keys):
            return guess
    if is_english(word):  # "Card" is no chard, but to take "stake" for steak errs on the safe side.
        guesses = tuple(guess for guess in guesses if (guess,) in by_keys and is_flesh(by_keys[guess,]))
    before_food = any((later,) in by_keys for later in after)
    if (before_food and word.istitle()) or not edits_allowed(word) or word.endswith(("ed", "ing")):
        return None
    likely = (guess for guess in guesses if _is_likely(key(word), guess))
    return next((guess for guess in likely if not before_food or guess in _common_words()), None)


def _is_likely(word: str, guess: str) -> bool:
    """A rare name is likelier to be a near miss by chance, so it takes more letters to believe in it."""
    edits = edits_between(word, guess)
    if guess not in _common_words():
        return len(word) >= (6 if edits == 1 else 9)
    # One changed letter turns most four-letter words into another; a dropped or swapped one does not.
    is_slip = len(word) > 4 or is_easy_slip(word, guess)
    return is_slip and edits <= max(edits_allowed(word), 1)


@cache
def _common_words() -> frozenset[str]:
    """The words that recur in the names of foods."""
    uses = Counter(word for name in load_lexicon().by_keys for word in name)
    return frozenset(word for word, count in uses.items() if count > 1)


@cache
def _food_words_by_initial() -> dict[str, list[str]]:
    return by_initial(load_lexicon().food_words)


@lru_cache(maxsize=1 << 16)
def _near(word: str) -> tuple[str, ...]:
    """The keys of the food words that this lower-case word may be a misspelling of, the likeliest first."""
    candidates = _food_words_by_initial().get(word[0], []) if 2 < len(word) < 30 else []
    found = []
    for form in {word, word.removesuffix("s")}:
        for spelling, edits in near(form, candidates, max(edits_allowed(form), 1), limit=5):
            guess, place = key(spelling), candidates.index(spelling)
            found.append((guess not in _common_words(), edits, len(spelling) <= len(form), place, guess))
    return tuple(dict.fromkeys(guess for *_, guess in sorted(found)))
