"""The foods that a recipe names outside its ingredient list, each with its role."""

import re
from collections.abc import Iterator, Sequence

from recipe_search.analysis.mentions import roles_by_place as place
from recipe_search.analysis.mentions.listed import Listed, Words
from recipe_search.food.dishes import is_everyday, is_made
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.lines.line import Line, Origin, Role
from recipe_search.food.names import names_in
from recipe_search.food.sentences.roles import read_sentence
from recipe_search.food.sentences.split import CREAMING, sentences
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.text.headings import is_page_furniture, split_heading
from recipe_search.text.words import key, key_set, tokens

_BRINGS_IN = key_set("with add some few on of in from crushed crumbled instant bought")
_ALWAYS_MADE = (("dough",), ("crust",))
_LONGEST_OPENING = 250
_ADDS = re.compile(
    r"\d|\b(?:add|stir|mix|fry|top|sprinkl|scatter|garnish|drizzl|dust|finish|toss)", re.IGNORECASE
)
_SUGGESTS = re.compile(r"(?:serve|enjoy)\b[^.]*\b(?:with|alongside|over)\b", re.IGNORECASE)


def unlisted_foods(recipe: Recipe, lines: Sequence[Line], *, with_talk: bool = False) -> list[Line]:
    """The sentences that name a food for which the list does not account, with only those mentions.

    Without `with_talk`, sentences that can add nothing are passed over, which is several times as quick.
    """
    listed, found = Listed(recipe, lines), []
    for text, origin, rule in _texts(recipe, lines):
        if (with_talk or rule is not place.in_an_essay or _ADDS.search(text)) and _names_more(text, listed):
            for sentence in dict.fromkeys(sentences([text])):
                talk = _only_talk(sentence, rule)
                if (with_talk or not talk) and (sentence == text or _names_more(sentence, listed)):
                    found.append(_read(sentence, origin, talk or rule, listed))
    return list(dict.fromkeys(filter(None, found)))


def _texts(recipe: Recipe, lines: Sequence[Line]) -> Iterator[tuple[str, Origin, place.Rule]]:
    for step in recipe.steps:
        yield step, "step", place.in_a_step
    if recipe.name != UNTITLED:
        yield (
            recipe.name.replace(" s ", "’s ") if recipe.name.islower() else recipe.name,
            "title",
            place.in_a_title,
        )
    for line in lines:
        if line.heading and not (line.set_aside or is_page_furniture(line.text)):
            yield line.text, "title", place.in_a_title
    for paragraph in recipe.description.splitlines():
        is_long = len(paragraph) > _LONGEST_OPENING
        yield paragraph, "description", place.in_an_essay if is_long else place.in_an_opening
    rule: place.Rule = place.in_a_note
    for note in recipe.notes.splitlines():
        section, rest = split_heading(note)
        own = place.UNDER_HEADING.get(section, place.in_a_note) if section else rule
        rule = rule if rest else own
        yield note, "note", own
    for passage in recipe.other_text:
        if passage.kind == "outside":
            yield passage.text, "other", place.around_the_recipe
        elif passage.kind == "unplaced":
            yield (
                passage.text,
                "other",
                place.UNDER_HEADING.get(split_heading(passage.label)[0], place.unplaced),
            )


def _only_talk(sentence: str, rule: place.Rule) -> place.Rule | None:
    """The rule for a whole sentence that has neither an amount nor a verb that adds."""
    if rule is place.in_an_essay:
        return None if _ADDS.search(sentence) else place.in_a_story
    return place.to_serve_with if _SUGGESTS.match(sentence) and not _ADDS.search(sentence) else None


def _names_more(text: str, listed: Listed) -> bool:
    """A quick look at the names alone, so that most steps need no closer one."""
    for food, written, before in names_in(CREAMING.sub("", text) if "ream " in text else text):
        if listed.has(food) or is_everyday(food) or written in _ALWAYS_MADE:
            continue
        is_brought = before in _BRINGS_IN or before in load_lexicon().measures
        if is_made(food) and (listed.in_title(written) or (listed.is_real and not is_brought)):
            continue
        if not listed.accounts_for(food, written):
            return True
    return False


def _read(sentence: str, origin: Origin, rule: place.Rule, listed: Listed) -> Line | None:
    def is_unlisted(food: Food, written: Words) -> bool:
        return not (is_everyday(food) or written in _ALWAYS_MADE or listed.accounts_for(food, written))

    named, mentions = read_sentence(sentence, is_unlisted), []
    for item in named:
        mention = item.mention
        written = tuple(key(word[0]) for word in tokens(sentence)[mention.start : mention.end])
        if is_unlisted(mention.food, written):
            seen = place.Seen(item, written, sentence, listed)
            mentions.append(mention._replace(role=_role(seen, rule)))
    added = [mention for mention in mentions if mention.in_dish]
    choices, places = {m.choice for m in added} - {0}, {m.start for m in mentions}
    added += (n.mention for n in named if n.mention.choice in choices and n.mention.start not in places)
    others = tuple(mention for mention in mentions if not mention.in_dish)
    return (
        Line(sentence, tuple(added), heading=not added, set_aside=others, origin=origin) if mentions else None
    )


def _role(seen: place.Seen, rule: place.Rule) -> Role:
    """The sentence's own reason stands. Else the list may explain the name, or else its place decides."""
    mention = seen.named.mention
    if not mention.in_dish:
        return Role.UNSURE if place.may_be_in_it(seen) else mention.role
    keeps_its_doubt = mention.unsure and rule is not place.in_a_story
    return place.as_a_name(seen) or (Role.UNSURE if keeps_its_doubt else rule(seen))
