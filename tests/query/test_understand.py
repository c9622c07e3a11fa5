import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe_search.query.phrases import phrases
from recipe_search.query.spelling import Speller
from recipe_search.query.understand import constrained, understand


def read(query, speller=None):
    return understand(query, speller).to_dict()


@pytest.mark.parametrize(
    ("query", "words", "excluded"),
    [
        ("pancakes without eggs", "pancakes", ["eggs"]),
        ("stroganoff sans mushrooms", "stroganoff", ["mushrooms"]),
        ("chili w/o beans", "chili", ["beans"]),
        ("casserole -cheese", "casserole", ["cheese"]),
        ("burger, hold the onions and pickles", "burger", ["onions", "pickles"]),
        ("pancakes that don't need any milk", "pancakes", ["milk"]),
        ("pizza with anything but pepperoni or sausage", "pizza", ["pepperoni", "sausage"]),
        ("brownies without nuts, eggs or dairy", "brownies", ["nuts", "eggs", "dairy"]),
        ("allergic to nuts, brownies", "brownies", ["nuts"]),
        ("stir fry with neither broccoli nor mushrooms", "stir fry", ["broccoli", "mushrooms"]),
        ("chicken without mushrooms but with spinach", "chicken spinach", ["mushrooms"]),
        ("salad with no croutons and extra chicken", "salad extra chicken", ["croutons"]),
        ("I don't like fish and want chicken", "chicken", ["fish"]),
        ("my son has a peanut and egg allergy, cake", "cake", ["peanut", "egg"]),
        ("dessert for a milk allergy", "dessert", ["milk"]),
        ("tahini-free hummus", "hummus", ["tahini"]),
        ("flourless cake", "flourless cake", ["flour"]),
        ("no egg pancakes", "pancakes", ["egg"]),
        ("pasta, tomatoes give me heartburn", "pasta", ["tomatoes"]),
        ("fried rice, leave the peas out", "fried rice", ["peas"]),
        ("carrot cake with out raisins", "carrot cake", ["raisins"]),
        ("swap the beef for turkey in chili", "turkey chili", ["beef"]),
        ("out of eggs, muffins", "muffins", ["eggs"]),
        ("waffles, eggs not required", "waffles", ["eggs"]),
        ('chicken salad -"sour cream"', "chicken salad", ["sour cream"]),
        ("carrot cake where nuts aren't used", "carrot cake", ["nuts"]),
        ("non-beef burgers", "burgers", ["beef"]),
        ("non-spicy curry", "curry", ["spicy"]),
        ("pancakes no baking powder", "pancakes", ["baking powder"]),
        ("cake without eggs milk butter", "cake", ["eggs", "milk", "butter"]),
        ("stir fry without red or green peppers", "stir fry", ["red peppers", "green peppers"]),
        ("pasta without olives or sesame oil", "pasta", ["olives", "sesame oil"]),
        ("mushroom and olive free pizza", "pizza", ["mushroom", "olive"]),
        ("vegetable soup except no carrots", "vegetable soup", ["carrots"]),
        ("no peanut butter cookies please", "cookies", ["peanut butter"]),
        ("I have a nut allergy, cookies", "cookies", ["nut"]),
        ("stew without zorblax", "stew", ["zorblax"]),
    ],
)
def test_exclusions(query, words, excluded):
    assert (read(query)["words"], read(query)["exclude"]) == (words, excluded)


@pytest.mark.parametrize(
    "query",
    [
        "no-bake cheesecake",
        "no knead bread",
        "free range chicken",
        "boneless skinless chicken",
        "I can't live without chocolate",
        "I haven't had pizza in ages",
        "I don't mind mushrooms",
        "not too sweet cornbread",
        "not just any chocolate cake",
        "chicken veggie soup",
        "non-vegetarian curry",
        "minute steak",
        "cut-out sugar cookies",
        "pizza with or without cheese",
        "curry, doesn't have to be vegan",
        "why not pancakes",
        "san marzano sauce",
        "nothing fancy egg sandwich",
        "fat free dressing",
        "never fail pie crust",
        "non-stick omelette",
        "veggie omelette with ham",
        "dinner for kids under 5",
        "keep the chicken from drying out",
        "roast for at least 2 hours",
    ],
)
def test_lookalikes_constrain_nothing(query):
    found = read(query)
    assert (found["exclude"], found["diets"], found["max_minutes"]) == ([], [], None)


@pytest.mark.parametrize(
    ("query", "diets"),
    [
        ("meatless lasagna", ["vegetarian"]),
        ("my daughter just went vegetarian, what soup can I make her", ["vegetarian"]),
        ("plant-based tacos", ["vegan"]),
        ("gluten and dairy free pancakes", ["gluten-free", "dairy-free"]),
        ("egg-, soy- and nut-free cookies", ["egg-free", "soy-free", "nut-free"]),
        ("soy free stir fry", ["soy-free"]),
        ("pasta with no meat", ["vegetarian"]),
        ("salmon with no meat", ["pescatarian"]),
        ("eggless vegetarian cake", ["eggless vegetarian"]),
    ],
)
def test_diets(query, diets):
    assert (read(query)["diets"], read(query)["exclude"]) == (diets, [])


