"""Multilingual MiniLM: one pass over a text serves affect, acts and recall."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from mien.models.behind import load_behind
from mien.models.onnx_session import TokenTable, loading_from, open_session
from mien.models.store import ModelSpec, ModelStore

WIDTH = 384
MAX_TOKENS = 128  # the length that the model was trained on
# The last layer says what a text is about. Earlier ones keep more of who says what to whom.
KEPT_LAYERS = (0, 3, 6, 9, 12)

_START, _END, _UNKNOWN = 0, 2, 3


def _convert(downloads: Path, folder: Path) -> None:
    from mien.models.text.conversion import convert_bert

    convert_bert(downloads, folder, KEPT_LAYERS)


ENCODER_SPEC = ModelSpec(
    name="multilingual-minilm-l12-int8-v1",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    files=("config.json", "model.safetensors", "sentencepiece.bpe.model"),
    convert=_convert,
)


_begun: dict[Path, Future[SentencePieceProcessor]] = {}


def begin_loading(store: ModelStore) -> None:
    """Gives the next `TextEncoder` a head start: building its tokenizer takes nearly all of its time."""
    if folder := store.find(ENCODER_SPEC.name):
        _begun[folder] = load_behind(partial(_tokenizer_in, folder))


def _tokenizer_in(folder: Path) -> SentencePieceProcessor:
    # The same vocabulary takes several times the memory in `tokenizers`.
    return SentencePieceProcessor(model_proto=(folder / "tokenizer.model").read_bytes())


class TextEncoder:
    def __init__(self, store: ModelStore) -> None:
        folder = store.get(ENCODER_SPEC)
        with loading_from(folder):
            self._tokenizer = _begun.pop(folder).result() if folder in _begun else _tokenizer_in(folder)
            self._table = TokenTable(folder / "tokens.npy")
            self._positions = np.load(folder / "positions.npy")
            self._session = open_session(folder / "encoder.onnx", threads=1)

    def tokens(self, text: str) -> list[int]:
        pieces = self._tokenizer.encode(text.encode(errors="replace"))[: MAX_TOKENS - 2]
        # The model's ids are SentencePiece's plus one, but for the unknown piece.
        return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]

    def states(self, text: str) -> NDArray[np.float32]:
        """Layers by tokens by width."""
        tokens = self.tokens(text)
        vectors = self._table.vectors(tokens) + self._positions[: len(tokens)]
        return np.asarray(self._session.run(None, {"vectors": vectors[None]})[0])
