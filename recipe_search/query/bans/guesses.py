"""The bans that no rule explains: foods that the tagger takes for banned, or that a warning stands near."""

from recipe_search.food.lexicon import load_lexicon
from recipe_search.query.bans.compounds import ALLERGENS, banned_part
from recipe_search.query.bans.tagger import BANNED, DISH, NEITHER, SELDOM_WANTED, Floats, load_tagger, reading
from recipe_search.query.phrases import cues, phrases
from recipe_search.query.sentence import Sentence
from recipe_search.text.words import key_set

# The chance of a ban above which a food is ruled out.
USUALLY = 0.4
_DISH_OR_STRANGE = _LIKED = 0.8
NEAR_A_WARNING = 0.15
_SELDOM_WANTED = 0.1
BEFORE_A_COMPLAINT = 0.05
_TERSE, _TERSE_WITHOUT_A_WARNING = 4, 0.7
_NEITHER = 0.9
_NEAR, _BESIDE = 4, 2
_ANY_OTHER = key_set("all any other also everything anything")
_WITHOUT_IT = (("without", "it"), ("without", "them"))
_JOINS = key_set(", and or with free range")
_DENIES = key_set("no not nobody none never without isnt arent dont doesnt")


def warning_words() -> frozenset[str]:
    """The keys of the negative and medical words."""
    return cues("negative", "allergy", "harm", "refusal")


