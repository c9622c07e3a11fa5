"""Bans on a name that starts with another food's: "no milk chocolate cake"."""

from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.names import Name
from recipe_search.query.phrases import dish_words
from recipe_search.query.sentence import Sentence
from recipe_search.text.words import key_set, keys

ALLERGENS = key_set("egg nut peanut dairy milk gluten wheat soy soya sesame fish shellfish seafood")


def banned_part(sentence: Sentence, name: Name, before_dish: bool) -> tuple[str, int]:
    """The words of a name that a ban covers, and where they end.

    Where the rest of the name could belong to the dish, the ban is on the first food, which is the safer
    reading, and the other is offered.
    """
    lexicon = load_lexicon()
    ends = [
        e for e in range(name.start + 1, name.end + 1) if sentence.keys[name.start : e] in lexicon.by_keys
    ]
    # "Without halibut steaks" names halibut; the cut goes with it.
    whole = " ".join(sentence.words[name.start : ends[-1]]) if ends else name.food.name
    inner = [end for end in ends if end < name.end]
    if inner and (
        _is_plural(sentence, name, inner[-1]) or (before_dish and _rest_is_wanted(sentence, name, inner[-1]))
    ):
        first = " ".join(sentence.words[name.start : inner[-1]])
        if first == whole or not sentence.offer(f"whole:{whole}", f"Rule out only {whole}"):
            sentence.wanted.update(range(inner[-1], name.end))
            return first, inner[-1]
    return whole, name.end


def listed_apart(sentence: Sentence, words: str) -> list[str]:
    """Two allergens that spell one food, if they stand in a list without commas: "no fish egg sesame"."""
    pair = keys(words)
    places = (at for at in range(len(sentence)) if len(pair) == 2 and sentence.keys[at : at + 2] == pair)
    beside = (key for at in places for key in (*sentence.keys[at - 1 : at], *sentence.keys[at + 2 : at + 3]))
    return words.split() if ALLERGENS.issuperset(pair) and not ALLERGENS.isdisjoint(beside) else [words]


def _is_plural(sentence: Sentence, name: Name, split: int) -> bool:
    """Whether the first food is a plural, and so ends there: "allergic to peanuts chocolate bars"."""
    lexicon, first = load_lexicon(), sentence.words[split - 1]
    return (
        first.endswith("s")
        and first not in " ".join((name.food.name, *name.food.aka)).replace("'", "").split()
        and sentence.keys[split] != "milk"
        and sentence.keys[split : name.end] in lexicon.by_keys
    )


def _rest_is_wanted(sentence: Sentence, name: Name, split: int) -> bool:
    lexicon = load_lexicon()
    first = lexicon.by_keys[sentence.keys[name.start : split]]
    if sentence.keys[name.end - 1] in dish_words() - {"sauce", "dressing", "jam", "chop", "wing"}:
        return not any(map(sentence.says_something, range(name.end, len(sentence)))) or sentence.key_at(
            name.end
        ) not in (",", "or", "and")
    rest = lexicon.by_keys.get(sentence.keys[split : name.end])
    is_made_with = first.name in lexicon.contents(name.food).has - name.food.lineage
    return bool(rest and is_made_with and not rest.vague and sentence.key_at(name.end) in dish_words())
