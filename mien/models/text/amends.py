"""What a line of an apology does. `training/fit_amends.py` fits the head on `training/amends/`."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mien.models.text.encoder import WIDTH
from mien.models.text.features import Features, tidy
from mien.models.text.grams import grams_of
from mien.signals import EVASIVE_MOVES, HARSH_MOVES, KIND_MOVES, AmendsReading, Move

WEIGHTS_FILE = Path(__file__).with_name("amends_head.npz")
READ_COLUMNS = np.r_[:WIDTH, 3 * WIDTH : 6 * WIDTH]  # of the pooled states: the peak, and the later layers
PLACE_STEPS = 127  # the examples' places are stored in a byte
_NEARNESS_SHARPNESS = 3.0
_FAMILIES = (KIND_MOVES, (*HARSH_MOVES, *EVASIVE_MOVES), (Move.APOLOGY,), (Move.EMPTY,))
_FAMILY_SHARPNESS, _MOVE_SHARPNESS = 4.5, 8.0  # they turn the fit's scores into odds


Array = NDArray[np.float32]


def amends_in(text: str, features: Features) -> AmendsReading:
    weights, grams = _weights(), grams_of(tidy(text))
    meaning = meanings_of(features.pooled[READ_COLUMNS], weights)
    place = unit(np.einsum("i,ij->j", meaning, weights["axes"]))
    near = nearness(np.einsum("ij,j->i", weights["places"], place) / PLACE_STEPS)
    scores = (
        np.einsum("i,ij->j", meaning, weights["meaning"])
        + np.einsum("i,ij->j", near, weights["votes"])
        + weights["wording"][grams].sum(axis=0) / np.sqrt(len(grams))
        + weights["bias"]
    )
    by_move = dict(zip(Move, scores[:-1].tolist(), strict=True))
    # Whether it is kind at all is settled first, since a line may make several kind moves at once.
    families = _odds([sum(by_move[move] for move in family) for family in _FAMILIES], _FAMILY_SHARPNESS)
    moves = {
        move: of_family * within
        for family, of_family in zip(_FAMILIES, families, strict=True)
        for move, within in zip(family, _odds([by_move[one] for one in family], _MOVE_SHARPNESS), strict=True)
    }
    return AmendsReading(moves, particular=_odds([scores[-1], 1 - scores[-1]], _FAMILY_SHARPNESS)[0])


def meanings_of(columns: Array, weights: Mapping[str, Array]) -> Array:
    return unit((columns - weights["centre"]) / weights["spread"])


def unit(rows: Array) -> Array:
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True), np.float32)


def nearness(cosines: Array) -> Array:
    """Examples vote by it, because a hard word is scorn in one line and remorse in another."""
    return np.asarray(np.exp(_NEARNESS_SHARPNESS * (cosines - 1)), np.float32)


def _odds(scores: list[float], sharpness: float) -> list[float]:
    weights = np.exp(sharpness * (np.array(scores) - max(scores)))
    return list((weights / weights.sum()).tolist())


@cache
def _weights() -> dict[str, Array]:
    """A column for each move, and a last one for whether the line is particular."""
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
