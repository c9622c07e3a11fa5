"""Giving each food in a sentence its role, by the cues of `assets/language/roles.toml`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from recipe_search.food.diets import food_list, is_flesh
from recipe_search.food.dishes import dishes
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.line import Line, Mention, Role
from recipe_search.food.sentences.phrases import Phrase, Wanted, find_phrases
from recipe_search.food.sentences.split import ADDING_VERBS, CREAMING
from recipe_search.text.vocabulary import vocabulary
from recipe_search.text.words import fold, key, keys

_OPTIONAL = "optional"
_REASONS = (
    "ingredient",
    "traces",
    "other_sense",
    "negated",
    "likeness",
    _OPTIONAL,
    "serving",
    "outside",
    "unsure",
)
_LOOSE = ("serving", "likeness")
_WITHOUT_AN_AMOUNT = ("other_sense", "likeness", "outside", "unsure")
_LINKS = re.compile(
    r"[ ,/]*(?:(?:and|or|nor|&|\+|even|with|a|an|the|some|any|your|of|other|just|roast|perhaps|maybe)"
    r"\b ?|[&+] ?)*"
)
_DENIED_TOO = re.compile(r"[ ,]*(?:or|nor|/)(?: (?:a|an|the|any|even))? ?")
_ENDS_IN_OR = re.compile(r"[\w ,]{0,50} (?:or|nor) ")
_VERB = re.compile(r" (?:in|the|it|them|everything|some|an?|all|any|your|until|finely|up|\d+)\b")
_PLACE = re.compile(r"\b(?:in|from|to|of|around|across|visiting|visited) $")
_NEW_CLAUSE = re.compile(r"\b(?:while|until|when|once|below|above|before|after|because|if)\b")
_IF_WANTED = re.compile(r"^[\w ]{1,30}? (?:if you|for (?:an? )?veg|to (?:make|keep) it)")
_MINUS = re.compile(r"\b(?:minus|without|hold) the $")
_UNSEEN = str.maketrans("", "", "'’\"“”*_")
_PAUSES = re.compile(r" [-–—] |[^\w\s,.;:?!()/&+£$€%-]+")
_SPACES = re.compile(r"[\s-]+")
_NOT_PLAIN = re.compile("[^a-z0-9 ,.;:?!()/]")
_CUE_WORDS = 12
_SEEN = 110
_COMMAND_REACH = 14


class Named(NamedTuple):
    """A mention in a sentence, and the signs that it goes into the dish."""

    mention: Mention
    phrase: Phrase
    before: str
    """The words that lead up to its phrase, as the cues see them."""
    reason: str
    """The table of `roles.toml` whose cue stands before it, or ""."""

    @property
    def commanded(self) -> bool:
        """Whether a verb such as "add" is near before it, in its own clause."""
        words = _NEW_CLAUSE.split(self.before)[-1].replace(",", " ").split()
        return not ADDING_VERBS.isdisjoint(map(key, words[-_COMMAND_REACH:]))


def read_sentence(sentence: str, wanted: Wanted | None = None) -> list[Named]:
    """Every food that the sentence names, or those wanted, with the role that its own words give it."""
    phrases = find_phrases(sentence, wanted)

    reasons: dict[int, str] = {}
    found: list[Named] = []
    for at, phrase in enumerate(phrases):
        if not phrase.mentions:
            continue
        reason, before = _reason_of(sentence, phrases, at, reasons), _lead(sentence, phrase.start)
        mentions = list(_with_reason(phrase, reason))
        if reason in ("", "ingredient") and (later := _reason_after(sentence, phrase)):
            mentions[-1:] = _with_reason(phrase._replace(mentions=(mentions[-1],)), later)
            mentions = [m._replace(optional=True) if later == _OPTIONAL and m.choice else m for m in mentions]
        found += (Named(_by_its_look(m, sentence, phrase), phrase, before, reason) for m in mentions)
    return [_without_its_own(named, found) for named in found]


def _reason_of(sentence: str, phrases: list[Phrase], at: int, known: dict[int, str]) -> str:
    """A phrase's own reason, or else one that carries on from the phrase before."""
    if at not in known:
        phrase = phrases[at]
        known[at] = _reason_before(sentence, phrase)
        if not (known[at] or phrase.measured) and at:
            between = plain(sentence[phrases[at - 1].end : phrase.start])
            carried = _reason_of(sentence, phrases, at - 1, known) if _LINKS.fullmatch(between) else ""
            known[at] = carried if _carries_on(carried, between, sentence, phrase) else ""
    return known[at]


