"""Equipment that a query asks for or rules out."""

from functools import cache

from recipe_search.analysis.equipment import equipment_table
from recipe_search.query.phrases import Phrase, cues, listed_keys, phrase_set, phrases, query_table
from recipe_search.query.sentence import Sentence
from recipe_search.text.vocabulary import vocabulary
from recipe_search.text.words import key_set, keys

_DENIALS_TOO = key_set("broken broke dead busted rather hate")
_JOINS = key_set("or nor and /")
_ONLY = key_set("only just")
_HEAT = ("oven", "stove")
_IN_TITLES = key_set("bake cook churn")
_DENIES_A_METHOD = key_set("no not without dont doesnt isnt nothing zero avoid hate skip")
_REACH = 3


def take_equipment(sentence: Sentence) -> tuple[list[str], list[str]]:
    """The equipment wanted and that ruled out. What is wanted stays in the subject too, as titles name it."""
    wanted: list[str] = []
    ruled_out: list[str] = []
    end = last_ban = -1
    for start, stop in list(sentence.find(_said())):
        if start < end or sentence.phrase_end(start, _misleading()):
            continue
        end, (name, is_verb) = stop, _names()[sentence.keys[start:stop]]
        food = sentence.named().get(start)
        if food and food.end > end and "equipment" not in food.food.lineage:
            continue
        denial = _denial_before(sentence, start, last_ban, is_verb)
        after = None if is_verb else _denial_after(sentence, end)
        if (
            name == "cooking"
            and denial is not None
            and (start - denial > 2 or sentence.keys[denial] not in ("no", "without", "zero"))
        ):
            continue
        if denial is not None or after:
            ruled_out.append(name)
            first, last_ban = start if denial is None else denial, after or end
            if (
                sentence.words[first:end] == ["no", sentence.words[start]]
                and sentence.keys[start] in _IN_TITLES
            ):
                sentence.mark(range(first, end), "constraint")
            else:
                sentence.take(first, last_ban)
        elif (
            name in equipment_table()
            and not (is_verb and name == "oven")
            and f"equipment:{name}" not in sentence.undone
        ):
            wanted.append(name)
            sentence.mark(range(start, end), "constraint")
            near = sentence.keys[max(0, start - _REACH) : end + 1]
            if (
                not is_verb
                and (not _ONLY.isdisjoint(near) or "all" in near)
                and name in ("microwave", "stove", "oven")
            ):
                ruled_out += [other for other in _HEAT if other != name]
    return list(dict.fromkeys(wanted)), [name for name in dict.fromkeys(ruled_out) if name not in wanted]


def covered_by(name: str) -> list[str]:
    """The equipment that goes when this is ruled out: no oven means no broiler."""
    wider = query_table("wishes")["equipment"]["wider"].get(name, ())
    return [piece for piece in (name, *wider) if piece in equipment_table()]


def _denial_before(sentence: Sentence, start: int, last_ban: int, is_verb: bool) -> int | None:
    """Where the words that rule the equipment out begin: "don't want to turn on the oven"."""
    between = listed_keys("wishes", "equipment", "between")
    for place in range(start - 1, -1, -1):
        word = sentence.keys[place]
        if place == last_ban - 1:
            joins = set(sentence.keys[last_ban:start]) - {"a", "an", "the", "even"}
            goes_on = joins == {","} and not _JOINS.isdisjoint(sentence.keys[start : start + _REACH + 1])
            return last_ban if goes_on or (joins and joins <= _JOINS | {","} and joins != {","}) else None
        if place in sentence.taken:
            return None
        if word in cues("negative", "refusal") - {"free", "off"} or word in _DENIALS_TOO:
            # "Can't cook" and "never baked" say something of the cook.
            return None if is_verb and word not in _DENIES_A_METHOD else place
        is_passed = word in phrases().fillers or word in between or word in _JOINS or word == ","
        if (
            not is_passed
            or (word in (",", "but", "how") and last_ban < 0)
            or word in ("what", "only", "just", "but")
        ):
            return None
    return None


def _denial_after(sentence: Sentence, end: int) -> int | None:
    """Where the words that say it cannot be used end: "the oven is broken"."""
    for place in range(end, min(end + _REACH, len(sentence))):
        word = sentence.key_at(place)
        if word in listed_keys("wishes", "equipment", "unusable") and (
            place > end or word not in ("not", "out", "full")
        ):
            return place + 1
        if word not in ("is", "has", "just", "was", "are", "already"):
            return None
    return None


@cache
def _names() -> dict[Phrase, tuple[str, bool]]:
    """Each way of naming a piece of equipment, with its name and whether that way is a verb."""
    names = {
        keys("machine"): ("machine", False),
        **dict.fromkeys(map(keys, ("cook", "cooking")), ("cooking", True)),
    }
    for name, entry in equipment_table().items():
        names |= {keys(said): (name, True) for said in entry.get("methods", ())}
        names |= {keys(said): (name, False) for said in entry["names"]}
    return names


@cache
def _misleading() -> frozenset[Phrase]:
    return phrase_set(vocabulary("equipment")["misleading"])


@cache
def _said() -> frozenset[Phrase]:
    return frozenset(_names())
