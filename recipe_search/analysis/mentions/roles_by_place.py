"""The role of an unlisted food whose own sentence gives no reason to set it aside, by where it stands."""

from collections.abc import Callable
from typing import NamedTuple

from recipe_search.analysis.mentions.listed import Listed, Words
from recipe_search.food.diets import food_list, is_doubtful, is_flesh
from recipe_search.food.dishes import dishes, is_body_part, is_formed, is_made, is_shape
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.lines.line import Line, Role
from recipe_search.food.lines.read import is_only_food
from recipe_search.food.sentences.roles import Named, plain, read_sentence, sign_pattern
from recipe_search.food.sentences.split import ADDING_VERBS
from recipe_search.text.words import keys


class Seen(NamedTuple):
    """An unlisted food, with all that is known about where it stands."""

    named: Named
    written: Words
    sentence: str
    listed: Listed

    @property
    def food(self) -> Food:
        return self.named.mention.food

    @property
    def measured(self) -> bool:
        return self.named.phrase.measured

    @property
    def weighed(self) -> bool:
        """Whether its amount has a unit, as "200 g bacon" has and "Three-Cup Chicken" has not."""
        phrase = self.named.phrase
        is_counted = self.sentence[phrase.start].isnumeric() or self.sentence[phrase.named_at].islower()
        lead = keys(self.sentence[phrase.start : phrase.named_at])
        return self.measured and is_counted and not load_lexicon().measures.isdisjoint(lead)

    @property
    def is_main(self) -> bool:
        """A stock, a fat or a little bacon goes into a sauce. A steak is what the sauce goes on."""
        food = self.food
        return (
            food.group == "protein" and is_flesh(food) and food.lineage.isdisjoint(("cured meat", "anchovy"))
        )

    @property
    def is_instruction(self) -> bool:
        """Whether its sentence opens as an ingredient line or a step does, perhaps after a label."""
        opening = self.named.before.rpartition(":")[2].split()
        if self.follows("start") or (self.measured and (not opening or self.named.commanded)):
            return True
        return not (ADDING_VERBS.isdisjoint(keys(" ".join(opening[:3]))) or self.sentence.istitle())

    @property
    def is_bare(self) -> bool:
        """Whether its sentence is no more than an ingredient line, in lower case as no link or title is."""
        is_in_lower_case = self.sentence[self.named.phrase.named_at].islower()
        return is_in_lower_case and is_only_food(
            self.sentence.rpartition(": ")[2].partition(",")[0].lstrip("-* ")
        )

    @property
    def is_story(self) -> bool:
        """Whether its sentence tells of people or the past, and does not tie the food to this dish."""
        is_tied = self.follows("of_the_dish") and not self.in_sentence("general")
        return (self.in_sentence("story") or self.in_sentence("general")) and not (is_tied or self.weighed)

    def follows(self, cue: str) -> bool:
        return sign_pattern(cue).search(self.named.before) is not None

    def precedes(self, cue: str) -> bool:
        end = Line(self.sentence).span(self.named.mention)[1]
        return sign_pattern(cue).match(plain(self.sentence[end : end + 60])) is not None

    def in_sentence(self, cue: str) -> bool:
        return sign_pattern(cue).search(plain(self.sentence)) is not None


Rule = Callable[[Seen], Role]


