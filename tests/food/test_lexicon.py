import random
import shutil

import pytest

from recipe_search.food.diets import all_diets, food_list
from recipe_search.food.lexicon import FOLDER, load_lexicon
from recipe_search.food.lexicon_mistakes import lexicon_mistakes
from recipe_search.food.lines.read import read_line
from recipe_search.sources.read import read_recipes


def test_the_shipped_lexicon_has_no_mistakes():
    assert list(lexicon_mistakes()) == []


def test_the_diets_name_only_foods():
    named = food_list("fillings", "families").union(
        food_list("imitations", "families"), *(diet.excludes for diet in all_diets().values())
    )
    assert named <= load_lexicon().foods.keys()


def test_a_contributors_mistakes_are_named(tmp_path):
    for name in ("families.toml", "words.toml"):
        shutil.copy(FOLDER / name, tmp_path)
    (tmp_path / "mine.toml").write_text(
        '[fruit]\n"Quince" = { colour = "gold", contains = ["zorb"], group = "pome" }\n'
        '"medlar" = { aka = ["coconut"] }\n'
    )
    mistakes = "\n".join(lexicon_mistakes(tmp_path))
    for expected in ("in lower case", "key 'colour'", "'zorb' in contains", "group 'pome'", "already names"):
        assert expected in mistakes


@pytest.mark.parametrize(
    "name",
    ["foodcom/RAW_recipes.csv", "epicurious.jsonl.gz", "allrecipes.jsonl.gz", "archanas-kitchen.jsonl.gz"],
)
def test_real_lines_are_recognised(real_data, name):
    recipes = random.Random(0).sample(read_recipes(real_data / name), 500)
    lines = [read_line(text) for recipe in recipes for text in recipe.ingredients]
    assert sum(line.recognised for line in lines) >= 0.98 * len(lines)