class Guesses:
    """What the tagger makes of a sentence. Make it before the rules take the foods that they ban."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self._chances: Floats | None = None
        self._foods: list[int] = []
        named, descriptors = sentence.named(), load_lexicon().descriptors
        self._warnings = [
            place
            for place, key in enumerate(sentence.keys)
            if sentence.key_at(place) in warning_words()
            and place not in named
            and sentence.key_at(place + 1) not in ("range", "form")
        ]
        if self._warnings or any(
            place not in named
            and key not in descriptors
            and key not in _JOINS
            and place not in sentence.taken
            for place, key in enumerate(sentence.keys)
        ):
            tagger, read = load_tagger(), reading(sentence)
            self._tokens = read.tokens
            self._foods = [
                place
                for place, token in enumerate(read.tokens)
                if token.startswith("<") or tagger.is_strange(token, read.flags[place])
            ]
            self._chances = tagger.tag(read) if self._foods else None

    @property
    def speaks_of_allergy(self) -> bool:
        """Whether the sentence has a word such as "allergic" that it does not deny."""
        keys = self._sentence.keys
        return any(
            keys[place] in cues("allergy") and _DENIES.isdisjoint(keys[max(0, place - 2) : place])
            for place in self._warnings
        )

    def could_be_banned(self, place: int) -> bool:
        """Whether the tagger leaves room for a ban on the food at this place."""
        return self._chances is None or bool(self._chances[place, BANNED] > NEAR_A_WARNING)

    def take_bans(self, *, food_banned: bool, none_so_far: bool) -> list[str]:
        """The words of each further food to rule out. An unexplained allergy or harm takes the likeliest."""
        if self._chances is None:
            return []
        sentence, chances = self._sentence, self._chances[:, BANNED]
        explained = (
            sentence.wanted | {start for start, _ in sentence.find(phrases().unchecked)} | self._in_pantry()
        )
        free = [place for place in self._foods if sentence.key_at(place) and place not in explained]
        places = [place for place in free if chances[place] > self._threshold(place, food_banned)]
        places = [place for place in places if not self._starts_the_dish(place, places)]
        for place in free:
            if place not in places and self._ends_a_list(place, places):
                places.append(place)
        complains = any(sentence.key_at(at) in cues("harm") for at in self._warnings)
        # In "the leeks went off, so soup without" the food is elsewhere too.
        is_sure = (
            (self.speaks_of_allergy and not self._only_the_allergist())
            or sentence.key_at(len(sentence) - 1) == "without"
            or sentence.keys[-2:] in _WITHOUT_IT
        )
        only_a_dish = all(self._tokens[place] == DISH for place in places)
        if none_so_far and only_a_dish and (is_sure or complains or places):
            ingredients = (
                place for place in free if self._tokens[place] != DISH and place in sentence.named()
            )
            likeliest = sorted(ingredients, key=lambda place: -chances[place])[:1]
            places = [
                place for place in likeliest if is_sure or chances[place] > BEFORE_A_COMPLAINT
            ] or places
        bans = []
        for place in places:
            if sentence.key_at(place):
                start, end, words = self._span(place, places)
                if not sentence.offer(f"exclude:{words}", f"Search for {words} instead"):
                    sentence.take(start, end)
                    self._take_warnings(start)
                    bans.append(words)
        return bans

    def take_asides(self) -> None:
        """Leave out foods that are only talked about ("we had pizza yesterday"), if another is wanted."""
        if self._chances is None:
            return
        sentence, chances = self._sentence, self._chances[:, NEITHER]
        free = [
            place for place in self._foods if sentence.key_at(place) and self._tokens[place].startswith("<")
        ]
        asides = [place for place in free if chances[place] > _NEITHER]
        for place in asides if len(asides) < len(free) else ():
            sentence.take(place, place + 1, "ignored")

    def _only_the_allergist(self) -> bool:
        """An allergist may as well prescribe a food as forbid it."""
        return {self._sentence.keys[at] for at in self._warnings} == {"allergist"}

    def _in_pantry(self) -> set[int]:
        """The places that "I've got leeks" and the like explain, where no warning casts doubt on them."""
        sentence = self._sentence
        starts = [start for start, end in sentence.find(phrases().pantry) if end in sentence.named()]
        if not starts or self.speaks_of_allergy or any(map(sentence.key_at, self._warnings)):
            return set()
        return set(sentence.clause(starts[0]) if self._warnings else range(len(sentence)))

    def _ends_a_list(self, place: int, banned: list[int]) -> bool:
        """Whether a usual allergen is joined to a banned food, or follows two: "no soy egg corn"."""
        sentence, join = self._sentence, place - 1
        while join > 0 and sentence.keys[join] in _ANY_OTHER:
            join -= 1
        if join == place - 1 and sentence.keys[place : place + 1] not in phrases().often_avoided:
            return False
        out = {at for at in self._foods if at in banned or at in sentence.taken}
        if {place - 2, place - 1} <= out:
            return sentence.keys[place - 2 : place] not in load_lexicon().by_keys or place - 3 in out
        joins = ("and", "or") if join == place - 1 else ("and", "or", ",")
        return join - 1 in out and sentence.keys[join] in joins and place + 1 not in self._foods

    def _starts_the_dish(self, place: int, banned: list[int]) -> bool:
        """Whether a singular follows a banned plural and so ends a list: "no mushrooms chicken pie"."""
        sentence, start = self._sentence, place
        while start - 1 in banned and not sentence.words[start - 1].endswith("s"):
            start -= 1
        is_after_plural = start - 1 in self._foods and sentence.words[start - 1].endswith("s")
        goes_on = start + 1 in self._foods and DISH not in self._tokens[:start]
        is_listed = (
            sentence.words[start].endswith("s") or sentence.keys[start : start + 1] in phrases().often_avoided
        )
        return is_after_plural and goes_on and not is_listed

    def _threshold(self, place: int, food_banned: bool) -> float:
        """The chance above which this food is ruled out. The usual allergens need less."""
        usual = self._by_wording(place, food_banned)
        if place - 1 in self._foods or place + 1 in self._foods or usual == _LIKED:
            return usual
        if self._sentence.keys[place] in ALLERGENS and self.speaks_of_allergy:
            return min(usual, BEFORE_A_COMPLAINT)
        return min(usual, _SELDOM_WANTED) if self._tokens[place] == SELDOM_WANTED else usual

    def _by_wording(self, place: int, food_banned: bool) -> float:
        if self._tokens[place] == DISH or not self._tokens[place].startswith("<"):
            return _DISH_OR_STRANGE
        unexplained = [at for at in self._warnings if self._sentence.key_at(at)]
        if not (unexplained or food_banned):
            return USUALLY if len(self._sentence) > _TERSE else _TERSE_WITHOUT_A_WARNING
        before, earlier = (self._sentence.key_at(at) if at >= 0 else "" for at in (place - 1, place - 2))
        if before in cues("liking") and cues("negative").isdisjoint(self._sentence.keys[:place]):
            return _LIKED
        if before in cues("refusal") and earlier not in cues("negative"):
            return 0 if self._tokens[place] == SELDOM_WANTED else BEFORE_A_COMPLAINT
        beside = (self._sentence.keys[at] for at in unexplained if 0 < at - place <= _BESIDE)
        if not cues("allergy", "harm", "refusal").isdisjoint(beside):
            return BEFORE_A_COMPLAINT
        is_near = any(abs(at - place) <= _NEAR for at in unexplained)
        # The dish often comes first: "beef and broccoli, allergic to soy".
        follows_an_allergy = self.speaks_of_allergy and place > min(self._warnings)
        return NEAR_A_WARNING if is_near or follows_an_allergy else USUALLY

    def _span(self, place: int, banned: list[int]) -> tuple[int, int, str]:
        """The food whose name has a banned word. Of "peanut butter cookies" only the first may be banned."""
        sentence = self._sentence
        name = sentence.named().get(place)
        if name is None:
            return place, place + 1, sentence.words[place]
        end = next((at for at in range(place, name.end) if at not in banned), name.end)
        part = next(iter(sentence.names(place, end)), None)
        if (part and part.food.name in load_lexicon().contents(name.food).has - name.food.lineage) or (
            part and (place > name.start) != (end < name.end) and part.food.name not in name.food.lineage
        ):
            name = part
        words, end = banned_part(
            sentence,
            name,
            before_dish=self._tokens[name.end - 1] == DISH and DISH not in self._tokens[: name.start],
        )
        return name.start, end, words

    def _take_warnings(self, place: int) -> None:
        """The words that led to a ban are no part of the dish, unless they start "no-bake" or the like."""
        sentence = self._sentence
        for at in self._warnings:
            if abs(at - place) <= 2 * _NEAR and not sentence.phrase_end(at + 1, phrases().harmless):
                sentence.take(at, at + 1)