def as_a_name(seen: Seen) -> Role | None:
    """The role of a name that is the recipe's own for something that it makes or has; otherwise None."""
    food, written, listed = seen.food, seen.written, seen.listed
    is_titled, is_added = listed.in_title(written), seen.follows("added")
    if is_made(food) or (is_titled and not is_flesh(food) and "prepared food" in food.lineage):
        is_poured = "stock" in food.lineage and seen.named.commanded
        is_bought = seen.follows("topping") or (seen.measured and (is_poured or seen.follows("listing")))
        is_bought |= seen.follows("brought") and (seen.measured or not listed.is_real)
        is_bought |= (is_poured or seen.follows("brought")) and not listed.could_make(food)
        if is_titled or not is_bought:
            return Role.DISH_NAME
        return None if seen.measured else Role.UNSURE
    if (is_shape(written[:1]) and seen.follows("shaped")) or (
        seen.follows("cooked") and is_doubtful(food) and not listed.is_real
    ):
        return Role.DISH_NAME
    if is_formed(written) and not (is_added or seen.measured) and listed.method_says("shapes"):
        return Role.DISH_NAME
    if listed.is_real and _is_a_word_of_the_method(seen):
        return Role.OTHER_SENSE
    if seen.weighed or (seen.measured and not (is_shape(written) and is_titled)):
        return None
    is_cooked_as_meat = (is_added or seen.precedes("browns")) and not listed.has_substitute
    is_its_own = not is_cooked_as_meat and (
        seen.follows("definite") or not (seen.named.commanded or seen.follows("listing"))
    )
    # Beans in the list explain "the burgers", but not "the sausage".
    is_its_own = is_its_own and (listed.has_substitute or not is_shape(written) or is_formed(written))
    if not listed.is_real and seen.follows("opening") and seen.precedes("flavoured"):
        return Role.DISH_NAME
    if _is_made_of_pulses(seen) or ("meat dish" in food.lineage and _lost_its_meat(seen)):
        return Role.IMITATION
    names_the_dish = (
        not listed.is_real and (is_shape(written) or "meat dish" in food.lineage) and not is_added
    )
    if (is_titled or is_its_own or (names_the_dish and seen.follows("opening"))) and listed.imitates(
        food, written
    ):
        return Role.IMITATION
    if is_body_part(written) and not is_added and (listed.is_real or not seen.follows("listing")):
        return Role.OTHER_SENSE
    return None


def may_be_in_it(seen: Seen) -> bool:
    """Whether a food that its sentence sets aside may be eaten all the same.

    Nobody serves lard on the side, and the bacon that others ate may have left its grease.
    """
    role = seen.named.mention.role
    if role is Role.SERVING:
        return is_flesh(seen.food) and seen.food.group == "fat"
    if role is Role.NEGATED:
        return seen.listed.method_says("reversal")
    is_talk = role is Role.OUTSIDE and seen.named.reason == "outside" and not seen.listed.is_real
    return is_talk and is_flesh(seen.food) and seen.listed.method_says("residue")


def _is_a_word_of_the_method(seen: Seen) -> bool:
    """ "Peel the ginger and mince", "one white speck", "Top rounds with cream"."""
    start, end = Line(seen.sentence).span(seen.named.mention)
    word = seen.sentence[start:end].lower()
    if word in food_list("ordinary_words", "verbs") or word in food_list("ordinary_words", "others"):
        return not (seen.measured or any(map(seen.follows, ("put_in", "definite", "opening"))))
    return start == 0 and len(seen.written) > 1 and seen.written[0] == "top" and seen.precedes("with")


def _is_the_titles_own(seen: Seen) -> bool:
    """A step that quotes the title, which is judged by itself; or speaks of the paste that the dish makes."""
    start = Line(seen.sentence).span(seen.named.mention)[0]
    if start and seen.sentence[start].isupper() and not seen.sentence.isupper():
        return seen.listed.in_title(seen.written) and not seen.follows("added")
    is_a_base = is_doubtful(seen.food) and not seen.food.lineage.isdisjoint(("paste", "sauce"))
    return is_a_base and seen.follows("definite") and seen.listed.in_title(seen.written[-2:-1])


def _lost_its_meat(seen: Seen) -> bool:
    """As the carbonara has in "I swapped the pancetta for courgette in my carbonara"."""
    parts = load_lexicon().contents(seen.food).has & {"meat", "seafood"}
    denied = (named.mention for named in read_sentence(seen.sentence) if named.mention.role is Role.NEGATED)
    return any(not mention.food.lineage.isdisjoint(parts) for mention in denied)


def _is_made_of_pulses(seen: Seen) -> bool:
    """As "lentil shepherd's pie" and "bean burger" are. A "lentil sausage stew" may have both."""
    mention = seen.named.mention
    before = [other.food for other in seen.named.phrase.mentions if other.end == mention.start]
    is_a_dish = (
        not seen.food.lineage.isdisjoint(("meat dish", "burger", "meat sauce")) and len(seen.written) < 3
    )
    return is_a_dish and any(not food.lineage.isdisjoint(dishes()["fills_a_dish"]) for food in before)


