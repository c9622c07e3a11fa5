"""The learned tagger: whether each food in a query is wanted, banned or neither. It needs only numpy."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recipe_search.food.lexicon import load_lexicon
from recipe_search.paths import ASSETS
from recipe_search.query.phrases import cues, dish_words, listed_phrases, query_table
from recipe_search.query.sentence import Sentence

WEIGHTS = ASSETS / "models" / "tagger" / "tagger.npz"
WANTED, BANNED, NEITHER = range(3)
FOOD, SELDOM_WANTED, DISH, UNKNOWN = "<food>", "<seldom wanted>", "<dish>", "<unknown>"
"""What the tagger reads in place of a food, so that it learns from the wording and not from the food."""

Floats = NDArray[np.float32]

_VERBS_TOO = frozenset({"bake", "bite", "roast", "roll", "wrap", "chop", "fry", "drink", "food"})


class Reading(NamedTuple):
    """A sentence as the tagger takes it."""

    tokens: list[str]
    flags: Floats
    """For each word, the kinds of cue that it is, then whether it continues a name and is a plural."""


def reading(sentence: Sentence) -> Reading:
    """The sentence with its foods hidden, and a comma for each word that is already taken."""
    kinds, named = [cues(kind) for kind in query_table("bans")["cues"]], sentence.named()
    seldom_wanted = listed_phrases("bans", "scope", "seldom_wanted")
    tokens, flags = [], []
    for place, (word, key) in enumerate(zip(sentence.words, sentence.keys, strict=True)):
        name = named.get(place)
        if place in sentence.taken:
            word = key = ","
        if name and ("equipment" in name.food.lineage or key in cues("negative", "person")):
            name = None
        if key in dish_words() and (name or key not in _VERBS_TOO):
            tokens.append(DISH)
        elif name:
            tokens.append(SELDOM_WANTED if (key,) in seldom_wanted else FOOD)
        else:
            tokens.append(word if word.isalpha() else key)
        is_food = tokens[-1].startswith("<")
        continues = bool(name and place > name.start)
        flags.append(
            [*(key in kind and not is_food for kind in kinds), continues, is_food and word[-1] == "s"]
        )
    return Reading(tokens, np.array(flags, dtype=np.float32).reshape(len(tokens), len(kinds) + 2))


class Tagger:
    """The mean of a few small bidirectional GRUs, all stepped at once."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._rows = {
                word: row for row, word in enumerate(stored["words"].tobytes().decode().split("\n"))
            }
            self._vectors, self._scale = stored["vectors"], stored["scale"]
            self._inputs, self._input_bias, self._state, self._state_bias, self._output, self._output_bias = (
                stored[name].astype(np.float32)
                for name in ("inputs", "input_bias", "state", "state_bias", "output", "output_bias")
            )

    def is_strange(self, token: str, flags: Floats) -> bool:
        """Whether a word is neither everyday English nor known to the lexicon, and so may be a food."""
        return (
            token.isalpha()
            and token not in self._rows
            and not flags.any()
            and token not in load_lexicon().known
        )

    def tag(self, read: Reading) -> Floats:
        """For each word, the chances that it is wanted, banned and neither."""
        unknown = self._rows[UNKNOWN]
        vectors = self._vectors[[self._rows.get(token, unknown) for token in read.tokens]] * self._scale
        # The first axis holds each network's forward pass, then each one's backward pass.
        gates = np.hstack([vectors, read.flags]) @ self._inputs + self._input_bias
        half, size = len(gates) // 2, self._state.shape[1]
        gates[half:] = gates[half:, ::-1]
        states = np.empty((len(gates), len(vectors), size), dtype=np.float32)
        state = np.zeros((len(gates), 1, size), dtype=np.float32)
        for step in range(len(vectors)):
            given, held = gates[:, step : step + 1], state @ self._state + self._state_bias
            opened = 0.5 + 0.5 * np.tanh(0.5 * (given[..., : 2 * size] + held[..., : 2 * size]))
            new = np.tanh(given[..., 2 * size :] + opened[..., :size] * held[..., 2 * size :])
            state = states[:, step : step + 1] = new + opened[..., size:] * (state - new)
        both = np.concatenate([states[:half], states[half:, ::-1]], axis=2)
        odds = np.exp(both @ self._output + self._output_bias)
        return (odds / odds.sum(axis=2, keepdims=True)).mean(axis=0)


@cache
def load_tagger() -> Tagger:
    """The shipped tagger."""
    return Tagger(WEIGHTS)
