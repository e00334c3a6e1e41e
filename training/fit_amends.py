"""Fits the head that reads a player's lines in practice mode.

It learns from the model-written lines in `amends/`. Real abuse from ConvAbuse shows it more contempt, and
real remarks from GoEmotions more that is beside the point. `benchmarks/practice.py` measures it.
"""

import sys
from collections.abc import Collection
from functools import cache
from pathlib import Path

import numpy as np
from scipy import linalg, sparse

sys.path.insert(0, str(Path(__file__).parents[1]))

from mien.language.words import plain_words
from mien.models.text.amends import PLACE_STEPS, READ_COLUMNS, WEIGHTS_FILE, meanings_of, nearness, unit
from mien.models.text.features import tidy
from mien.models.text.grams import GRAM_BUCKETS, grams_of
from mien.signals import KIND_MOVES, Move
from training.text import corpora
from training.text.amends_examples import Example, composed, endings, written
from training.text.encoding import features_of

REAL_A_MOVE = 150
AXES = 64
NEARNESS_WEIGHT, MEANING_WEIGHT, WORDING_WEIGHT, RIDGE = 0.5, 0.2, 0.2, 0.3


@cache
def real() -> list[Example]:
    abuse, _ = corpora.chatbot_turns(corpora.FOLDER, "train")
    remarks = [
        text
        for text in corpora.comments(corpora.FOLDER, "train", "neutral")
        if len(text) < 70 and "[" not in text and "i" not in plain_words(text)
    ]
    # Most of it is in lower case, which must not become the mark of abuse.
    tidied = [f"{text.capitalize().rstrip('.')}." for text in abuse]
    pools = {Move.CONTEMPT: tidied, Move.EMPTY: remarks}
    return [Example(text, move) for move, pool in pools.items() for text in corpora.some(pool, REAL_A_MOVE)]


def fitted(examples: list[Example]) -> dict[str, np.ndarray]:
    """Kernel ridge regression, on three kinds of likeness: nearness, meaning and wording."""
    pooled = np.array(
        [features.pooled[READ_COLUMNS] for features in features_of(one.text for one in examples)]
    )
    scale = {"centre": pooled.mean(axis=0), "spread": pooled.std(axis=0)}
    meanings, wording = meanings_of(pooled, scale), _wording(examples)
    main_axes = len(READ_COLUMNS) - AXES, len(READ_COLUMNS) - 1
    axes = _in_steps(linalg.eigh(meanings.T @ meanings, subset_by_index=main_axes)[1], 256)
    stored_places = np.rint(PLACE_STEPS * unit(meanings @ axes))
    places = stored_places / PLACE_STEPS
    likeness = NEARNESS_WEIGHT * nearness(places @ places.T)
    likeness += MEANING_WEIGHT * (meanings @ meanings.T)
    likeness += WORDING_WEIGHT * (wording @ wording.T).toarray()

    targets = np.array([[*(one.move is move for move in Move), bool(one.quarrel)] for one in examples], float)
    kind = [
        row for row, one in enumerate(examples) if one.is_whole and one.move in (*KIND_MOVES, Move.APOLOGY)
    ]
    bias = np.append(targets[:, :-1].mean(axis=0), 0.5)
    by_example = np.zeros_like(targets)
    by_example[:, :-1] = _solved(likeness, (targets - bias)[:, :-1])
    by_example[kind, -1] = _solved(likeness[np.ix_(kind, kind)], (targets - bias)[kind, -1])

    return {
        **scale,
        "axes": axes,
        "places": stored_places.astype(np.int8),
        "votes": _in_steps(NEARNESS_WEIGHT * by_example, 1024),
        "meaning": _in_steps(MEANING_WEIGHT * (meanings.T @ by_example), 256),
        "wording": _in_steps(WORDING_WEIGHT * (wording.T @ by_example), 64),
        "bias": bias.astype(np.float32),
    }


def _in_steps(weights: np.ndarray, steps: int) -> np.ndarray:
    """Coarse weights keep the file small."""
    return (np.rint(steps * weights) / steps + 0.0).astype(np.float16)  # adding 0 turns -0 into 0


def _solved(likeness: np.ndarray, targets: np.ndarray) -> np.ndarray:
    ridged = likeness + RIDGE * np.eye(len(likeness), dtype=np.float32)
    return linalg.cho_solve(linalg.cho_factor(ridged), targets.astype(np.float32))


def _wording(examples: list[Example]) -> sparse.csr_matrix:
    grams = [grams_of(tidy(one.text)) for one in examples]
    values = np.concatenate([np.full(len(row), len(row) ** -0.5, np.float32) for row in grams])
    starts = np.cumsum([0, *map(len, grams)])
    return sparse.csr_matrix((values, np.concatenate(grams), starts), (len(grams), GRAM_BUCKETS))


def examples_without(quarrel: str | None = None, unseen: Collection[str] = ()) -> list[Example]:
    lines = written(unseen)
    return [one for one in (*lines, *composed(lines), *endings(lines), *real()) if one.quarrel != quarrel]


def main() -> None:
    examples = examples_without()
    np.savez_compressed(WEIGHTS_FILE, **fitted(examples))
    print(f"{len(examples)} examples, from {len(written())} written lines")


if __name__ == "__main__":
    main()
