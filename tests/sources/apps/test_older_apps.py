"""Meal-Master, Recipe Keeper and Copy Me That."""

import pytest

from recipe_search.recipe import Recipe

MEAL_MASTER = """From the list, with thanks.

---------- Recipe via Meal-Master (tm) v8.02

      Title: Fish Pie
 Categories: Fish, Pies
      Yield: 4 servings

      1 lb Haddock, skinned and                2 c  Milk
           -boned                                   Salt

-----------------------------------MASH-----------------------------------
  1 1/2 lb Potatoes
      2 T  Butter

  Poach the fish in the milk, and
  flake it.

  Cover with the mash.

-----

MMMMM----- Recipe via Meal-Master (tm) v8.05

Title: Toast
Servings: 1

2 sl Bread
1 egg, beaten

Grill.
"""
KEEPER = """<div class="recipe-details"><meta content="4" itemprop="recipeRating"><h2 itemprop="name">{}</h2>
<meta content="PT5M" itemprop="prepTime"><meta content="PT10M" itemprop="cookTime">
<div itemprop="recipeIngredients"><p>2 <b>eggs</b></p><p></p><p>ham<br>salt</p></div>
<div itemprop="recipeDirections"><p>Fry.</p></div></div>"""
COPY_ME_THAT = """<div class="recipe"><div id="name"> {} </div><a id="original_link" href="https://a.test/x">a</a>
<ul id="recipeIngredients"><li class="recipeIngredient">2
eggs</li><div class="recipeIngredient_subheader">To finish</div><li class="recipeIngredient">ham</li>
<li class="recipeIngredient">salt</li></ul><ol><li class="instruction">Fry.</li></ol></div>"""


@pytest.mark.parametrize("name", ["family.mmf", "FAMILY.TXT"])
def test_meal_master(load, name):
    (pie, toast), problems = load(name, MEAL_MASTER.replace("\n", "\r\n"))
    assert pie == Recipe(
        "Fish Pie",
        ("1 lb Haddock, skinned and boned", "2 cup Milk", "Salt", "1 1/2 lb Potatoes", "2 tbsp Butter"),
        steps=("Poach the fish in the milk, and flake it.", "Cover with the mash."),
        tags=("Fish", "Pies"),
        servings="4 servings",
        other_text=pie.other_text,
    )
    assert (toast.ingredients, toast.steps, problems) == (("2 slice Bread", "1 egg, beaten"), ("Grill.",), [])


@pytest.mark.parametrize(("recipe", "minutes"), [(KEEPER, 15), (COPY_ME_THAT, None)], ids=["keeper", "copy"])
def test_every_recipe_of_an_exported_page(load, recipe, minutes):
    recipes, problems = load("recipes.html", "".join(map(recipe.format, ("Eggs", "More eggs"))))
    assert ([found.name for found in recipes], problems) == (["Eggs", "More eggs"], [])
    assert {(r.ingredients, r.steps, r.minutes) for r in recipes} == {
        (("2 eggs", "ham", "salt"), ("Fry.",), minutes)
    }
