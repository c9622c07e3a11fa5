"""Sentences of a method: which put food into the dish, and where they turn to mere talk."""

import re
from collections.abc import Iterator, Sequence

from recipe_search.text.markers import DENYING
from recipe_search.text.words import key_set

ADDING_VERBS = key_set(
    "add adding added stir mix fold pour tip toss throw drop put place lay layer arrange top topped sprinkle "
    "scatter crumble garnish finish season drizzle splash dot fry frying fried saute brown sear cook heat "
    "melt render dissolve soak bloom soften whisk beat blend combine simmer boil poach grill roast bake "
    "sweat grease brush baste wrap stuff fill cover chop dice slice shred grate rub deglaze moisten spread "
    "use using warm crisp thread drape work knead mash dress thin loosen need chuck bung pop sizzle steam "
    "tuck flake blitz whizz pound enrich set thicken flavour flavor braise stew swirl bring cut goes forget"
)

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+(?=[^\sa-z])|(?<=[a-z]{4}[.!?;])\s+|(?<=[a-z]{3}\.)(?=[A-Z])|\n")
_PIECE = re.compile(r"\S.{0,600}(?=\s|$)|\S+")
_TALK = re.compile(
    r"\b(?:serv(?:e|es|ed)\b(?!,? (?:stir|add|fry|mix|fold|topped|sprinkled|scattered))"
    r"|serving (?:suggestion|idea|with)"
    r"|accompan|alongside|resembl|similar to|(?:eat|have|try|love) (?:it|them|this|these)\b"
    r"|(?:go|goes|went|works) (?:\w+ ){0,2}with|pair(?:s|ed)?\b(?! of)|enjoy|side (?:dish )?(?:for|to|with)"
    r"|(?:great|good|delicious|lovely|perfect|excellent|nice|wonderful|ideal|tasty|best|fantastic|brilliant)"
    r" (?:(?:served|\w+[^r]ed|eaten|spread|too|cold|warm|hot|paired) )?(?:on|with|for|over|in|as)\b"
    r"|(?:ideal|great|good|perfect|lovely) next to|an? (?:must|natural) (?:at|with|for|on)\b"
    r"|I put (?:it|them|this|these) on|(?:would|['’]d) (?:normally|usually)|most recipes"
    r"|(?:made|produced|packed|processed|prepared|manufactured) (?:in|on) (?:an? |the )?(?:same |shared )?"
    r"(?:factory|facility|line|equipment|premises)"
    r"|use (?:it |them |this )?(?:as|on|for|to|with|in|over)\b|(?<!you )(?<!you['’]d )like\b"
    r"|(?:size|shape|texture|consistency|colou?r|look|taste|flavou?r) of|as (?:you|if|for|with)\b"
    rf"|(?:(?!not)(?:{DENYING})|do not|no need to) (?!forget)|while (?:the|your)\b"
    r"|enough (?:for \d|to (?:coat|glaze))|traditionally \w+ (?:on|over|with)\b|not suitable for"
    r"|to marinate|mimic|imitat(?:e|es|ing)\b|variation|(?<!\w )(?:note|tip)s?:)",
    re.IGNORECASE,
)


_FRESH_COMMAND = re.compile(r"(?:, (?:and |then )?| then )([a-z]+)")


def sentences(paragraphs: Sequence[str]) -> Iterator[str]:
    """Each sentence as it was written. One that never ends is cut into pieces."""
    for paragraph in paragraphs:
        for sentence in _SENTENCE_END.split(paragraph):
            yield from map(str.strip, _PIECE.findall(sentence))


def before_talk(sentence: str) -> str:
    """The sentence up to where it turns to a serving suggestion or a likeness."""
    return sentence[: talk.start()] if (talk := _TALK.search(sentence)) else sentence


def ends_in_talk(opening: str) -> bool:
    """Whether what comes next is still talk. A fresh command ends it: "when it looks like jam, add"."""
    commands = [found.start(1) for found in _FRESH_COMMAND.finditer(opening) if found[1] in ADDING_VERBS]
    return _TALK.search(opening, max(commands, default=0)) is not None
