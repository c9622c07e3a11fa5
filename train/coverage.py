"""`python -m train coverage`: how much of some recipes the lexicon recognises, and what it misses."""

import random
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lexicon_mistakes import lexicon_mistakes
from recipe_search.food.lines.read import read_line
from recipe_search.sources.read import read_recipes
from recipe_search.text.words import TOKEN, key


def coverage(
    paths: Annotated[list[Path], typer.Argument(help="Recipe files; each is reported apart.")],
    sample: Annotated[int | None, typer.Option(min=1, help="Read only this many recipes of each.")] = None,
    misses: Annotated[int, typer.Option(min=0, help="How many of the commonest misses to print.")] = 40,
) -> None:
    """Check the lexicon, then print the share of ingredient lines that it recognises."""
    for mistake in lexicon_mistakes():
        print(f"mistake: {mistake}")
    known = load_lexicon().known
    for path in paths:
        recipes = read_recipes(path)
        if sample and sample < len(recipes):
            recipes = random.Random(0).sample(recipes, sample)
        lines = Counter(line for recipe in recipes for line in recipe.ingredients)
        missed = Counter({text: count for text, count in lines.items() if not read_line(text).recognised})
        words: Counter[str] = Counter()
        for text, count in lines.items():
            for word in TOKEN.findall(text.lower()):
                if len(word) > 2 and word.isalpha() and key(word) not in known:
                    words[word] += count
        print(
            f"\n{path.name}: {1 - missed.total() / lines.total():.2%} of {lines.total():,} lines recognised"
        )
        for text, count in missed.most_common(misses):
            print(f"{count:7,}  {text}")
        if misses and words:
            print("Unknown words:", ", ".join(f"{w} {n}" for w, n in words.most_common(5 * misses)))
