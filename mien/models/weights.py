"""Reads a publisher's weights without PyTorch, one tensor at a time."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from mien.signals import MienError


class Weights(Mapping[str, NDArray[Any]]):
    """The tensors of one or more safetensors files, by name. bfloat16 is widened to float32."""

    def __init__(self, *paths: Path) -> None:
        import ml_dtypes  # teaches NumPy bfloat16; importing it takes half a second, so a run must not

        self._bfloat16 = ml_dtypes.bfloat16
        self._files: dict[str, Any] = {}
        for path in paths:
            try:
                # A mapped file would stay in memory whole, beside what is made of it.
                file = safe_open(path, "numpy", backend="pread")
            except (SafetensorError, OSError) as error:
                raise MienError(
                    f"{path}: not a whole safetensors file ({error}). Download it again."
                ) from error
            self._files |= dict.fromkeys(file.offset_keys(), file)

    def __getitem__(self, name: str) -> NDArray[Any]:
        tensor: NDArray[Any] = self._files[name].get_tensor(name)
        return tensor.astype(np.float32) if tensor.dtype == self._bfloat16 else tensor

    def __contains__(self, name: object) -> bool:
        return name in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)
