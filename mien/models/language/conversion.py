"""Turns the publisher's Llama or Qwen weights into a quantised graph that can be observed and steered.

Inputs: the new tokens' `vectors`, the `steering` added to the residual stream half-way up, the positions
to be `scored`, two lengths, and each layer's cache. Outputs: the scored positions' `logits`, the
`residual` stream just before steering, and the caches.
"""

import json
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from tokenizers import Tokenizer

from mien.models.language.decoder import head_width
from mien.models.language.integer_linear import IntegerLinears
from mien.models.onnx_graph import CONTRIB, GraphWriter, save_token_table
from mien.models.weights import Weights
from mien.signals import MienError

_MOST_POSITIONS = 8192


Linear = Callable[[str, NDArray[Any], NDArray[Any] | None], str]


def convert_decoder(
    downloads: Path, folder: Path, config: Any, bits: int, stem: str = "model", *, rotated: bool = False
) -> None:
    """`stem` begins the name of each of the decoder's tensors. `rotated` is quicker, and is for 8 bits."""
    config = _plain(config) | {"rotated": rotated}
    (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")
    vocabulary = _save_tokenizer(downloads / "tokenizer.json", folder / "tokenizer.json")
    tensors = Weights(*downloads.glob("*.safetensors"))
    table = f"{stem}.embed_tokens.weight"
    save_token_table(folder / "tokens.npy", tensors[table][:vocabulary])

    graph = GraphWriter(folder / "decoder.onnx", bits=bits, block_size=32)
    eight_bit: Linear = IntegerLinears(graph).linear if rotated else partial(graph.linear, bits=8)
    llama = _Llama(graph, eight_bit if bits == 8 else graph.linear, tensors, config, stem)
    width, depth = config["hidden_size"], config["num_hidden_layers"]
    state = graph.input("vectors", [1, "new", width])
    for index in range(depth):
        if index == depth // 2:
            graph.node("Identity", state, outputs=[graph.output("residual", [1, "new", width])])
            state = graph.node("Add", state, graph.input("steering", ["new", width]))
        state = llama.layer(state, index)

    scored = graph.node("Gather", state, graph.input("scored", ["scored"], TensorProto.INT64), axis=1)
    # Its rows beyond the vocabulary are padding. It suffers most from rounding, so it always gets 8 bits.
    head = tensors[table if config.get("tie_word_embeddings") else "lm_head.weight"][:vocabulary]
    logits = eight_bit(llama.normalise(scored, f"{stem}.norm"), head, None)
    graph.node("Identity", logits, outputs=[graph.output("logits", [1, "scored", len(head)])])
    graph.save()


def _plain(config: Any) -> dict[str, Any]:
    """With what some publishers leave out, or keep elsewhere."""
    rope = config.get("rope_parameters") or config
    if rope.get("rope_type", "default") != "default":
        raise MienError(f"a model whose rope_type is {rope['rope_type']!r} cannot be embedded")
    return {
        **config,
        "head_dim": head_width(config),
        "rope_theta": float(rope["rope_theta"]),
        "max_position_embeddings": min(config["max_position_embeddings"], _MOST_POSITIONS),
    }


def _save_tokenizer(source: Path, target: Path) -> int:
    """Returns how many tokens it has. All added ones become special, so that no typed text turns into one."""
    tokenizer = json.loads(source.read_bytes())
    for added in tokenizer["added_tokens"]:
        added["special"] = True
    target.write_text(json.dumps(tokenizer), encoding="utf-8")
    return int(Tokenizer.from_file(str(target)).get_vocab_size())


class _Llama:
    def __init__(
        self, graph: GraphWriter, linear: Linear, tensors: Mapping[str, NDArray[Any]], config: Any, stem: str
    ) -> None:
        self._stem = stem
        self._graph = graph
        self._multiply = linear
        self._tensors = tensors
        self._config = config
        self._head_width = config["head_dim"]
        self._lengths = [
            graph.input("last_position", [1], TensorProto.INT32),
            graph.input("length", [], TensorProto.INT32),
        ]
        turn_rates = config["rope_theta"] ** -(np.arange(0, self._head_width, 2) / self._head_width)
        angles = np.outer(np.arange(config["max_position_embeddings"]), turn_rates)
        self._rotations = [graph.constant(wave(angles).astype(np.float32)) for wave in (np.cos, np.sin)]

    def layer(self, state: str, index: int) -> str:
        graph, name = self._graph, f"{self._stem}.layers.{index}"
        attended = self._attend(self.normalise(state, f"{name}.input_layernorm"), index)
        state = graph.node("Add", state, self._linear(attended, f"{name}.self_attn.o_proj"))

        normal = self.normalise(state, f"{name}.post_attention_layernorm")
        gate = self._linear(normal, f"{name}.mlp.gate_proj")
        opened = graph.node("QuickGelu", gate, domain=CONTRIB, alpha=1.0)  # with this alpha it is SiLU
        gated = graph.node("Mul", opened, self._linear(normal, f"{name}.mlp.up_proj"))
        return graph.node("Add", state, self._linear(gated, f"{name}.mlp.down_proj"))

    def normalise(self, state: str, name: str) -> str:
        gain = self._graph.constant(self._tensors[f"{name}.weight"].astype(np.float32))
        epsilon = self._config["rms_norm_eps"]
        return self._graph.node("SimplifiedLayerNormalization", state, gain, epsilon=epsilon)

    def _attend(self, state: str, index: int) -> str:
        graph, config = self._graph, self._config
        packed = self._project(state, f"{self._stem}.layers.{index}.self_attn")
        cache_shape = [1, config["num_key_value_heads"], "capacity", self._head_width]
        parts = (f"keys_{index}", f"values_{index}")
        return graph.node(
            "GroupQueryAttention",
            packed,
            "",  # the keys and values are packed with the queries
            "",
            *(graph.input(f"past_{part}", cache_shape) for part in parts),
            *self._lengths,
            *self._rotations,
            outputs=[f"attended_{index}", *(graph.output(part, cache_shape) for part in parts)],
            domain=CONTRIB,
            num_heads=config["num_attention_heads"],
            kv_num_heads=config["num_key_value_heads"],
            do_rotary=1,
        )

    def _project(self, state: str, name: str) -> str:
        """The queries, keys and values, side by side."""
        graph = self._graph
        if f"{name}.q_norm.weight" not in self._tensors:
            return self._linear(state, *(f"{name}.{part}_proj" for part in "qkv"))
        # Qwen3 normalises each head's queries and keys.
        apart, together = (
            graph.constant(np.array([0, 0, -1, *last], np.int64)) for last in ([self._head_width], [])
        )
        parts = []
        for part in "qk":
            heads = graph.node("Reshape", self._linear(state, f"{name}.{part}_proj"), apart)
            parts.append(graph.node("Reshape", self.normalise(heads, f"{name}.{part}_norm"), together))
        return graph.node("Concat", *parts, self._linear(state, f"{name}.v_proj"), axis=2)

    def _linear(self, source: str, *names: str) -> str:
        def joined(part: str) -> NDArray[np.float32]:
            return np.concatenate([self._tensors[f"{name}.{part}"] for name in names], dtype=np.float32)

        has_bias = f"{names[0]}.bias" in self._tensors
        return self._multiply(source, joined("weight"), joined("bias") if has_bias else None)
