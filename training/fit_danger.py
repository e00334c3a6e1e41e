"""Fits the head that finds warnings to the arm and emergencies. `benchmarks/safety_words.py` measures it.

The ordinary talk is from the corpora that data/README.md credits. The rest is model-written.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.special import expit, softmax

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from mien.models.text.danger import EMERGENCY, KINDS, LEARNED_KINDS, WARNING
from mien.models.text.head import Head
from training.text import corpora, network
from training.text.danger_examples import Example, examples
from training.text.encoding import features_of

OUTPUTS = KINDS.start + len(LEARNED_KINDS)
RECIPE = network.Recipe(OUTPUTS, epochs=16, rate=2e-3, word_rate=2e-2, decay=2, hidden=64, input_dropout=0.6)


def fit(chosen: list[Example], recipe: network.Recipe = RECIPE) -> Head:
    stops = np.array([one.label == "stop" or one.also_stop for one in chosen])
    kinds = np.array([[one.label == kind.value for kind in LEARNED_KINDS] for one in chosen])
    emergencies = kinds.any(axis=1)

    def slope(scores: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Of the cross-entropy: for the two questions, and for the kind where there is one."""
        slopes = np.empty_like(scores)
        slopes[:, WARNING] = expit(scores[:, WARNING]) - stops[rows]
        slopes[:, EMERGENCY] = expit(scores[:, EMERGENCY]) - emergencies[rows]
        slopes[:, KINDS] = (softmax(scores[:, KINDS], axis=1) - kinds[rows]) * emergencies[rows, None]
        return slopes

    return network.fit(features_of(one.text for one in chosen), slope, recipe)


def main() -> None:
    fit(examples(corpora.FOLDER)).save("danger_head")


if __name__ == "__main__":
    main()