def _without_its_own(named: Named, found: list[Named]) -> Named:
    """In "oxtail stew, minus the oxtail", the first is only the dish's name."""
    mention = named.mention
    if not mention.in_dish or named.phrase.measured or not is_flesh(mention.food):
        return named
    later = (
        other for other in found if other.mention.start > mention.start and other.mention.food is mention.food
    )
    is_taken_out = any(other.mention.role is Role.NEGATED and _MINUS.search(other.before) for other in later)
    return named._replace(mention=mention._replace(role=Role.DISH_NAME)) if is_taken_out else named


def plain(text: str) -> str:
    """The text as cues see it. An emoji or a dash parts clauses as a comma does."""
    text = fold(text)
    if "  " not in text and not _NOT_PLAIN.search(text):
        return text
    return _SPACES.sub(" ", _PAUSES.sub(" , ", text.translate(_UNSEEN)))


@cache
def sign_pattern(name: str) -> re.Pattern[str]:
    """One of the `signs` of `roles.toml`."""
    return re.compile(vocabulary("roles")["signs"][name])


def _lead(sentence: str, end: int) -> str:
    return plain(sentence[max(0, end - _SEEN) : end])


@cache
def _cue(reason: str, side: str) -> re.Pattern[str]:
    """A `before` cue is matched against the lead, a null character, and the text ahead."""
    roles = vocabulary("roles")
    if side == "doubted_by":
        return re.compile(roles[reason][side])
    if side not in roles[reason]:
        return re.compile(r"\A(?!)")
    cues = "|".join(roles[reason][side])
    if side != "before":
        return re.compile(rf"\b(?:{cues})" if side == "onward" else f"(?:{cues})")
    fillers, turns = ("|".join(roles[name].split()) for name in ("fillers", "turns"))
    others = rf"(?: (?!(?:{turns})\b)[a-z]+){{0,2}}" if reason in _LOOSE else ""
    return re.compile(rf"(?:[^\0]*? )??(?:{cues})(?: (?:{fillers})\b){{0,3}}{others} ?(?= ?\0)")


def _reason_before(sentence: str, phrase: Phrase) -> str:
    """A cue may end at the phrase or, where its last word passes for a description, at the name."""
    before, ahead = (
        plain(sentence[: phrase.start]),
        plain(sentence[phrase.start : phrase.end + _SEEN]).strip(),
    )
    leads = {_lead(sentence, end).rstrip().replace("(", "( ") for end in (phrase.start, phrase.named_at)}
    texts = [f"{' '.join(lead.split()[-_CUE_WORDS:])} \0{ahead}" for lead in leads]
    for reason in _REASONS:
        if phrase.measured and reason in _WITHOUT_AN_AMOUNT:
            continue
        if (cue := _cue(reason, "onward").search(before)) and _still_holds(before[cue.end() :]):
            return reason
        if any(map(_cue(reason, "before").match, texts)):
            is_general = any(m.food.name in dishes()["asked_about"] for m in phrase.mentions[:1])
            if (
                reason == "negated"
                and not is_general
                and (_cue(reason, "doubted_by").search(before) or _IF_WANTED.search(ahead))
            ):
                return "unsure"
            return "outside" if reason == "unsure" and is_general else reason
    return ""


def _still_holds(since: str) -> bool:
    """A cue for the rest of a sentence ends with its bracket, or at a fresh command."""
    return since.count(")") <= since.count("(") and not re.search(r"\b(?:add|stir|fry|ingredients)\b", since)