def in_a_step(seen: Seen) -> Role:
    listed, receives = seen.listed, seen.follows("receives")
    if listed.goes_on_food and seen.is_main:
        return Role.UNSURE if seen.measured and not receives else Role.SERVING
    if listed.is_real and _is_the_titles_own(seen):
        return Role.DISH_NAME
    if seen.in_sentence("general") and listed.is_real and not seen.named.commanded:
        return Role.OUTSIDE
    if seen.measured:
        return Role.INGREDIENT
    if seen.follows("served") and (listed.goes_with_food or not seen.named.commanded) and listed.is_real:
        return Role.SERVING
    if seen.follows("compared"):
        return Role.LIKENESS if listed.is_real else Role.UNSURE
    if seen.is_main and receives:
        return Role.SERVING if listed.goes_with_food or seen.follows("spooned") else Role.UNSURE
    if seen.in_sentence("personal") and seen.is_story and not seen.named.commanded and listed.is_real:
        return Role.OUTSIDE
    may_be_made = (
        listed.is_real and is_shape(seen.written) and seen.food.lineage.isdisjoint(("sausage", "ground meat"))
    )
    if listed.says(seen.written) or (may_be_made and not seen.follows("added")):
        return Role.UNSURE
    is_used = (
        seen.named.commanded or seen.follows("listing") or seen.follows("served") or seen.precedes("goes_in")
    )
    return Role.INGREDIENT if is_used or len(seen.named.phrase.mentions) > 1 else Role.UNSURE


def in_a_title(seen: Seen) -> Role:
    """A title that names a food which the list lacks is a doubt, unless the dish is made to go with it."""
    food = seen.food
    if seen.weighed or (seen.measured and seen.named.phrase.end == len(seen.sentence)):
        return Role.INGREDIENT
    if seen.listed.goes_with_food and food.group == "protein" and is_flesh(food):
        return Role.SERVING
    is_flavour = not is_flesh(food) and bool(seen.listed.says(seen.written) or food.contains or food.may)
    return Role.DISH_NAME if is_flavour or seen.precedes("flavoured") else Role.UNSURE


def in_a_description(seen: Seen) -> Role:
    if seen.is_bare:
        return Role.INGREDIENT
    if seen.is_story or (
        seen.food.name in dishes()["asked_about"] and not (seen.follows("added") or seen.is_instruction)
    ):
        return Role.OUTSIDE
    if seen.is_instruction:
        return in_a_step(seen)
    return Role.SERVING if seen.listed.goes_with_food and seen.is_main and not seen.measured else Role.UNSURE


def in_an_opening(seen: Seen) -> Role:
    """An idea in a description ("you could add beef") is no part of the recipe. One in a note may be."""
    return Role.OUTSIDE if seen.named.reason == "optional" and not seen.measured else in_a_description(seen)


def in_an_essay(seen: Seen) -> Role:
    """A long description is a story, but for what it says is put in."""
    is_put_in = (
        seen.weighed or (seen.is_instruction and not seen.is_story) or seen.follows("added_by_the_cook")
    )
    return in_an_opening(seen) if is_put_in else Role.OUTSIDE


def in_a_story(seen: Seen) -> Role:
    return Role.OUTSIDE


def in_a_note(seen: Seen) -> Role:
    """An amount, or a bare "add bacon", is a late ingredient. Other advice is the cook's to take or leave."""
    role = in_a_description(seen)
    is_an_order = seen.follows("added") and not seen.in_sentence("advice")
    return Role.UNSURE if role is Role.INGREDIENT and not (seen.measured or is_an_order) else role


def to_serve_with(seen: Seen) -> Role:
    return Role.UNSURE if seen.weighed and seen.named.reason != "serving" else Role.SERVING


def around_the_recipe(seen: Seen) -> Role:
    """What reads as an ingredient line or a step counts, even below the comments."""
    if seen.in_sentence("personal") or seen.in_sentence("price"):
        return Role.OUTSIDE
    if seen.weighed:
        return Role.INGREDIENT if seen.is_instruction else Role.UNSURE
    is_in_lower_case = seen.sentence[seen.named.phrase.named_at].islower()
    is_a_line = seen.is_bare or seen.measured or seen.is_instruction
    return Role.UNSURE if is_in_lower_case and is_a_line else Role.OUTSIDE


def unplaced(seen: Seen) -> Role:
    if seen.sentence.endswith(":"):
        return in_a_title(seen)
    return Role.INGREDIENT if seen.measured or seen.named.commanded or seen.is_bare else Role.UNSURE


def _in_a_warning(seen: Seen) -> Role:
    """The heading "Allergens" says that there is some, and "Free from" that there is none."""
    return Role.NEGATED if plain(seen.sentence).startswith("free from") else Role.INGREDIENT


UNDER_HEADING: dict[str, Rule] = {
    "variations": lambda seen: Role.UNSURE,
    "serving": to_serve_with,
    "allergens": _in_a_warning,
}
