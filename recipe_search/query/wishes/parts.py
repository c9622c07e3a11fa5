"""Queries for one part or cut of a food: "just egg yolks", "the green tops of beets"."""

from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.query.phrases import listed_keys, query_table
from recipe_search.query.sentence import Sentence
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


def unnamed_parts(sentence: Sentence) -> tuple[str, ...]:
    """Each food that is followed by the word for a part, where the lexicon has no name for the two."""
    words, named = listed_keys("wishes", "parts", "words"), sentence.named()
    return tuple(
        " ".join(sentence.words[name.start : name.end + 1])
        for name in sentence.names()
        if sentence.key_at(name.end) in words and name.end not in named
    )


def is_part(food: Food) -> bool:
    """Whether a food's name is that of another food with the word for a part or cut."""
    name = keys(food.name)
    rest = tuple(
        word for word in name if word != "of" and word not in listed_keys("wishes", "parts", "words")
    )
    return rest != name and rest in load_lexicon().by_keys and food.group != "seasoning"
