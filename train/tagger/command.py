"""`tagger`: train the tagger of wanted and banned foods."""

import random
import time
from pathlib import Path
from typing import Annotated

import typer

from recipe_search.query.bans.tagger import BANNED, WEIGHTS, Tagger
from train.tagger.examples import UNLABELLED, example, generated_queries, written_queries


def tagger(
    output: Annotated[Path, typer.Option(help="Where to write the weights.")] = WEIGHTS,
    generated: Annotated[int, typer.Option(min=0, help="How many queries to generate.")] = 20_000,
    networks: Annotated[int, typer.Option(min=1, help="How many networks to average.")] = 2,
    epochs: Annotated[int, typer.Option(min=1)] = 9,
    hold_out: Annotated[
        float,
        typer.Option(min=0, max=0.5, help="The share of written queries to measure on and not train on."),
    ] = 0,
    seed: int = 0,
) -> None:
    """Train the tagger that tells a query's wanted foods from its banned ones."""
    from train.tagger.fit import fit

    chance, written = random.Random(seed), written_queries()
    chance.shuffle(written)
    cut = round(hold_out * len(written))
    held, written = written[:cut], written[cut:]
    queries = [*written, *written, *generated_queries(generated, written, chance)]
    chance.shuffle(queries)
    print(f"{len(written):,} written and {generated:,} generated queries", flush=True)
    fit(list(map(example, queries)), output, networks, epochs, seed)
    if held:
        _measure(Tagger(output), held)


def _measure(model: Tagger, queries: list[str]) -> None:
    examples = list(map(example, queries))
    started = time.process_time()
    tagged = [model.tag(item.read)[:, BANNED] for item in examples]
    milliseconds = 1000 * (time.process_time() - started) / len(queries)
    right = 0
    for query, item, chances in zip(queries, examples, tagged, strict=True):
        foods = [(c, label) for c, label in zip(chances, item.labels, strict=True) if label != UNLABELLED]
        if all((chance > 0.5) == (label == BANNED) for chance, label in foods):
            right += 1
        else:
            print(f"  {query}: {', '.join(f'{chance:.2f}' for chance, _ in foods)}")
    print(f"Every food is right in {right} of {len(queries)} held-out queries, at {milliseconds:.2f} ms each")
