"""Runs the embedded model's graph, computing only what its cache does not already hold."""

import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mien.models.onnx_session import TokenTable, open_session


@dataclass(frozen=True, slots=True, eq=False)
class Steering:
    vector: NDArray[np.float32]  # added to the residual stream
    start: int  # the first position steered; the cache before it stays valid
    half_life_tokens: float = np.inf


@dataclass(frozen=True, slots=True)
class Pass:
    logits: NDArray[np.float32]  # a row for each scored position
    residual: NDArray[np.float32]  # a row for each position computed, which includes those scored


def head_width(config: Any) -> int:
    return int(config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"])


class Decoder:
    """Every call names the whole sequence, so callers may interleave without harm to each other."""

    def __init__(self, folder: Path, capacity: int, threads: int) -> None:
        from onnxruntime import OrtValue

        config = json.loads((folder / "config.json").read_bytes())
        self.capacity = min(capacity, config["max_position_embeddings"])
        self.thinks = bool(config.get("thinks"))  # before it answers, unless told that it already has
        self.is_quick_in_bulk = bool(config.get("rotated"))  # a pass costs little more for a few more tokens
        self._given = np.empty((0, config["hidden_size"]), np.float32)
        self._table = TokenTable(folder / "tokens.npy")
        self._session = open_session(folder / "decoder.onnx", threads=threads)
        self._binding = self._session.io_binding()
        self._lock = threading.Lock()
        self._tokens: list[int] = []
        self._steering: Steering | None = None

        # One buffer is both a layer's past and its present, so a step copies nothing.
        shape = (1, config["num_key_value_heads"], self.capacity, head_width(config))
        self._caches = {
            f"{part}_{layer}": OrtValue.ortvalue_from_numpy(np.zeros(shape, np.float32))
            for layer in range(config["num_hidden_layers"])
            for part in ("keys", "values")
        }
        self._binding.bind_output("logits")
        self._binding.bind_output("residual")
        for name, cache in self._caches.items():
            self._binding.bind_ortvalue_input(f"past_{name}", cache)
            self._binding.bind_ortvalue_output(name, cache)

    def stand_ins(self, vectors: NDArray[np.float32]) -> list[int]:
        """Tokens that stand for these vectors, such as a picture's, until the next call."""
        with self._lock:
            self._given, self._tokens = vectors, []
        return list(range(-len(vectors), 0))

    def cached(self, tokens: Sequence[int], steering: Steering | None = None) -> int:
        """How many of the first tokens need no work."""
        pairs = zip(tokens, self._tokens, strict=False)
        shared = next((at for at, (new, old) in enumerate(pairs) if new != old), len(self._tokens))
        changed = (steering, self._steering) if steering is not self._steering else ()
        return min(shared, len(tokens), *(one.start for one in changed if one))

    def run(self, tokens: Sequence[int], *, scored: int = 1, steering: Steering | None = None) -> Pass:
        """Scores what would follow each of the last `scored` tokens."""
        with self._lock:
            start = min(self.cached(tokens, steering), len(tokens) - max(scored, 1))
            new = np.array(tokens[start:])
            vectors = self._table.vectors(np.maximum(new, 0).tolist())
            vectors[new < 0] = self._given[new[new < 0]]
            pushes = np.zeros_like(vectors)
            if steering:
                ages = np.arange(start, len(tokens))[:, None] - steering.start
                pushes += (ages >= 0) * 0.5 ** (np.abs(ages) / steering.half_life_tokens) * steering.vector
            inputs = {
                "vectors": vectors[None],
                "steering": pushes,
                "scored": np.arange(len(vectors) - scored, len(vectors), dtype=np.int64),
                "last_position": np.array([len(tokens) - 1], np.int32),
                "length": np.array(len(tokens), np.int32),
            }
            for name, value in inputs.items():
                self._binding.bind_cpu_input(name, value)
            # Bound afresh, or they would keep the last pass's shapes.
            self._binding.bind_output("logits")
            self._binding.bind_output("residual")

            del self._tokens[start:]
            self._session.run_with_iobinding(self._binding)
            self._tokens, self._steering = list(tokens), steering
            logits, residual, *_ = self._binding.get_outputs()
            return Pass(logits.numpy()[0].copy(), residual.numpy()[0].copy())
