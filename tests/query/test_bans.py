import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe_search.query.bans.tagger import BANNED, load_tagger, reading
from recipe_search.query.phrases import phrases
from recipe_search.query.typed import Typed
from recipe_search.query.understand import understand
from recipe_search.query.wording import plain_sentence


@pytest.mark.parametrize(
    ("query", "families"),
    [
        ("cupcakes, my niece goes into anaphylaxis with eggs", {"egg"}),
        ("sesame, tree nut allergy carrot cake", {"sesame", "tree nut"}),
        ("dairy, egg, nut free muffins", {"dairy", "egg", "nut"}),
        ("egg and lactose intolerant, pancakes", {"egg", "dairy"}),
        ("mushrooms make my husband gag. risotto", {"mushroom"}),
        ("walnut allergy, banana bread", {"tree nut"}),
        ("CMPA toddler pudding", {"dairy"}),
        ("cookies no nuts allergy", {"nut"}),
        ("not allergic to eggs, just can't stand them. cake", {"egg"}),
        ("bars 🚫🥜", {"peanut"}),
        ("tofu stir fry, allergic to peanuts chocolate sauce", {"peanut"}),
        ("lunch, allergic to fish egg sesame", {"fish", "egg", "sesame"}),
        ("no dairy gluten soy egg corn dinner", {"dairy", "gluten", "soy", "egg", "corn"}),
        ("since my baptism I've stayed away from coffee, hot drinks", {"coffee"}),
        ("the bloating stopped when I dropped gluten, pizza", {"gluten"}),
        ("there's nothing without nuts at the bakery, cookies", {"nut"}),
        ("there is nothing without eggs on the menu, cake", {"egg"}),
        ("cake without eggs is sad but here we are", {"egg"}),
        ("curry with no unions in it", {"onion"}),
        ("no porc, fried rice", {"pork"}),
        ("whey makes me wheeze, alfredo", {"dairy"}),
        ("I find ham, bacon, any pork too greasy. pea soup", {"pork"}),
        ("I'm allergic to fish and he is to peanuts, salad", {"fish", "peanut"}),
    ],
)
def test_bans_in_peoples_own_words(query, families):
    assert understand(query).families >= families


@pytest.mark.parametrize(
    ("query", "food"),
    [
        ("no-knead walnut bread", "walnut"),
        ("can't get enough garlic", "garlic"),
        ("I've got pork chops and apples", "pork"),
        ("fish cakes that don't fall apart", "fish"),
        ("don't skimp on the cheese", "cheese"),
        ("he's not allergic to shrimp, so gumbo", "shrimp"),
        ("no sesame allergy here, noodles", "sesame"),
        ("it isn't a proper burger without onions", "onions"),
        ("salmon that's safe in pregnancy", "salmon"),
        ("carrot cake isn't the same without walnuts", "walnuts"),
        ("pad thai isn't pad thai without peanuts", "peanuts"),
        ("a hot dog without onions is a crime", "onions"),
        ("can't say no to garlic, noodles", "garlic"),
        ("nobody here has allergies so load up the cashews", "cashews"),
        ("need to get rid of walnuts, cookies or cake", "walnuts"),
    ],
)
def test_what_only_seems_a_ban_keeps_its_food(query, food):
    read = understand(query)
    assert not read.exclude and food in read.words


@pytest.mark.parametrize(
    ("query", "diets"),
    [
        ("gelatin isn't halal, panna cotta", ("halal",)),
        ("parmesan is not vegetarian so what goes on pasta", ("vegetarian",)),
        ("lasagna that isn't vegetarian", ()),
        ("my vegan phase is over, roast dinner", ()),
        ("lapsed vegetarian, burgers", ()),
        ("lapsed vegetarian trying again, burgers", ("vegetarian",)),
        ("the vegans are over, burgers", ("vegan",)),
        ("soup to eat until Passover is over", ("kosher",)),
    ],
)
def test_a_diet_is_dropped_only_when_the_cook_has_dropped_it(query, diets):
    assert understand(query).diets == diets


def test_a_guess_is_marked_and_can_be_reversed():
    query = "eggs bring my nephew out in a rash, sponge cake"
    (chip,) = understand(query).chips
    assert (chip.label, chip.guessed) == ("no eggs", True)
    assert [offer.key for offer in understand(query).offers] == [chip.key]
    reversed_ = understand(query, ignore=[chip.key])
    assert not reversed_.exclude and "eggs" in reversed_.words


def test_an_ambiguous_ban_takes_the_safer_reading_and_offers_the_other():
    read = understand("no milk chocolate cake")
    assert (read.words, read.families) == ("chocolate cake", {"dairy"})
    other = next(offer for offer in read.offers if "milk chocolate" in offer.label)
    read = understand("no milk chocolate cake", ignore=[other.key])
    assert (read.words, read.families) == ("cake", {"milk chocolate"})
    assert understand("no milk chocolate cake", ignore=["only:milk"]).families == {"milk"}


def test_a_ban_is_not_widened_over_a_wanted_food_or_an_empty_shelf():
    assert understand("crab pasta, no shrimp").families == {"shrimp"}
    assert understand("pancakes, ran out of milk").families == {"milk"}


def test_an_allergy_with_no_food_is_not_passed_over():
    assert understand("birthday cake for a child with allergies").unnamed_allergy
    assert not understand("birthday cake, no allergies").unnamed_allergy


def test_each_word_has_its_role():
    assert understand("A 5 ingredient Dinner for 4, no eggs").roles == (
        ("A", "ignored"),
        ("5", "constraint"),
        ("ingredient", "constraint"),
        ("Dinner", "subject"),
        ("for", "ignored"),
        ("4", "ignored"),
        ("no", "constraint"),
        ("eggs", "constraint"),
    )
    assert understand("roast for at least 2 hours").ignored == ("for", "at", "least", "2", "hours")


ODD_WORDS = "egg nut soup vegan oven side or 30 min 5 zorblax , leftover"
WORDS = sorted(phrases().spellings) + ODD_WORDS.split() * 20


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(WORDS), max_size=10))
def test_every_word_is_accounted_for(words):
    read = understand(" ".join(words))
    assert [word for word, _ in read.roles] == [word for word in words if word != ","]
    roles = {role for _, role in read.roles}
    if "constraint" not in roles:
        assert not (read.diets or read.exclude or read.max_minutes or read.pantry or read.no_equipment)
    if "subject" in roles:
        assert read.terms
    only_ignored = set(read.ignored) - {word for word, role in read.roles if role != "ignored"}
    assert only_ignored.isdisjoint(term.word for term in read.terms)


def test_the_tagger_reads_wording_and_is_quick():
    def tag(query):
        return load_tagger().tag(reading(plain_sentence(Typed(query))[0]))[:, BANNED]

    assert tag("leeks make me ill")[0] > 0.8 > 0.3 > tag("leeks make me happy")[0]
    read = reading(plain_sentence(Typed("birthday cake for my kid, who is anaphylactic to eggs"))[0])
    started = time.process_time()
    for _ in range(100):
        load_tagger().tag(read)
    assert time.process_time() - started < 0.3
