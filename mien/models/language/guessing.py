"""Guesses a reply's next tokens, so that one pass of the model can check several (speculative decoding).

A guess is kept only where the sampler chooses it anyway, so it steers no word.
"""

from collections.abc import Sequence

import numpy as np

# Turns of phrase that small models favour. Mien never says them from here.
STOCK_PHRASES = (
    "I'm sorry to hear that. I'm glad to hear that. I'm here to help. I'm doing well, thank you for asking. "
    "That sounds like a lot of fun. That's great to hear! That's a great idea. You're welcome. "
    "What's on your mind? What's going on? How are you? How can I help you today? What kind of "
)
_MOST_GUESSED = 3
_MOST_MATCHED = 4


def guess_after(tokens: Sequence[int], stock: Sequence[int], otherwise: int) -> list[int]:
    """What followed the longest match of the last tokens, at its latest place. Longer ones go further."""
    known = np.array([*stock, *tokens])
    ends = np.arange(_MOST_MATCHED, len(known) - 1)
    guess = [otherwise]
    for matched in range(min(_MOST_MATCHED, len(tokens))):
        ends = ends[known[ends - matched] == tokens[-1 - matched]]
        if not len(ends):
            break
        guess = known[ends[-1] + 1 :][: min(matched + 2, _MOST_GUESSED)].tolist()
    return guess
