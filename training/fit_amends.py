"""Fits the head that reads a player's lines in practice mode.

It learns from the model-written lines in `amends/`. Real abuse from ConvAbuse shows it more contempt, and
real remarks from GoEmotions more that is beside the point. `benchmarks/practice.py` measures it.
"""

import sys
from pathlib import Path

import numpy as np
from scipy import linalg, sparse

sys.path.insert(0, str(Path(__file__).parents[1]))

from mien.language.words import plain_words
from mien.models.text.amends import WEIGHTS_FILE
from mien.models.text.features import tidy
from mien.models.text.grams import GRAM_BUCKETS, grams_of
from mien.signals import KIND_MOVES, Move
from training.text import corpora
from training.text.amends_examples import Example, composed, endings, written
from training.text.encoding import features_of

REAL_A_MOVE = 150
WORDING_WEIGHT, RIDGE = 0.7, 0.3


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
    """Ridge regression: on lines unlike its own, a logistic fit was surer of itself and no better."""
    pooled = np.array([features.pooled for features in features_of(one.text for one in examples)])
    centre, spread = pooled.mean(axis=0), pooled.std(axis=0) * pooled.shape[1] ** 0.5
    standard, wording = (pooled - centre) / spread, _wording(examples)
    likeness = standard @ standard.T + WORDING_WEIGHT * (wording @ wording.T).toarray()

    targets = np.array([[*(one.move is move for move in Move), bool(one.quarrel)] for one in examples], float)
    kind = [
        row for row, one in enumerate(examples) if one.is_whole and one.move in (*KIND_MOVES, Move.APOLOGY)
    ]
    bias = np.append(targets[:, :-1].mean(axis=0), 0.5)
    by_example = np.zeros_like(targets)
    by_example[:, :-1] = _solved(likeness, (targets - bias)[:, :-1])
    by_example[kind, -1] = _solved(likeness[np.ix_(kind, kind)], (targets - bias)[kind, -1])

    meaning = standard.T @ by_example / spread[:, None]
    return {
        "meaning": meaning.astype(np.float32),
        # In coarse steps, so that the file stays small.
        "wording": (np.rint(128 * WORDING_WEIGHT * (wording.T @ by_example)) / 128).astype(np.float16),
        "bias": (bias - centre @ meaning).astype(np.float32),
    }


def _solved(likeness: np.ndarray, targets: np.ndarray) -> np.ndarray:
    ridged = likeness + RIDGE * np.eye(len(likeness), dtype=np.float32)
    return linalg.cho_solve(linalg.cho_factor(ridged), targets.astype(np.float32))


def _wording(examples: list[Example]) -> sparse.csr_matrix:
    grams = [grams_of(tidy(one.text)) for one in examples]
    values = np.concatenate([np.full(len(row), len(row) ** -0.5, np.float32) for row in grams])
    starts = np.cumsum([0, *map(len, grams)])
    return sparse.csr_matrix((values, np.concatenate(grams), starts), (len(grams), GRAM_BUCKETS))


def examples_without(quarrel: str | None = None) -> list[Example]:
    lines = written()
    return [one for one in (*lines, *composed(lines), *endings(lines), *real()) if one.quarrel != quarrel]


def main() -> None:
    examples = examples_without()
    np.savez_compressed(WEIGHTS_FILE, **fitted(examples))
    print(f"{len(examples)} examples, from {len(written())} written lines")


if __name__ == "__main__":
    main()