def _reason_after(sentence: str, phrase: Phrase) -> str:
    text = plain(sentence[phrase.named_at : phrase.end]).strip() + " "
    rest = text + plain(sentence[phrase.end : phrase.end + _SEEN]).lstrip()
    for reason in _REASONS:
        if _cue(reason, "after").match(rest, len(text)):
            return "" if phrase.measured and reason in _WITHOUT_AN_AMOUNT else reason
    return ""


def _carries_on(reason: str, between: str, sentence: str, phrase: Phrase) -> bool:
    """ "No meat, fish or eggs" denies all three, but "no eggs, bacon and cheese" only the first."""
    if reason in ("", "ingredient", "other_sense"):
        return False
    if reason in ("negated", "likeness"):
        ahead = plain(sentence[phrase.start : phrase.end + _SEEN])
        closes = _ENDS_IN_OR.match(ahead) or "free from" in plain(sentence[: phrase.start])
        return bool(_DENIED_TOO.fullmatch(between) or (between.strip() == "," and closes))
    return True


def _with_reason(phrase: Phrase, reason: str) -> Iterator[Mention]:
    for mention in phrase.mentions:
        is_spared = reason in ("negated", "other_sense") and not _is_one_food(phrase.mentions[0], mention)
        if reason in ("", "ingredient") or not mention.in_dish or is_spared:
            yield mention
        elif reason == "negated" and mention.free_of:
            yield mention._replace(role=Role.UNSURE, free_of=frozenset())  # "Not fake beef"
        elif reason == _OPTIONAL or (reason == "serving" and phrase.measured):
            yield mention._replace(optional=True)
        else:
            yield mention._replace(role=Role[reason.upper()])


def _is_one_food(first: Mention, other: Mention) -> bool:
    """A denial reaches all of "bacon lardons" and "meat or fish", but not of "not water chicken broth"."""
    if other is first or (other.choice and other.choice == first.choice):
        return True
    is_a_form = other.food.vague or (is_flesh(first.food) and is_flesh(other.food))
    return other.start == first.end and is_a_form


def _by_its_look(mention: Mention, sentence: str, phrase: Phrase) -> Mention:
    """A hashtag, scare quotes, a verb ("mince the garlic") or a country."""
    if not mention.in_dish:
        return mention
    start, end = Line(sentence).span(mention)
    word, before, after = sentence[start:end], sentence[:start], sentence[end:]
    if before.endswith(("#", "@")):
        return mention._replace(role=Role.OUTSIDE)
    if CREAMING.match(sentence, start):
        return mention._replace(role=Role.OTHER_SENSE)
    if phrase.measured or not is_flesh(mention.food):
        return mention
    if after.startswith(tuple("\"”'’")) and re.search(r"(?:^|\s)[\"“'‘][\w ]{1,20}$", before + word):
        return mention._replace(role=Role.IMITATION)
    is_place = word == "Turkey" and (
        _PLACE.search(before) or re.search("[\U0001f1e6-\U0001f1ff]", after[:40])
    )
    is_idiom = (
        keys(before)[-1:] == ("cold",) and re.search(r"quit|went|go|gave|stop", before) and word == "turkey"
    )
    if is_place or is_idiom or _is_ordinary_word(word.lower(), before, after):
        return mention._replace(role=Role.OTHER_SENSE)
    return mention


def _is_ordinary_word(word: str, before: str, after: str) -> bool:
    last = "".join(keys(before)[-1:])
    if word in food_list("ordinary_words", "verbs"):
        is_noun = last in ("the", "of", "some") or last in ADDING_VERBS or last in load_lexicon().descriptors
        is_verb = last in ("", "or", "then") or last.endswith("li") or after.startswith(" and mash")
        takes_a_food = "".join(keys(after)[:1]) in load_lexicon().longest and last in (",", "and")
        return not is_noun and (is_verb or takes_a_food or _VERB.match(after) is not None)
    if word in food_list("ordinary_words", "others"):
        return last not in ("the", "in", "of", "with", ",", "and", "some") and last not in ADDING_VERBS
    return word.endswith(("'s", "’s"))
