"""The fast encoder's starting point: a vocabulary for food, with vectors from a transformer."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sentence_transformers import SentenceTransformer
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from recipe_search.models.static import Vectors, unit

_UNKNOWN = "[UNK]"
_PIECE = "##"
_LONGEST_PIECE = 3
_SMOOTHING = 1e-3
WELL_TRAINED = 30


def choose_vocabulary(teacher: SentenceTransformer, food_words: Sequence[str], size: int) -> list[str]:
    """Word pieces, then whole food words ("gnocchi"), then the teacher's commonest English words."""
    ids = teacher.tokenizer.get_vocab()
    tokens = [t for t in sorted(ids, key=ids.get) if t.isascii() and t.removeprefix(_PIECE).isalpha()]
    pieces = [token for token in tokens if len(token.removeprefix(_PIECE)) <= _LONGEST_PIECE]
    english = [token for token in tokens if not token.startswith(_PIECE)]
    return list(dict.fromkeys([_UNKNOWN, *pieces, *food_words, *english]))[:size]


def make_tokenizer(vocabulary: Sequence[str]) -> Tokenizer:
    tokenizer = Tokenizer(models.WordPiece({t: i for i, t in enumerate(vocabulary)}, unk_token=_UNKNOWN))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer


def teacher_vectors(teacher: SentenceTransformer, vocabulary: Sequence[str], dimensions: int) -> Vectors:
    """What the teacher makes of each token alone, reduced by PCA."""
    texts = [token.removeprefix(_PIECE) for token in vocabulary]
    vectors = teacher.encode(texts, batch_size=512, show_progress_bar=True)
    return unit(PCA(dimensions, random_state=0).fit_transform(vectors).astype(np.float32))


def weigh(vectors: Vectors, vocabulary: Sequence[str], counts: Counter[str]) -> Vectors:
    """Shrink the tokens that recipes use all the time, and silence the unknown one."""
    shares = np.array([counts[token] for token in vocabulary]) / max(counts.total(), 1)
    weights = _SMOOTHING / (_SMOOTHING + shares)
    weights[vocabulary.index(_UNKNOWN)] = 0
    return (vectors * weights[:, None]).astype(np.float32)


def place_unseen(trained: Vectors, taught: Vectors, seen: np.ndarray) -> Vectors:
    """Move the tokens that training never saw to where their neighbours went.

    A linear map from the teacher's space to the trained one is fitted on well-trained tokens. Without
    it an unseen word keeps a vector from the old space, which is noise in the new one.
    """
    known = seen >= WELL_TRAINED
    if known.sum() <= taught.shape[1] or seen.all():
        return trained
    placed = trained.copy()
    placed[seen == 0] = (
        Ridge(fit_intercept=False).fit(taught[known], trained[known]).predict(taught[seen == 0])
    )
    placed[0] = 0
    return placed
