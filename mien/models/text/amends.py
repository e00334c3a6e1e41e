"""What a line of an apology does. `training/fit_amends.py` fits the head on `training/amends/`."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mien.models.text.features import Features, tidy
from mien.models.text.grams import grams_of
from mien.signals import EVASIVE_MOVES, HARSH_MOVES, KIND_MOVES, AmendsReading, Move

WEIGHTS_FILE = Path(__file__).with_name("amends_head.npz")
_FAMILIES = (KIND_MOVES, (*HARSH_MOVES, *EVASIVE_MOVES), (Move.APOLOGY,), (Move.EMPTY,))
_FAMILY_SHARPNESS, _MOVE_SHARPNESS = 4.5, 8.0  # they turn the fit's scores into odds


def amends_in(text: str, features: Features) -> AmendsReading:
    weights, grams = _weights(), grams_of(tidy(text))
    scores = (
        np.einsum("i,ij->j", features.pooled, weights["meaning"])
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


def _odds(scores: list[float], sharpness: float) -> list[float]:
    weights = np.exp(sharpness * (np.array(scores) - max(scores)))
    return list((weights / weights.sum()).tolist())


@cache
def _weights() -> dict[str, NDArray[np.float32]]:
    """A column for each move, and a last one for whether the line is particular."""
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
