"""Finding every food in a sentence, each with the words that belong to it: "200 g smoked bacon or tofu"."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from recipe_search.food.diets import qualifiers
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.lines.line import Line, Mention
from recipe_search.food.lines.read import read_line
from recipe_search.food.names import Name, find_names, is_a_method_word, respelt
from recipe_search.text.english import is_english
from recipe_search.text.markers import NEGATION
from recipe_search.text.numbers import NUMBER, NUMBER_WORDS
from recipe_search.text.words import TOKEN, fold, key, key_set, tokens

Wanted = Callable[[Food, tuple[str, ...]], bool]
"""Whether a food, written with these keys, matters to the caller."""

_SUFFIXES = key_set(
    "free style flavour flavoured flavor flavored substitute alternative replacement replacer"
)
_COUNTS = key_set("a an few half some") | frozenset(map(key, NUMBER_WORDS))
_EITHER = ("or", "/")
_JOINED = re.compile(r"[ \"“”'‘’*_-]*")
_COUNTED = re.compile(r"[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞.,/⁄ x×–-]*+\.? ?$")
_SIZE = re.compile(r"\([\d.][^()]{0,20}\)$")
_AMOUNT = re.compile(rf"(?:{NUMBER})(?![a-z]{{3}})")
_OFFERS = re.compile(r"(?:choice of|choose|pick(?: of)?|either|option of)\b[^.;]{0,20}$", re.IGNORECASE)
_ABOUT_PEOPLE = re.compile(r"\b(?:is (?:this|it|that)|i['’]?m|i am|s?he['’]?s|went|gone|for|being) $", re.I)
_ITS_KIND = re.compile(r",? (?:the |but )?[\w -]{3,16} (?:ones?|kind|type|version|sort)\b")
_OFFER_REACH = 30
_LONGEST_BRACKET = 14
_LONGEST_QUALIFIER = 3


class Phrase(NamedTuple):
    """A stretch of a sentence that could stand as an ingredient line."""

    start: int
    end: int
    named_at: int
    """Where its first name begins. All three count characters."""
    mentions: tuple[Mention, ...]
    """These count the sentence's words, and those that the phrase itself sets aside are among them.
    A phrase with no wanted name is not read, and has none."""
    measured: bool


def find_phrases(sentence: str, wanted: Wanted | None = None) -> list[Phrase]:
    """The sentence's phrases, up to the last wanted. A qualifier or an "or" acts within its own phrase alone.

    Typos are put right only where every food is wanted, since a method is full of words near a food's name.
    """
    text = _Sentence(sentence, mend=wanted is None)
    places = [n.start for n in text.names if not wanted or wanted(n.food, text.keys[n.start : n.end])]
    phrases: list[Phrase] = []
    taken = 0
    for name in text.names:
        if places and taken <= name.start <= places[-1]:
            start, taken = text.opening(name, taken), text.ending(name)
            is_wanted = any(name.start <= place < taken for place in places)
            phrases.append(text.phrase(start, taken, name, is_wanted))
    return phrases


class _Sentence:
    def __init__(self, text: str, mend: bool) -> None:
        self.text, self.tokens = text, tokens(text)
        words = [token[0] for token in self.tokens]
        self.keys = tuple(map(key, words))
        if mend:
            pairs = zip(words, self.keys, respelt(words), strict=True)
            self.keys = tuple(plain if is_english(word) else mended for word, plain, mended in pairs)
        self._qualifying = self._qualifier_places()
        names = filter(self._is_unbroken, find_names(words, self.keys))
        self.names = [name for name in names if not self._only_qualifies(name)]
        if not mend:
            self.names = [
                n for n in self.names if n.end > n.start + 1 or not is_a_method_word(fold(words[n.start]))
            ]
        self._name_at = {name.start: name for name in self.names}
        self._either = _EITHER if text.count(" / ") < 2 else ("or",)

    def opening(self, name: Name, taken: int) -> int:
        """The first word of the name's phrase: back over its description, to its amount."""
        start = name.start
        while start > taken and (_JOINED.fullmatch(self._gap(start).removeprefix("."))):
            word = self.keys[start - 1]
            if word == ")" and (size := _SIZE.search(self.text, 0, self.tokens[start - 1].end())):
                start = max(taken, start - len(TOKEN.findall(size[0])))
            elif self._describes(start - 1) or self._joins(start - 1):
                start -= 1
            else:
                break
            if word in _COUNTS and not self._is_measure(start - 1):
                break
        return start

    def ending(self, name: Name) -> int:
        """The word after the phrase: on over names that touch it, its alternatives and a short bracket."""
        end = name.end
        while end < len(self.keys):
            word, touches = self.keys[end], _JOINED.fullmatch(self._gap(end)) is not None
            if touches and end in self._name_at:
                end = self._name_at[end].end
            elif touches and word in _SUFFIXES:
                end = self._next_name(end + 1) or end + 1
            elif (word in self._either or (word == "," and self._is_offered(name))) and (
                other := self._next_name(end + 1)
            ):
                end = other
            elif word == "(" and ")" in (inside := self.keys[end : end + _LONGEST_BRACKET]):
                end += inside.index(")") + 1
            else:
                break
        if kind := _ITS_KIND.match(self.text, self.tokens[end - 1].end()):
            words = range(end, end + len(TOKEN.findall(kind[0])))
            end = words.stop if self._qualifying.intersection(words) else end
        return min(end, len(self.keys))

    def phrase(self, start: int, end: int, name: Name, is_wanted: bool) -> Phrase:
        begin, stop = self.tokens[start].start(), self.tokens[end - 1].end()
        count = _COUNTED.search(self._gap(start))
        begin -= len(count[0]) if count else 0
        lead = self.keys[start : name.start]
        has_measure = len(lead) > 1 and lead[0] in _COUNTS and not load_lexicon().measures.isdisjoint(lead)
        measured = bool(count or has_measure or (lead and _AMOUNT.fullmatch(fold(self.tokens[start][0]))))
        mentions = self._mentions(read_line(self.text[begin:stop]), start, end, name) if is_wanted else ()
        return Phrase(begin, stop, self.tokens[name.start].start(), mentions, measured)

    def _mentions(self, line: Line, start: int, end: int, name: Name) -> tuple[Mention, ...]:
        """The mentions of a phrase that was read as a line, in the sentence's count of words."""
        found = (*line.mentions, *line.set_aside)
        if not found and self.keys[end - 1] != "free":
            return (Mention(name.food, name.start, name.end),)
        if len(line.mentions) > 1 and self._is_offered(name):
            found = tuple(m._replace(choice=1) for m in found)
        return tuple(
            m._replace(start=m.start + start, end=m.end + start, choice=m.choice and m.choice + start)
            for m in sorted(found, key=lambda m: m.start)
        )

    def _is_offered(self, name: Name) -> bool:
        """Whether words such as "your choice of" lead up to it."""
        at = self.tokens[name.start].start()
        return _OFFERS.search(self.text, max(0, at - _OFFER_REACH), at) is not None

    def _gap(self, place: int) -> str:
        """What stands between a word and the one before it: spaces, numbers, emoji."""
        return self.text[self.tokens[place - 1].end() if place else 0 : self.tokens[place].start()]

    def _only_qualifies(self, name: Name) -> bool:
        """As the names in "non-dairy" and "plant-based" do. A brand such as Quorn is a food as well."""
        return (
            self._qualifying.issuperset(range(name.start, name.end))
            and "meat substitute" not in name.food.lineage
        )

    def _is_unbroken(self, name: Name) -> bool:
        """ "Beef 2 tomatoes" holds no beef tomatoes, so such a name is cut back to its first word."""
        if any(re.search(r"[\d?!#|]", self._gap(place)) for place in range(name.start + 1, name.end)):
            name.food = load_lexicon().by_keys.get(self.keys[name.start : name.start + 1], name.food)
        return "equipment" not in name.food.lineage

    def _next_name(self, place: int) -> int:
        """The end of the name that follows, with nothing but its description between; or 0."""
        while place < len(self.keys) and place not in self._name_at:
            if not (self._describes(place) or self.keys[place] in ("of", "or", "the")):
                return 0
            place += 1
        return self._name_at[place].end if place in self._name_at else 0

    def _joins(self, place: int) -> bool:
        """The small word of "a cup of milk", "skinless, boneless chicken" and "vegan or pork mince"."""
        word, descriptors = self.keys[place], load_lexicon().descriptors
        if word == "," and place:
            return self.keys[place - 1].endswith("less") and self.keys[place + 1] in descriptors
        return (
            self._is_measure(place - 1) if word == "of" else word in _EITHER and place - 1 in self._qualifying
        )

    def _is_measure(self, place: int) -> bool:
        return place >= 0 and self.keys[place] in load_lexicon().measures

    def _describes(self, place: int) -> bool:
        word, lexicon = self.keys[place], load_lexicon()
        if place in self._qualifying:
            return True
        is_listed = word in lexicon.descriptors or word in lexicon.measures or word in lexicon.brands
        return (is_listed or word in _COUNTS) and word not in NEGATION

    def _qualifier_places(self) -> set[int]:
        """Not so in "#vegan", "is this vegan" or "I'm vegan"."""
        places: set[int] = set()
        first_words = _first_words()
        for start in [at for at, word in enumerate(self.keys) if word in first_words]:
            at = self.tokens[start].start()
            for end in range(start + 1, min(start + _LONGEST_QUALIFIER, len(self.keys)) + 1):
                is_label = not (self._gap(start).endswith("#") or _ABOUT_PEOPLE.search(self.text, 0, at))
                if self.keys[start:end] in qualifiers() and is_label and self.keys[start] != "no":
                    places.update(range(start, end))
        return places


@cache
def _first_words() -> frozenset[str]:
    return frozenset(words[0] for words in qualifiers())
