import random

from recipe_search.query.bans.tagger import BANNED, NEITHER, WANTED, Tagger
from train.tagger.examples import UNLABELLED, example, generated_queries, written_queries
from train.tagger.fit import fit


def test_labels_follow_their_words_through_rewriting():
    found = example("had {pizza}, want soup w/o [peanut butter] in 20 minutes")
    assert [label for label in found.labels if label != UNLABELLED] == [NEITHER, WANTED, BANNED, BANNED]


def test_generated_queries_are_filled_in():
    queries = generated_queries(300, written_queries(), random.Random(0))
    assert not any(mark in query for query in queries for mark in ("$", "BAN", "WANT", "|"))
    assert 100 < sum("[" in query for query in queries) < 280


def test_a_dollar_sign_in_a_written_query_stays_text():
    assert any(
        "$5 $each" in query for query in generated_queries(3, ["[eggs] at $5 $each"], random.Random(0))
    )


def test_numpy_reads_what_torch_learnt(base_model, tmp_path):
    examples = [example(query) for query in ("soup without [leeks]", "soup with leeks")]
    fit(examples * 20, tmp_path / "tagger.npz", networks=2, epochs=40, seed=0)
    banned, wanted = (Tagger(tmp_path / "tagger.npz").tag(item.read)[-1, BANNED] for item in examples)
    assert banned > 0.7 > 0.3 > wanted
