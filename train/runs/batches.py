"""TripletLoss over batches in which each distinct text goes through the encoder once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import torch
from datasets import Dataset
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.evaluation import SentenceEvaluator
from sentence_transformers.sentence_transformer.losses import TripletDistanceMetric, TripletLoss

from recipe_search.models.recipe_text import Form, query_text, recipe_text
from train.runs.config import Settings
from train.runs.mining import Pool

_SHORTEST_SHARE = 0.75

Row = dict[str, Any]


def to_dataset(pools: Sequence[Pool], form: Form, settings: Settings) -> Dataset:
    """A row is a pool or one triplet: its distinct texts, and three places among them for each triplet."""
    text_of, anchor_of = cache(recipe_text), cache(query_text)
    groups = pools if settings.batch_of == "pools" else [[triplet] for pool in pools for triplet in pool]
    rows = []
    for group in groups:
        places: dict[str, int] = {}
        texts = (
            (anchor_of(t.anchor, form), text_of(t.positive, form), text_of(t.negative, form)) for t in group
        )
        triplets = [[places.setdefault(text, len(places)) for text in three] for three in texts]
        rows.append({"texts": list(places), "triplets": triplets})
    return Dataset.from_list(rows)


def _join(rows: Iterable[Row]) -> tuple[list[str], torch.Tensor]:
    places: dict[str, int] = {}
    triplets = []
    for row in rows:
        own = torch.tensor([places.setdefault(text, len(places)) for text in row["texts"]])
        triplets.append(own[torch.tensor(row["triplets"])])
    return list(places), torch.cat(triplets)


@dataclass
class Collator:
    """Tokenises a batch in parts of similar length, since padding costs as much as words do."""

    model: SentenceTransformer
    valid_label_columns: tuple[str, ...] = ()  # The trainer asks every collator for these.

    def __call__(self, rows: list[Row]) -> dict[str, Any]:
        texts, triplets = _join(rows)
        lengths = self.model.preprocess(texts)["attention_mask"].sum(dim=1)
        order = lengths.argsort(descending=True, stable=True)
        parts: list[list[int]] = []
        for place in order.tolist():
            if not parts or lengths[place] < _SHORTEST_SHARE * lengths[parts[-1][0]]:
                parts.append([])
            parts[-1].append(place)
        batch = {"label": order.argsort()[triplets]}
        for number, part in enumerate(parts):
            features = self.model.preprocess([texts[place] for place in part])
            batch |= {f"part{number}_{name}": value for name, value in features.items()}
        return batch


class SharedTripletLoss(TripletLoss):
    """The labels say which of the encoded texts are each triplet's anchor, positive and negative."""

    def __init__(self, model: SentenceTransformer, settings: Settings) -> None:
        super().__init__(model, getattr(TripletDistanceMetric, settings.distance.upper()), settings.margin)
        self.last_accuracy = 0.0

    def forward(self, sentence_features: Iterable[dict[str, Any]], labels: torch.Tensor) -> torch.Tensor:
        vectors = torch.cat([self.model(part)["sentence_embedding"] for part in sentence_features])
        loss, self.last_accuracy = self.judge(vectors, labels)
        return loss

    def judge(self, vectors: torch.Tensor, triplets: torch.Tensor) -> tuple[torch.Tensor, float]:
        """The loss, and the share of triplets whose positive is the nearer."""
        anchor, positive, negative = (vectors.index_select(0, column) for column in triplets.unbind(dim=1))
        right = self.distance_metric(anchor, positive) < self.distance_metric(anchor, negative)
        return self.compute_loss_from_embeddings(
            [anchor, positive, negative], triplets
        ), right.float().mean().item()


class Validation(SentenceEvaluator):
    """The loss and the accuracy over every validation triplet."""

    def __init__(self, rows: Dataset, loss: SharedTripletLoss) -> None:
        super().__init__()
        self._texts, self._triplets = _join(rows)
        self._loss = loss

    def __call__(self, model: SentenceTransformer, **_: object) -> dict[str, float]:
        vectors = model.encode(self._texts, batch_size=16, convert_to_tensor=True, show_progress_bar=False)
        loss, accuracy = self._loss.judge(vectors.cpu(), self._triplets)
        return {"validation_loss": loss.item(), "validation_accuracy": accuracy}
