"""Sorting the lines of free text into the parts of a recipe. No line is dropped."""

import re
from collections import defaultdict
from itertools import zip_longest

from recipe_search.food.dishes import is_made
from recipe_search.food.lines.read import is_only_food, read_line
from recipe_search.sources.free_text.lines import Part, TextLine, is_a_row_of_links, is_navigation
from recipe_search.text.english import is_english
from recipe_search.text.headings import KINDS_OF_NOTE, split_heading

Parts = dict[Part, list[TextLine]]

_COMMENT = re.compile(
    r"(?!Step|Option|Then|First|Next|Final)[A-Z][a-z]+(?: [A-Z]\w*\.?)?(?: says)?: [A-Z].*[.!?]$"
)
_ONES_OWN = re.compile(r"(?:my|our|your) (?:own|home-?made|favou?rite|leftover) [^.!?]{1,60}", re.IGNORECASE)


def sort_lines(lines: list[TextLine], *, marked_up: bool) -> Parts:
    """The lines of each part. Where a document has real headings and lists, they outweigh a line's look."""
    parts: Parts = defaultdict(list)
    awaited = any(line.heading is Part.INGREDIENTS for line in lines)
    is_page = any(line.heading is Part.OUTSIDE or is_navigation(line.text) for line in lines)
    section, list_level = Part.DESCRIPTION, None
    for line, following in zip_longest(lines, lines[1:]):
        if line.heading is Part.INGREDIENTS:
            awaited, list_level = False, min(list_level or line.level, line.level)
        elif line.heading is Part.STEPS or (line.heading and line.level <= (list_level or 0)):
            list_level = None
        if line.heading:
            if line.text:
                is_needed = line.heading is Part.NOTES and " need " in line.text
                parts[Part.STEPS if is_needed else line.heading].append(line)
            if (
                not split_heading(line.text)[1]
                or line.level
                or line.heading in (Part.INGREDIENTS, Part.STEPS)
            ):
                section = line.heading
        elif line.level and section is Part.INGREDIENTS and _heads_nothing(line, following):
            parts[section].append(line)
        elif line.level:
            # A note may interrupt the list, and the groups after it are ingredients again.
            section = Part.INGREDIENTS if list_level and list_level < line.level else section
            parts[Part.OUTSIDE if section is Part.OUTSIDE else Part.GROUP].append(line)
        elif marked_up:
            parts[_marked_part(line, section, parts[Part.INGREDIENTS])].append(line)
        else:
            part = _part_of(line, section, awaited, started=bool(parts[Part.INGREDIENTS]))
            part = _beside_its_neighbours(part, line, following, section, parts)
            part = _on_a_page(part, line, section, parts[Part.STEPS]) if is_page else part
            section = part if _opens(part, line, section, awaited) else section
            parts[part].append(line)
    return parts


def _beside_its_neighbours(
    part: Part, line: TextLine, following: TextLine | None, section: Part, parts: Parts
) -> Part:
    """The part that a line's look suggests, unless the lines around it say otherwise."""
    listed = parts[Part.INGREDIENTS]
    if _is_a_numbered_step(line, section, listed):
        return Part.STEPS
    if _names_a_group(line, following, first=not listed):
        return Part.GROUP
    if part is Part.INGREDIENTS and section is Part.NOTES and _is_a_variation(parts[Part.NOTES], line):
        return section
    is_listed = part is Part.STEPS and section is Part.INGREDIENTS and _is_mid_list(line, following)
    return section if is_listed else part


def _on_a_page(part: Part, line: TextLine, section: Part, steps: list[TextLine]) -> Part:
    """A copied page has menus, comments and links, often under no heading."""
    is_menu = section is not Part.INGREDIENTS and part is not Part.FACTS and is_a_row_of_links(line.text)
    is_menu |= section is Part.DESCRIPTION and line.bulleted and not line.measured and line.text.istitle()
    is_comment = bool(steps) and not line.measured and _COMMENT.match(line.text) is not None
    return Part.OUTSIDE if is_menu or is_comment or (part is Part.STEPS and _is_a_link(line, steps)) else part


