"""Queries for one part or cut of a food: "just egg yolks", "the green tops of beets"."""

from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.query.phrases import listed_keys, query_table
from recipe_search.query.sentence import Sentence
from recipe_search.query.understood import Wording
from recipe_search.text.words import key_set, keys

_ALONE = key_set("just only leftover spare extra up left remaining")


def wanted_parts(sentence: Sentence) -> tuple[tuple[Food, ...], bool]:
    """The parts that the free words name, and whether the rest of the food is not to be used."""
    lexicon, words = load_lexicon(), listed_keys("wishes", "parts", "words")
    same = query_table("wishes")["parts"]["same"]
    named = sentence.named()
    parts = [name.food for name in sentence.names() if is_part(name.food)]
    for place in sentence.content():
        word = sentence.keys[place]
        if word in words and (place not in named or named[place].end - named[place].start == 1):
            # The part and its food stand apart: "zest of a lemon", "chicken, just the thighs".
            wholes = (name.food.name for name in sentence.names() if name.start != place)
            found = (lexicon.find(f"{whole} {same.get(word, word)}") for whole in wholes)
            parts += [part for part in found if part and is_part(part)]
    return tuple(dict.fromkeys(parts)), bool(parts) and not _ALONE.isdisjoint(sentence.keys)


def wanted_wordings(sentence: Sentence) -> tuple[Wording, ...]:
    """Each food that stands with the word for a part or a form: "broccoli stalks", "tinned salmon"."""
    parts, forms = (listed_keys("wishes", "parts", kind) for kind in ("words", "forms"))
    named, found = sentence.named(), []
    for name in sentence.names():
        before, last, after = map(sentence.key_at, (name.start - 1, name.end - 1, name.end))
        if before in forms and name.start - 1 not in named:
            found.append(Wording(name.food, _alike(before)))
        if not _alike(after).isdisjoint(parts - forms) and name.end not in named:
            found.append(Wording(name.food, _alike(after)))
        elif len(_alike(last)) > 1 and is_part(name.food):
            whole = load_lexicon().by_keys.get(sentence.keys[name.start : name.end - 1])
            found += [Wording(whole, _alike(last))] if whole else []
    return tuple(dict.fromkeys(found))


def _alike(word: str) -> frozenset[str]:
    groups = map(key_set, query_table("wishes")["parts"]["alike"])
    return next((group for group in groups if word in group), frozenset({word}))


def is_part(food: Food) -> bool:
    """Whether a food's name is that of another food with the word for a part or cut."""
    name = keys(food.name)
    rest = tuple(
        word for word in name if word != "of" and word not in listed_keys("wishes", "parts", "words")
    )
    return rest != name and rest in load_lexicon().by_keys and food.group != "seasoning"