@pytest.mark.parametrize(
    ("phrase", "minutes"),
    [
        ("under 30 minutes", 30),
        ("sub-30-minute", 30),
        ("in half an hour", 30),
        ("<25 min", 25),
        ("an hour tops", 60),
        ("within 2 hours", 120),
        ("in an hour and a half", 90),
        ("1.5 hrs", 90),
        ("1 hr 15 min", 75),
        ("1h30", 90),
        ("in twenty-five minutes or less", 25),
        ("three quarters of an hour", 45),
        ("20-30 minutes", 30),
        ("no more than 35 minutes", 35),
        ("that doesn't take more than 40 minutes", 40),
        ("I only have 20 minutes", 20),
        ("in 15", 15),
        ("in under 1/2 an hour", 30),
        ("in seventy-five minutes", 75),
        ("in twenty to thirty minutes", 30),
        ("that can't exceed 40 minutes", 40),
        ("in 30 miuntes", 30),
    ],
)
def test_time_limits(phrase, minutes):
    found = read(f"curry {phrase}")
    assert (found["words"], found["max_minutes"], found["exclude"]) == ("curry", minutes, [])


def test_a_calorie_limit_is_no_time_limit():
    found = read("salad under 400 calories")
    assert (found["max_calories"], found["max_minutes"]) == (400, None)


@pytest.mark.parametrize(
    ("query", "pantry"),
    [
        ("the milk and eggs are going bad", ["milk", "eggs"]),
        ("my kids are going off eggs", []),
        ("I have eggs, potatoes, onion", ["eggs", "potatoes", "onion"]),
        ("half a cabbage and ground beef in the fridge", ["cabbage", "ground beef"]),
        ("leek, feta, zorblax", ["leek", "feta", "zorblax"]),
        ("soup to use up leeks", ["leeks"]),
        ("I have rice, salt and water", ["rice"]),
        ("I have guests and need a chicken dish", []),
        ("rice and beans", []),
        ("pulled pork, slow cooker", []),
        ("I have no eggs, brownies", []),
    ],
)
def test_pantry(query, pantry):
    assert read(query)["pantry"] == pantry


def test_idioms_and_likenesses_are_not_taken_literally():
    assert read("soup for a cold night")["words"] == "soup winter warming"
    assert read("something for a cold lunch")["words"] == "cold lunch"
    found = read("something like hummus, but with beans")
    assert (found["like"], found["words"]) == ("hummus", "beans")


def test_regional_names_bring_the_usual_one():
    assert read("stuffed courgettes")["synonyms"] == {"courgettes": "zucchini"}


def test_typos_are_corrected_against_the_lexicon_the_grammar_and_the_collection():
    speller = Speller({"stroganoff": 40, "bread": 300, "mushrooms": 90})
    found = read("vegitarian stroganof withot mushroms", speller)
    assert (found["words"], found["exclude"]) == ("vegetarian stroganoff", ["mushrooms"])
    assert read("banana bred", speller)["words"] == "banana bread"
    assert read("beach party", speller)["corrections"] == {}


COMMON = Speller(
    dict.fromkeys(["chicken", "soup", "onions", "eggs", "cheesecake", "cinnamon", "tomatoes"], 99)
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("vhicken soup", "chicken soup"),
        ("sinnamon rolls", "cinnamon rolls"),
        ("chickensoup", "chicken soup"),
        ("soup noonions", "soup no onions"),
        ("cheese cake", "cheesecake"),
        ("cake no egs", "cake no eggs"),
        ("diary free cake", "dairy free cake"),
    ],
)
def test_slips_of_every_sort_are_read_as_what_was_meant(typed, meant):
    assert read(typed, COMMON) | {"corrections": {}} == read(meant)
    (chip,) = (chip for chip in understand(typed, COMMON).chips if chip.key.startswith("spelling:"))
    assert understand(typed, COMMON, ignore=[chip.key]).corrections == ()


@pytest.mark.parametrize("query", ["cream cheese cake", "tomatoless soup", "thicken soup"])
def test_what_only_looks_like_a_slip_is_left(query):
    assert read(query, COMMON)["corrections"] == {}


def test_a_food_to_exclude_may_be_given_with_its_denial():
    found = constrained(understand("cake"), [], ["no cream", "nut-free"], None)
    assert [item.families for item in found.exclude] == [("cream",), ("nut",)]


def test_every_chip_can_be_taken_off():
    query, speller = "vegan, no nuts, not too sweet, 20 minutes, 300 kcal; I have brocolli, rice", Speller({})
    chips = understand(query, speller).chips
    assert len(chips) == 8
    for chip in chips:
        assert chip not in understand(query, speller, ignore=[chip.key]).chips


ODD_WORDS = ["egg", "nut", "soup", "veggie", "vegan", "30", "min", "hour", "half", "1/2", *",-/:½<é"]
WORDS = sorted(phrases().spellings) + ODD_WORDS * 20


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.one_of(st.text(max_size=60), st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)))
def test_any_text_is_read_and_all_its_chips_come_off(query):
    understood = understand(query)
    assert understood.without([chip.key for chip in understood.chips]).chips == ()


def test_a_dropped_letter_is_likelier_than_a_stray_one():
    assert read("masla", Speller({"masa": 60, "masala": 30}))["words"].startswith("masala")


@pytest.mark.parametrize("query", ["only eggs and spinach left", "got eggs and spinach"])
def test_a_pantry_without_a_subject(query):
    assert read(query)["pantry"] == ["eggs", "spinach"]
