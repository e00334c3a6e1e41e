"""Rewrites a CTranslate2 Whisper as graphs for onnxruntime, with the very same 8-bit weights.

It starts from that model, and not from the publisher's, so that an offline machine needs no new download.
"""

import json
import struct
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from mien.models.onnx_graph import CONTRIB, GraphWriter, save_token_table
from mien.signals import HEARING_RATE_HZ

Variables = dict[str, NDArray[Any]]

HEAD_WIDTH = 64  # in every size of Whisper
_ELEMENTS = ("<f4", "i1", "<i2", "<i4", "<f2")  # by CTranslate2's number for each


def convert_to_graphs(source: Path, destination: Path) -> None:
    from faster_whisper.feature_extractor import FeatureExtractor

    variables = _read_variables(source / "model.bin")
    _write_encoder(_Stack(destination / "encoder.onnx", variables, "encoder"))
    _write_memory(_Stack(destination / "memory.onnx", variables, "decoder"))
    _write_decoder(_Stack(destination / "decoder.onnx", variables, "decoder"))
    save_token_table(destination / "tokens.npy", _as_floats(variables, "decoder/embeddings"))
    bands = variables["encoder/conv1/weight"].shape[1]
    np.save(destination / "bands.npy", FeatureExtractor(bands, HEARING_RATE_HZ).mel_filters)
    config = json.loads((source / "config.json").read_bytes())
    np.savez(destination / "barred.npz", ever=config["suppress_ids"], first=config["suppress_ids_begin"])


class _Stack:
    """The parts that the encoder and the decoder have in common. States are one row for each place."""

    def __init__(self, path: Path, variables: Variables, name: str) -> None:
        self.graph = GraphWriter(path, bits=8, block_size=128)
        self.variables = variables
        self.name = name
        self.width = len(variables[f"{name}/layer_norm/gamma"])
        self.heads = self.width // HEAD_WIDTH
        count = sum(key.startswith(name) and key.endswith("ffn/linear_0/bias") for key in variables)
        self.layers = [f"{name}/layer_{index}" for index in range(count)]

    def numbers(self, *values: int) -> str:
        return self.graph.constant(np.array(values, np.int64))

    def positions(self) -> str:
        return self.graph.constant(self.variables[f"{self.name}/position_encodings/encodings"])

    def normalise(self, state: str, name: str) -> str:
        gain, bias = (self.variables[f"{name}/layer_norm/{part}"] for part in ("gamma", "beta"))
        return self.graph.node("LayerNormalization", state, *map(self.graph.constant, (gain, bias)))

    def dense(self, source: str, name: str) -> str:
        """Each row is scaled by its own peak, since one scale for all would round the quiet rows away.

        The weights are made unsigned: with signed ones, the sums overflow on a processor with only AVX2.
        """
        graph, variables = self.graph, self.variables
        levels = variables[f"{name}/weight"]
        peaks = graph.node("ReduceMax", graph.node("Abs", source), self.numbers(-1))
        product = graph.node(
            "DynamicQuantizeMatMul",
            graph.node("Div", source, peaks),
            graph.constant(np.ascontiguousarray(levels.T).view(np.uint8) + np.uint8(128)),
            graph.constant(1 / variables[f"{name}/weight_scale"]),
            graph.constant(np.full(len(levels), 128, np.uint8)),
            domain=CONTRIB,
        )
        product = graph.node("Mul", product, peaks)
        bias = variables.get(f"{name}/bias")
        return product if bias is None else graph.node("Add", product, graph.constant(bias))

    def split(self, source: str, count: int, axis: int = -1) -> list[str]:
        parts = [f"{source}_{index}" for index in range(count)]
        self.graph.node("Split", source, outputs=parts, axis=axis, num_outputs=count)
        return parts

    def by_head(self, source: str, outputs: tuple[str, ...] = (), order: tuple[int, ...] = (1, 0, 2)) -> str:
        rows = self.graph.node("Reshape", source, self.numbers(0, self.heads, HEAD_WIDTH))
        return self.graph.node("Transpose", rows, outputs=outputs, perm=order)

    def attend(self, queries: str, keys: str, values: str, bias: str | None = None) -> str:
        graph = self.graph
        scores = graph.node(
            "FusedMatMul", self.by_head(queries), keys, domain=CONTRIB, transB=1, alpha=HEAD_WIDTH**-0.5
        )
        shares = graph.node("Softmax", graph.node("Add", scores, bias) if bias else scores)
        mixed = graph.node("Transpose", graph.node("MatMul", shares, values), perm=(1, 0, 2))
        return graph.node("Reshape", mixed, self.numbers(0, self.width))

    def project(self, state: str, layer: str) -> list[str]:
        """Queries, keys and values."""
        name = f"{layer}/self_attention"
        return self.split(self.dense(self.normalise(state, name), f"{name}/linear_0"), 3)

    def add_back(self, state: str, branch: str, name: str) -> str:
        return self.graph.node("Add", state, self.dense(branch, name))

    def feed_forward(self, state: str, layer: str) -> str:
        widened = self.dense(self.normalise(state, f"{layer}/ffn"), f"{layer}/ffn/linear_0")
        return self.add_back(state, self.graph.node("Gelu", widened, domain=CONTRIB), f"{layer}/ffn/linear_1")