def _opens(part: Part, line: TextLine, section: Part, awaited: bool) -> bool:
    """Whether the lines below belong to this line's part too, although no heading says so."""
    if part is Part.INGREDIENTS:
        return not awaited and bool(line.foods or line.measured)
    if part is Part.STEPS:
        return section is Part.INGREDIENTS and (line.after_gap or line.numbered)
    return part is Part.OUTSIDE and line.after_gap and section in (Part.STEPS, Part.NOTES)


def _heads_nothing(line: TextLine, following: TextLine | None) -> bool:
    """A food in bold with no list under it is an item, and no group's name."""
    return (following is None or following.level > 0) and not line.is_label and is_only_food(line.text)


def _marked_part(line: TextLine, section: Part, listed: list[TextLine]) -> Part:
    """Steps may follow the list of ingredients without a heading: numbered, or as sentences."""
    if line.facts and not (line.bulleted and section is Part.INGREDIENTS):
        return Part.FACTS
    first = next((other for other in listed if other.bulleted), None)
    if section is not Part.INGREDIENTS or first is None:
        return section
    if line.bulleted:
        return Part.STEPS if line.numbered and not first.numbered else section
    return Part.STEPS if line.text.endswith((".", "!")) and not line.text[0].isdigit() else section


def _is_a_numbered_step(line: TextLine, section: Part, listed: list[TextLine]) -> bool:
    """Below a list that has no numbers, a numbered sentence is a step, whatever its verb."""
    is_below = section in (Part.INGREDIENTS, Part.STEPS) and bool(listed) and not listed[-1].numbered
    is_a_sentence = line.text.endswith((".", "!")) or line.prose or line.command
    return is_below and line.numbered and is_a_sentence and not listed[-1].is_label


def _names_a_group(line: TextLine, following: TextLine | None, first: bool) -> bool:
    """As "Crust" does, alone above measured lines."""
    if not (following and following.measured and (line.after_gap or first)) or line.measured or line.bulleted:
        return False
    if line.is_label or line.furniture or len(line.text.split()) > 3:
        return False
    read = read_line(line.text)
    return all(is_made(m.food) for m in read.mentions) and all(map(is_english, read.unknown))


def _is_a_link(line: TextLine, steps: list[TextLine]) -> bool:
    """On a copied page, the method ends where a gap is followed by a short line that is no sentence."""
    is_plain = not (line.command or line.bulleted or line.measured or line.text.endswith((".", "!", ":")))
    return bool(steps) and line.after_gap and is_plain and len(line.text) < 70 and line.text[0].isupper()


def _is_a_variation(notes: list[TextLine], line: TextLine) -> bool:
    """Whether the last heading among the notes says that what follows is not the dish itself."""
    headings = [split_heading(note.text)[0] for note in notes if note.heading]
    return bool(headings) and headings[-1] in KINDS_OF_NOTE and not line.is_label


def _is_mid_list(line: TextLine, following: TextLine | None) -> bool:
    """However wordy, a line with food in it is an ingredient if the list goes straight on after it."""
    goes_on = following is not None and following.measured and not (line.after_gap or following.after_gap)
    return goes_on and line.foods > 0


def _part_of(line: TextLine, section: Part, awaited: bool, started: bool) -> Part:
    """`awaited`: an ingredients heading is still to come. `started`: some ingredients have been seen."""
    if line.furniture:
        return Part.FACTS
    if line.measured and line.foods and (section is not Part.OUTSIDE or not (started or awaited)):
        return Part.INGREDIENTS
    if section is Part.DESCRIPTION:
        if line.bulleted and is_only_food(line.text):
            return Part.INGREDIENTS
        if awaited or line.prose or line.aside:
            return Part.STEPS if line.command and not awaited else section
        return Part.INGREDIENTS
    if section is Part.INGREDIENTS:
        if line.aside:
            return Part.NOTES
        in_list = line.bulleted or (
            line.opens_with_food and not (line.after_gap and started) and ". " not in line.text[20:]
        )
        in_list |= not line.after_gap and bool(_ONES_OWN.fullmatch(line.text))
        return Part.STEPS if line.command or (line.prose and not in_list) else section
    if not line.foods or line.prose or line.aside:
        return section
    is_bare = section in (Part.STEPS, Part.EQUIPMENT) and is_only_food(line.text)
    resumes = is_bare or (section is not Part.STEPS and line.is_label and not awaited)
    return Part.INGREDIENTS if resumes else section
