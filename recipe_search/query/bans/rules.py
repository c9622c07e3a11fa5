"""The bans that a query states in words that the rules know.

A plain ban ("no eggs", "allergic to eggs", "egg free") always holds. Where the wording could as well be
praise or a dish ("not a party without cheese", "no nuts, pasta"), a small chance from the tagger keeps it.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.names import Name
from recipe_search.query.bans.compounds import banned_part
from recipe_search.query.phrases import cues, dish_words, listed_keys, phrases
from recipe_search.query.sentence import Sentence
from recipe_search.text.english import is_english
from recipe_search.text.words import key_set, keys

_JOINS = key_set("or nor and / ,")
_ARTICLES = key_set("a an the any all of added kind type sort other even also")
_ENDS_CLAUSE = key_set("but so because since though what how which and")
_WANTED = key_set("extra lots plenty loads")
_NOT_FREE_OF = key_set("range form")
_DENIES = key_set("not never nobody nothing none dont doesnt wont cant couldnt wouldnt isnt arent didnt")
_SURE_VERBS = key_set(
    "not contain containing include including involve require call for eat touch tolerate with like"
)
_SURE_OF_A_DISH = key_set("need use have has got")
_EXCEPTS = key_set("unless until")
_LESS = re.compile("(.+)(?:less|free)")
_FILLERS_SKIPPED = 5


class _Item(NamedTuple):
    words: str
    start: int
    end: int
    is_food: bool


class StatedBans:
    """Reads a sentence's bans. `could_be_banned` takes the place of a food's first word."""

    def __init__(
        self, sentence: Sentence, could_be_banned: Callable[[int], bool] = lambda place: True
    ) -> None:
        self._sentence, self._could_be_banned = sentence, could_be_banned
        self.avoided: list[str] = []
        """The words that the sentence only leans away from: "not too sweet"."""
        self.banned = self._ending_in_less()
        """The words of each thing that it rules out."""
        idioms = {p for start, end in sentence.find(phrases().harmless) for p in range(start + 1, end)}
        for start in range(len(sentence)):
            if start not in idioms:
                self._read_cue(start)

    def _ending_in_less(self) -> list[str]:
        """The flour of "flourless". The word itself stays in the query, as titles use it."""
        sentence, lacking = self._sentence, []
        for place, word in enumerate(sentence.words):
            found = _LESS.fullmatch(word) if sentence.key_at(place) else None
            if found and (word,) not in phrases().not_exclusions and load_lexicon().find(found[1]):
                sentence.mark([place], "constraint")
                lacking.append(found[1])
        return lacking

    def _read_cue(self, start: int) -> None:
        sentence, listed = self._sentence, phrases()
        firm, soft, suffix = (
            sentence.phrase_end(start, cue) for cue in (listed.excluding, listed.negating, listed.excluded)
        )
        end = max(firm or 0, soft or 0, suffix or 0)
        if not end or (end == suffix and sentence.key_at(end) in _NOT_FREE_OF):
            return
        items = self._list_before(start) if end == suffix else []
        is_sure, reach = (
            (bool(items) and sentence.keys[start] == "free") or not self._is_doubly_negative(start),
            end,
        )
        if not items and end in (firm, soft) and (place := self._after_fillers(end, end == firm)) is not None:
            if place > end and sentence.phrase_end(place - 1, listed.degrees):
                self.avoided.append(sentence.take(place, place + 1))
                sentence.take(start, place)
                return
            items, reach = self._list_after(start, place, end == firm), place
            is_sure = is_sure and bool(items) and self._is_plain(start, items[0], end == firm)
        if items and (is_sure or not items[0].is_food or self._could_be_banned(items[0].start)):
            sentence.take(min(start, items[0].start), max(reach, items[-1].end))
            if end == suffix and (name := self._name_at(end)) and name.start == end:
                # In "yeast free wheat bread" the next food starts the dish, unless a list goes on.
                is_dish = (
                    not dish_words().isdisjoint(sentence.keys[end : name.end + 1])
                    or sentence.keys[start] == "free"
                )
                if is_dish and cues("negative", "allergy").isdisjoint(sentence.keys[name.end :]):
                    sentence.wanted.update(range(name.start, name.end))
            self.banned += [item.words for item in items]

    def _is_doubly_negative(self, cue: int) -> bool:
        """Whether the clause has an earlier denial that nothing explains: "don't skip the wine"."""
        sentence, clause = self._sentence, self._sentence.clause(cue)
        earlier = (
            sentence.key_at(p)
            for p in range(clause.start, cue)
            if not sentence.phrase_end(p + 1, phrases().harmless) or cue - p < 5
        )
        denials = _DENIES | {"no", "why", "who", "what", "refuse"}
        return not (denials.isdisjoint(earlier) and _EXCEPTS.isdisjoint(sentence.keys[cue : clause.stop]))

    def _is_plain(self, cue: int, first: _Item, firm: bool) -> bool:
        """Whether nothing between the cue and the food could turn the sense: "not soggy fish"."""
        sentence = self._sentence
        between = set(sentence.keys[cue + 1 : first.start]) - _ARTICLES
        if firm:
            return sentence.keys[cue] in ("no", "without", "minu") or between.isdisjoint(
                load_lexicon().descriptors
            )
        if "without" in sentence.keys[first.end : first.end + 2]:
            return False  # "It's not baklava without pistachios."
        is_dish = sentence.keys[first.end - 1] in dish_words() and sentence.keys[cue] != "not"
        verbs = (
            _SURE_VERBS | _SURE_OF_A_DISH
            if sentence.key_at(cue - 1) in ("that", "which", "it")
            else _SURE_VERBS
        )
        return between <= verbs and (bool(between) or sentence.keys[cue] == "not") and not is_dish

    def _after_fillers(self, start: int, firm: bool) -> int | None:
        """Where the thing denied begins, as "milk" does in "doesn't call for any milk"."""
        sentence = self._sentence
        for place in range(start, min(start + _FILLERS_SKIPPED + 1, len(sentence))):
            word = sentence.key_at(place)
            if word in _ENDS_CLAUSE or word == "no":
                return None
            if harmless := sentence.phrase_end(place, phrases().harmless):
                # "No baking" and "no roll" are harmless; "no baking soda" and "no rolls" are not.
                name = self._name_at(place)
                if not name or name.start > place or "equipment" in name.food.lineage:
                    return None
                return place if harmless < name.end or sentence.words[place].endswith("s") else None
            if sentence.says_something(place) and not sentence.phrase_end(place, phrases().degrees):
                return place
            if not word.isalpha() and not (firm and word == ":"):
                return None
        return None

    def _name_at(self, start: int) -> Name | None:
        """The food named here, after any descriptors: "raw onion"."""
        sentence = self._sentence
        for name in sentence.names(start)[:1]:
            if all(
                sentence.key_at(place) in load_lexicon().descriptors for place in range(start, name.start)
            ):
                return name
        return None

    def _list_after(self, cue: int, start: int, firm: bool) -> list[_Item]:
        """The things in "nuts, raw onion or any dairy"."""
        sentence = self._sentence
        dish_known = any(place < cue for place in sentence.named()) or not dish_words().isdisjoint(
            sentence.keys[:cue]
        )
        if (first := self._item(start, not dish_known, firm)) is None:
            return []
        items, sure, is_list = [first], 1, ":" in sentence.keys[cue:start]
        while following := self._next_item(items[-1].end, dish_known, is_list):
            item, joins = following
            items[-1:] = *_sharing_head(items[-1], item), item
            # In "allergic to nuts, brownies" the last word is the dish.
            is_last = not any(map(sentence.says_something, range(item.end, len(sentence))))
            is_dish = sentence.keys[item.end - 1] in dish_words()
            if (
                joins != {","}
                or (_often_avoided(item.words) and (is_last or sentence.key_at(item.end) in _JOINS))
                or (item.is_food and (dish_known or not is_dish) and self._could_be_banned(item.start))
                or (not item.is_food and dish_known and self._is_strange(item.start))
            ):
                sure = len(items)
        return items[:sure]

    def _next_item(self, end: int, dish_known: bool, is_list: bool) -> tuple[_Item, set[str]] | None:
        """The list's next item and the words that join it on, unless the sentence turns to something else."""
        sentence, place, listed = self._sentence, end, phrases()
        while sentence.key_at(place) in _JOINS:
            place += 1
        joins = set(sentence.keys[end:place])
        if is_list and sentence.key_at(place) == ";" and (name := self._name_at(place + 1)):
            # After a colon, semicolons may divide the list: "avoid: nuts; pork; eggs".
            is_item = (
                sentence.key_at(name.end) in (";", "") and sentence.keys[name.end - 1] not in dish_words()
            )
            return (item, {";"}) if is_item and (item := self._item(place + 1, False, firm=True)) else None
        while sentence.key_at(place) in _ARTICLES:
            place += 1
        turns = (listed.excluding, listed.negating, listed.quick, listed.pantry)
        if sentence.key_at(place) in _WANTED or any(sentence.phrase_end(place, cue) for cue in turns):
            return None
        item = self._item(place, not dish_known, firm=True) if sentence.says_something(place) else None
        if item is None or sentence.phrase_end(item.end, listed.excluded):
            return None
        if not joins:
            # A list typed without its commas: "cake without eggs milk butter".
            listed_on = _often_avoided(item.words) or (item.is_food and sentence.key_at(item.end) == "or")
            return (item, joins) if dish_known and place == end and listed_on else None
        edible = item.is_food or self._is_strange(place)
        alone = edible and not sentence.says_something(item.end)
        before_dish = item.is_food and "and" in joins and not dish_known
        return (item, joins) if alone or before_dish or joins - {",", "and"} else None

    def _item(self, start: int, before_dish: bool, firm: bool) -> _Item | None:
        """The food, or other word that can be ruled out, which stands here. "Doesn't fall apart" has none."""
        sentence = self._sentence
        if name := self._name_at(start):
            words, end = banned_part(sentence, name, before_dish)
            return None if "equipment" in name.food.lineage else _Item(words, name.start, end, is_food=True)
        after = self._name_at(start + 1)
        end = after.end if after and after.food.vague and after.start == start + 1 else start + 1
        word, following = sentence.keys[start], sentence.key_at(end)
        is_kind = word in dish_words() - {"food", "dish", "meal"} or word in listed_keys(
            "bans", "scope", "kinds"
        )
        is_alone = (
            following in ("", "or", "and", "nor", "please", "in")
            or not following.isalpha()
            or following in dish_words()
        )
        is_named = (firm and is_alone) or (
            is_kind and sentence.keys[start - 1] in ("not", "nothing", "a", "the")
        )
        if sentence.words[start].endswith("ing") and not is_kind and not self._is_strange(start):
            return None
        if word in cues("person", "refusal", "harm", "allergy", "negative") or following == ":":
            return None
        is_item = is_named or (firm and is_kind) or self._is_strange(start)
        return _Item(" ".join(sentence.words[start:end]), start, end, is_food=False) if is_item else None

    def _is_strange(self, place: int) -> bool:
        word = self._sentence.words[place]
        return not (is_english(word) or self._sentence.keys[place] in load_lexicon().plain)

    def _list_before(self, end: int) -> list[_Item]:
        """The things in "egg, soy and nut free"."""
        sentence = self._sentence
        names = {name.end: name for name in sentence.names(0, end)}
        if end not in names:
            if not sentence.says_something(end - 1) or sentence.phrase_end(end - 1, phrases().harmless):
                return []
            is_kind = sentence.keys[end - 1] in listed_keys("bans", "scope", "kinds")
            return (
                [_Item(sentence.words[end - 1], end - 1, end, False)]
                if is_kind or self._is_strange(end - 1)
                else []
            )
        if sentence.keys[end - 1] in dish_words() and sentence.keys[end] in cues("allergy"):
            # In "brownies allergy nuts" the food comes after.
            return []
        if _often_avoided(sentence.words[end - 1]) and (last := sentence.names(end - 1, end)):
            # "Banana nut allergy" is about nuts, but "tree nut allergy" is not about all of them.
            whole = names[end].food
            is_one_name = sentence.keys[names[end].start : end] in load_lexicon().by_keys
            if not is_one_name or (
                last[0].food.name not in whole.lineage and "prepared food" in whole.lineage
            ):
                names[end] = last[0]

        def is_usual(name: Name) -> bool:
            return sentence.keys[name.start : name.end] in phrases().often_avoided

        chosen, listing = [names[end]], False
        while True:
            place = chosen[-1].start
            while sentence.key_at(place - 1) in _JOINS:
                place -= 1
            joins = set(sentence.keys[place : chosen[-1].start])
            listing |= bool(joins - {","})
            name = names.get(place)
            # In "chicken and nut free" the chicken is wanted; in "mushroom and olive free" nothing is.
            if name and is_usual(name):
                is_listed = (joins and listing) or self._could_be_banned(name.start)
            else:
                is_listed = bool(joins and listing) and not (is_usual(chosen[0]) or "," in joins)
            if not (name and is_listed):
                return [
                    _Item(" ".join(sentence.words[n.start : n.end]), n.start, n.end, True)
                    for n in reversed(chosen)
                ]
            chosen.append(name)


def _often_avoided(words: str) -> bool:
    return keys(words) in phrases().often_avoided


def _sharing_head(item: _Item, following: _Item) -> list[_Item]:
    """The red peppers of "red or green peppers". A word that is a food alone stays excluded too."""
    lexicon = load_lexicon()
    words = f"{item.words} {following.words.partition(' ')[2]}"
    whole, part = lexicon.find(words), lexicon.find(item.words)
    if not whole or item.words.endswith("s") or (part and part.name in lexicon.contents(whole).has):
        return [item]
    return [*([item] if part else []), item._replace(words=words, is_food=True)]
