"""A linear layer in 8-bit integers, with one scale for each token and one for each output.

onnxruntime multiplies these twice as fast as weights that have a scale for every block, and they are smaller.
One scale is too coarse for a language model's few huge values, so the inputs and the weights are first turned
by the same rotation. That spreads such values out and leaves the product as it was
(QuaRot, Ashkboos et al. 2024).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import hadamard

from mien.models.onnx_graph import CONTRIB, GraphWriter

_TURNED_AT_ONCE = 64  # values; every width must be a multiple of it
_MOST_LEVEL = 127
_ZERO_LEVEL = 128


class IntegerLinears:
    def __init__(self, graph: GraphWriter) -> None:
        self._graph = graph
        signs = np.random.default_rng(0).choice([-1, 1], (_TURNED_AT_ONCE, 1))
        self._rotation = (signs * hadamard(_TURNED_AT_ONCE) / np.sqrt(_TURNED_AT_ONCE)).astype(np.float32)
        self._turn = graph.constant(self._rotation)
        self._in_groups = graph.constant(np.array([-1, _TURNED_AT_ONCE], np.int64))
        self._last_axis = graph.constant(np.array([-1], np.int64))
        self._tiny = graph.constant(np.array(1e-12, np.float32))
        self._step = graph.constant(np.array(1 / _MOST_LEVEL, np.float32))
        self._zero = graph.constant(np.array(_ZERO_LEVEL, np.uint8))
        self._quantised: dict[str, tuple[str, str]] = {}

    def linear(self, source: str, weight: NDArray[Any], bias: NDArray[Any] | None = None) -> str:
        """`source @ weight.T + bias`."""
        graph = self._graph
        if source not in self._quantised:
            self._quantised[source] = self._quantise(source)
        levels, peak = self._quantised[source]
        weight_levels, row_scales = self._weight_levels(weight)
        weights, scales = graph.constant(weight_levels), graph.constant(row_scales)
        product = graph.node(
            "MatMulIntegerToFloat", levels, weights, self._step, scales, self._zero, domain=CONTRIB
        )
        product = graph.node("Mul", product, peak)
        return product if bias is None else graph.node("Add", product, graph.constant(bias))

    def _quantise(self, source: str) -> tuple[str, str]:
        """Each token by its own peak, so that none depends on those computed with it."""
        node = self._graph.node
        turned = node("MatMul", node("Reshape", source, self._in_groups), self._turn)
        turned = node("Reshape", turned, node("Shape", source), allowzero=1)
        peak = node("Add", node("ReduceMax", node("Abs", turned), self._last_axis), self._tiny)
        return node("QuantizeLinear", node("Div", turned, peak), self._step, self._zero), peak

    def _weight_levels(self, weight: NDArray[Any]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        turned = (weight.reshape(-1, _TURNED_AT_ONCE).astype(np.float32) @ self._rotation).reshape(
            weight.shape
        )
        # Without VNNI, x86 adds each two neighbouring products in 16 bits, which must not overflow.
        pairs = np.abs(turned[:, 0::2] + turned[:, 1::2]).max(axis=1)
        scales = np.maximum(np.maximum(pairs, np.abs(turned).max(axis=1)), 1e-12) / _MOST_LEVEL
        turned /= scales[:, None]
        return np.rint(turned, out=turned).astype(np.int8).T, scales.astype(np.float32)
