"""Find the times and servings that a note states, however it dresses them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from recipe_search.sources.free_text.outline import Block, is_label
from recipe_search.sources.notebooks.dialects import EMOJI_CODE
from recipe_search.sources.notebooks.wording import says
from recipe_search.sources.records.columns import field_of
from recipe_search.sources.records.leftovers import with_further_food
from recipe_search.text.durations import DURATION, parse_minutes
from recipe_search.text.headings import section_of
from recipe_search.text.patterns import lazily_compiled
from recipe_search.text.vocabulary import vocabulary

_KINDS: dict[str, str] = vocabulary("notebooks")["times"]
_WORD = f"(?:{'|'.join(_KINDS.values())})"
_LABEL = (
    rf"\b(?:(?:time[ _-]?to[ _-]?)?{_WORD}(?:(?: ?[/&+] ?| and | ){_WORD})?(?:[ _-]?time)?"
    r"|[a-z]{3,15} time)"
    r"(?: \((?:min|h)\w*\))?"
)
_SERVES = r"\b(?:serves|servings?|makes|yields?|feeds|portions?)"
_OTHER = r"\b(?:difficulty|rating|calories|source|author|cuisine|course|tags|category)(?= ?:)"
_ABOUT = r"(?:(?:about|around|approx\w*\.?|roughly|under|less than|just|only|at least|up to|ca\.?|[~≈<>]) ?)*"
_LENGTH = rf"{DURATION}|\d+(?: ?[-–] ?\d+)? ?(?:day|week)s?"

_PICTURES = lazily_compiled(
    rf"[\u2190-\u21ff\u2300-\u2bff\U0001f000-\U0001faff\ufe0f\u200dℹ]+|(?<!\w){EMOJI_CODE}"
)
_CLOCK = lazily_compiled(r"[⏰-⏳⌚⌛🕐-🕧]|:[\w-]{0,30}(?:clock|timer|stopwatch|hourglass)[\w-]{0,30}:")
_PIECE_END = lazily_compiled(
    r" [/–—] (?=\d+ (?:serv|portion)|\D)| - (?=[a-zA-Z]+$)|[|·•\t]|[,.] (?=(?:about )?\d+ (?:serv|portion))"
)
_NEXT_LABEL = lazily_compiled(rf"(?:{_LABEL}|{_SERVES})(?= ?:| (?:is )?{_ABOUT}\d)|{_OTHER}", re.I)
_LABELLED = lazily_compiled(
    rf"(?P<label>{_LABEL})(?: ?[:=–—-]+ ?(?P<value>{_ABOUT}(?:\d|[¼-¾]|pt\d|{DURATION}).*)"
    rf"| (?:is |in )?(?P<plain>{_ABOUT}(?:{_LENGTH})"
    r"(?: in (?:total|all)|,? ?(?:\(|plus|\+).{0,50})?))"
)
_LABEL_AFTER = lazily_compiled(
    rf"{_ABOUT}({_LENGTH}) \(?(?:of |to |for |in )?({_LABEL})\)?(?:,? ?(?:\+|and|plus)? ?)"
)
_BARE = lazily_compiled(
    rf"{_ABOUT}(?:{_LENGTH})(?: ?(?:to|or|[-–]) ?(?:{_LENGTH}))?\+?(?: or (?:so|less))?"
    r"(?:,? ?(?:\(|plus|\+|includ|mostly|depend|not counting).{0,70})?"
)
_OPENS_WITH_TIME = lazily_compiled(rf"\W*{_ABOUT}(?:{_LENGTH})")
_SERVINGS = lazily_compiled(
    rf"{_SERVES} ?:* ?(?P<after>{_ABOUT}\d.{{0,50}})"
    rf"|(?P<before>{_ABOUT}\d+(?: ?(?:[-–]|to|or) ?\d+)? (?:\w+ )?"
    r"(?:servings?|portions?|people|persons?)(?: \(.{0,40})?)",
    re.I,
)
_SAID_TWICE = lazily_compiled(r"(?<=hour) hr\b|(?<=hours) hrs\b|(?<=minute) min\b|(?<=minutes) mins\b")
_TIME_AFTER_SERVINGS = lazily_compiled(
    rf"(?i)({_SERVES}:? \d+)(?: [/–—-]|[,;]| in) (?={_ABOUT}(?:{DURATION}))"
)
_NEXT_SENTENCE = lazily_compiled(r"\. (?!and |plus |to |or )[a-z]{2}.*")
_WHOLE_DISH: dict[str, str] = vocabulary("notebooks")["whole_dish"]
_TOLD = lazily_compiled(
    rf"(?:{_WHOLE_DISH['before']}) {_ABOUT}({DURATION})(?! (?:to|for|per|a|each|in the) (?!make|\d))"
    rf"|({DURATION}),? (?:{_WHOLE_DISH['after']})"
)
_CANONICAL = {"total": "Total time", "prep": "Prep time", "cook": "Cook time", "wait": "Waiting time"}
_LONGEST = 200
_LONGEST_PROSE = 2_000


def is_fact_label(text: str) -> bool:
    """Whether the text is only a label such as "Prep time" or "Serves"."""
    label = _PICTURES.sub("", text[:100]).strip(" :").lower()
    return bool(re.fullmatch(f"{_LABEL}|{_SERVES}", label)) or field_of(label) in (
        "calories",
        "rating",
        "source",
    )


def kind_of_time(label: str) -> str:
    """Which time a label in lower case names: "total", "prep", "cook" or "wait"; or else ""."""
    return _kind(label) if re.fullmatch(_LABEL, label) else ""


def stated_minutes(lines: Iterable[str]) -> int | None:
    """The total that these lines state, or the sum of their parts."""
    times: Counter[str] = Counter()
    for block in _labels_joined([Block("paragraph", line.strip()) for line in lines if line.strip()]):
        _add(times, _facts_in(block.text, may_be_bare=True)[0])
    return times["total"] or times.total() or None


def told_minutes(prose: str) -> int | None:
    """The time of the whole dish in a sentence such as "It is on the table in 20 minutes"."""
    sentences = re.split(r"(?<=[a-z)][.!?;]) +|\n", prose[:_LONGEST_PROSE].lower())
    times: Counter[str] = Counter()
    for sentence in sentences:
        found, rest = _facts_in(sentence, may_be_bare=sentence.startswith(("about", "around", "roughly")))
        _add(times, Counter() if rest else found)
        if told := _TOLD.search(sentence):
            _add(times, Counter(total=parse_minutes(told[1] or told[2]) or 0))
    return times["total"] or (times.total() if times["prep"] else 0) or None


def only_times(line: str) -> Counter[str]:
    """The minutes of each kind, if the line states labelled times and nothing else."""
    times, rest = _facts_in(line, may_be_bare=False)
    return Counter() if rest else times


def with_plain_facts(blocks: list[Block]) -> Iterator[Block]:
    """The blocks, with each run of times and servings written as "Prep time: 10 min" is."""
    times: Counter[str] = Counter()
    section = ""
    for block in _labels_joined(blocks):
        opens = section_of(block.text) if block.kind == "heading" or is_label(block) else ""
        if block.kind == "heading" and says(block.text, "facts"):
            block, opens = block._replace(text="Description"), "facts"
        elif block.kind == "heading" and block.level > 1 and says(block.text, "credits"):
            block, opens = block._replace(text="Source"), "outside"
        # Among the steps, "Bake: 20 minutes" is one of them, and only "Bake time" is a fact.
        is_step = section == "steps" and not re.search(
            r"(?i)time\W{0,3}:|^\W*(?:serves|makes) \d", block.text[:40]
        )
        found, rest = Counter[str](), None
        if not (opens or is_step or block.kind == "number" or (block.kind == "heading" and block.level == 1)):
            found, rest = _facts_in(block.text, may_be_bare=section in ("", "description", "tags", "facts"))
        if (
            rest is None
            and section == "facts"
            and block.kind == "bullet"
            and _OPENS_WITH_TIME.match(block.text.lower())
        ):
            found, rest = Counter(total=parse_minutes(block.text) or 0), [block.text]
        if rest is None:
            yield from _written(times)
            section = opens or ("" if block.kind == "heading" and block.level == 1 else section)
            yield block
        else:
            _add(times, found)
            yield from (Block("paragraph", text) for text in rest)
    yield from _written(times)


def _labels_joined(blocks: list[Block]) -> Iterator[Block]:
    """A heading "Prep time" over "10 minutes" becomes one line."""
    is_used = False
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if is_used:
            is_used = False
            continue
        if following and following.kind != "heading" and len(block.text) < 30 and is_fact_label(block.text):
            line = f"{block.text.rstrip(': ')}: {following.text.lstrip(': ')}"
            if is_used := len(following.text) < 30 and _facts_in(line, may_be_bare=False)[1] is not None:
                block = Block("paragraph", line)
        yield block


def _add(times: Counter[str], found: Counter[str]) -> None:
    """Cooking and baking add up, but a second total is the first one again."""
    times.update({kind: minutes for kind, minutes in found.items() if kind != "total" or not times[kind]})


def _written(times: Counter[str]) -> Iterator[Block]:
    yield from (Block("paragraph", f"{_CANONICAL[kind]}: {minutes} min") for kind, minutes in times.items())
    times.clear()


def _facts_in(line: str, may_be_bare: bool) -> tuple[Counter[str], list[str] | None]:
    """The minutes of each kind, and what else the line says. None for a line that states no fact."""
    times: Counter[str] = Counter()
    remarks: list[str] = []
    rest, has_fact = [], False
    if len(line) > _LONGEST or not re.search(r"(?i)\d|hour|minute", line):
        return times, None
    pieces, has_clock = list(_pieces(line)), bool(_CLOCK.search(line))
    may_be_bare = may_be_bare or any(map(_SERVINGS.fullmatch, pieces))
    for piece in pieces:
        if servings := _SERVINGS.fullmatch(piece):
            rest.append(f"Servings: {servings['after'] or servings['before']}")
        elif found := _times_in(piece.lower(), may_be_bare):
            _add(times, found)
            remarks += with_further_food([piece.partition(":")[2].strip()], ())
        else:
            rest.append(piece)
            continue
        has_fact = True
    is_prose = not has_clock and any(":" not in piece and len(piece.split()) > 3 for piece in rest)
    return (times, rest + remarks) if has_fact and not is_prose else (Counter(), None)


def _pieces(line: str) -> Iterator[str]:
    line = re.sub(r"(?<=[Tt]ime)(?=\d)", ": ", re.sub(r"^\((.*)\)$", r"\1", line))
    line = _TIME_AFTER_SERVINGS.sub(r"\1|", _SAID_TWICE.sub("", line))
    line = re.sub(r" ?\.{3,} ?", ": ", line)
    for part in _PIECE_END.split(_PICTURES.sub("|", line)):
        if _LABEL_AFTER.match(part.lower().strip()) and ":" not in part:
            starts = [found.start() for found in re.finditer(_SERVES, part, re.I)]
        else:
            labels = _NEXT_LABEL.finditer(part)
            starts = [
                found.start()
                for found in labels
                if part.count("(", 0, found.start()) <= part.count(")", 0, found.start())
            ]
        for start, end in pairwise([0, *starts, len(part)]):
            if piece := part[start:end].strip(" ,.:;/*_-–—>"):
                yield piece


def _times_in(piece: str, may_be_bare: bool) -> Counter[str]:
    if found := _LABELLED.fullmatch(piece):
        value = found["value"] or found["plain"]
        unit = " hours" if "(h" in found["label"] and value[-1].isdigit() else ""
        stated = [(found["label"], value + unit)]
    elif _LABEL_AFTER.match(piece) and not _LABEL_AFTER.sub("", piece):
        stated = [(label, value) for value, label in _LABEL_AFTER.findall(piece)]
    else:
        stated = [("total", piece)] if may_be_bare and _BARE.fullmatch(piece) else []
    times: Counter[str] = Counter()
    for label, value in stated:
        times[_kind(label)] += parse_minutes(_NEXT_SENTENCE.sub("", re.sub(rf"^{_ABOUT}", "", value))) or 0
    return +times


def _kind(label: str) -> str:
    """Two kinds together are the total. An unknown one, such as "Smoke time", adds to the others."""
    kinds = [kind for kind in ("prep", "cook", "wait") if re.search(rf"(?:\b|to)(?:{_KINDS[kind]})", label)]
    if len(kinds) == 1 and not label.startswith("total"):
        return kinds[0]
    return "total" if kinds or re.match(rf"(?:{_KINDS['total']})", label) else "wait"