def _write_encoder(stack: _Stack) -> None:
    """From a spectrum to states."""
    graph, variables = stack.graph, stack.variables
    state = graph.input("spectrum", [1, "bands", "frames"])
    for name, stride in (("encoder/conv1", 1), ("encoder/conv2", 2)):
        kernel, bias = graph.constant(_as_floats(variables, name)), graph.constant(variables[f"{name}/bias"])
        state = graph.node("Conv", state, kernel, bias, pads=(1, 1), strides=(stride,))
        state = graph.node("Gelu", state, domain=CONTRIB)
    state = graph.node("Transpose", graph.node("Squeeze", state, stack.numbers(0)))
    length = graph.node("Shape", state, end=1)
    state = graph.node("Add", state, graph.node("Slice", stack.positions(), stack.numbers(0), length))
    for layer in stack.layers:
        queries, keys, values = stack.project(state, layer)
        attended = stack.attend(queries, stack.by_head(keys), stack.by_head(values))
        state = stack.feed_forward(stack.add_back(state, attended, f"{layer}/self_attention/linear_1"), layer)
    output = graph.output("states", ["steps", stack.width])
    graph.node("Identity", stack.normalise(state, "encoder"), outputs=[output])
    graph.save()


def _write_memory(stack: _Stack) -> None:
    """From states to the keys and values through which each layer of the decoder hears them."""
    states = stack.graph.input("states", ["steps", stack.width])
    for index, layer in enumerate(stack.layers):
        parts = stack.split(stack.dense(states, f"{layer}/attention/linear_1"), 2)
        for name, part in zip((f"heard_keys_{index}", f"heard_values_{index}"), parts, strict=True):
            stack.by_head(part, (stack.graph.output(name, [stack.heads, "steps", HEAD_WIDTH]),))
    stack.graph.save()


def _write_decoder(stack: _Stack) -> None:
    """From new tokens to the logits after some of them. `sight` says which tokens each one follows."""
    graph = stack.graph
    places = graph.node("Gather", stack.positions(), graph.input("places", ["new"], TensorProto.INT64))
    state = graph.node("Add", graph.input("vectors", ["new", stack.width]), places)
    sight, weights = graph.input("sight", ["new", "all"]), graph.input("log_weights", ["steps"])
    wanted = graph.input("wanted", ["rows"], TensorProto.INT64)
    logits = graph.output("logits", ["rows", "vocabulary"])
    for index, layer in enumerate(stack.layers):
        queries, *new = stack.project(state, layer)
        own, heard = [], []
        for kind, part in zip(("keys", "values"), new, strict=True):
            past = graph.input(f"past_{kind}_{index}", [stack.heads, "past", HEAD_WIDTH])
            present = graph.output(f"{kind}_{index}", [stack.heads, "all", HEAD_WIDTH])
            own.append(graph.node("Concat", past, stack.by_head(part), outputs=[present], axis=1))
            heard.append(graph.input(f"heard_{kind}_{index}", [stack.heads, "steps", HEAD_WIDTH]))
        attended = stack.attend(queries, own[0], own[1], sight)
        state = stack.add_back(state, attended, f"{layer}/self_attention/linear_1")
        queries = stack.dense(stack.normalise(state, f"{layer}/attention"), f"{layer}/attention/linear_0")
        attended = stack.attend(queries, heard[0], heard[1], weights)
        state = stack.feed_forward(stack.add_back(state, attended, f"{layer}/attention/linear_2"), layer)
    last = stack.normalise(graph.node("Gather", state, wanted), "decoder")
    graph.node("Identity", stack.dense(last, "decoder/projection"), outputs=[logits])
    graph.save()


def _as_floats(variables: Variables, name: str) -> NDArray[np.float32]:
    levels = variables[f"{name}/weight"]
    scales = variables.get(f"{name}/weight_scale", np.ones(len(levels), np.float32))
    return np.asarray((levels.T / scales).T, np.float32)


def _read_variables(path: Path) -> Variables:
    """The layout is that of `ctranslate2.specs.LayerSpec`, which can write it but not read it."""
    variables = {}
    with path.open("rb") as file:
        _number(file, "I"), _text(file), _number(file, "I")  # its version, kind and revision
        for _ in range(_number(file, "I")):
            name = _text(file)
            shape = [_number(file, "I") for _ in range(_number(file, "B"))]
            element = _ELEMENTS[_number(file, "B")]
            variables[name] = np.frombuffer(file.read(_number(file, "I")), element).reshape(shape)
        aliases = {_text(file): _text(file) for _ in range(_number(file, "I"))}
    aliases |= {f"{alias}_scale": f"{name}_scale" for alias, name in aliases.items()}
    return variables | {alias: variables[name] for alias, name in aliases.items() if name in variables}


def _number(file: BinaryIO, code: str) -> int:
    return int(struct.unpack(code, file.read(struct.calcsize(code)))[0])


def _text(file: BinaryIO) -> str:
    return file.read(_number(file, "H"))[:-1].decode()
