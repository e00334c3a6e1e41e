"""What Mien asks of Whisper's network, whichever library runs it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from mien.signals import MienError, Samples

States = NDArray[np.float32]  # one row for each 20 ms
Tokens = Sequence[int]

SILENCE_FILE = "silence.npy"
BEAMS = 5


class Abandoned(Exception):
    """The words are no longer wanted."""


def always() -> bool:
    return True


@dataclass(frozen=True, slots=True)
class Search:
    """Asks for the likeliest wordings of `states`, which `silence` follows."""

    states: States
    silence: States
    prompt: Tokens
    max_tokens: int
    guess: Tokens = ()  # how the wording may begin; a right guess saves time
    may_repeat: bool = True  # three tokens in a row
    is_wanted: Callable[[], bool] = always

    def go_on(self) -> None:
        if not self.is_wanted():
            raise Abandoned


@dataclass(frozen=True, slots=True)
class Wordings:
    tokens: Sequence[Tokens]  # the best first
    log_probabilities: Sequence[float]  # the mean for a token of each
    no_speech: float


class Network(Protocol):
    def encode(self, samples: Samples) -> States: ...

    def search(self, search: Search) -> Wordings: ...

    def log_probabilities(self, states: States, prompt: Tokens, wordings: Sequence[Tokens]) -> list[float]:
        """Of each wording as a whole, if it need not end there."""


def special_token(tokenizer: Tokenizer, *names: str) -> int:
    """By the first of its names that this Whisper knows."""
    tokens = (tokenizer.token_to_id(f"<|{name}|>") for name in names)
    if (token := next((token for token in tokens if token is not None), None)) is None:
        raise MienError(f"tokenizer.json is not a Whisper's, since it has no <|{names[0]}|>")
    return int(token)


def thread_count() -> int:
    return int(os.environ.get("OMP_NUM_THREADS") or min(4, os.cpu_count() or 1))
