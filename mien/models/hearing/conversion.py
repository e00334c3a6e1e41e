"""Turns a Whisper checkpoint in safetensors into a CTranslate2 model, without PyTorch."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mien.models.hearing.network import SILENCE_FILE
from mien.models.hearing.whisper import Whisper
from mien.models.weights import Weights

CHECKPOINT_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")

Tensors = Mapping[str, NDArray[Any]]


def convert_whisper(checkpoint: Path, destination: Path) -> None:
    from ctranslate2.specs import WhisperSpec

    shape = _read_json(checkpoint / "config.json")
    generation = _read_json(checkpoint / "generation_config.json")
    tensors = Weights(checkpoint / "model.safetensors")
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    _fill_encoder(spec.encoder, tensors)
    _fill_decoder(spec.decoder, tensors)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.register_vocabulary(_vocabulary(checkpoint / "tokenizer.json", shape["vocab_size"]))
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(destination))
    shutil.copyfile(checkpoint / "tokenizer.json", destination / "tokenizer.json")
    np.save(destination / SILENCE_FILE, Whisper(destination).silence.astype(np.float16))


def _read_json(file: Path) -> Any:
    return json.loads(file.read_text(encoding="utf-8"))


def _vocabulary(tokenizer_file: Path, size: int) -> list[str]:
    from tokenizers import Tokenizer

    ids = Tokenizer.from_file(str(tokenizer_file)).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    return tokens + [f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens))]


def _fill_encoder(encoder: Any, tensors: Tensors) -> None:
    _fill_linear(encoder.conv1, tensors, "model.encoder.conv1")
    _fill_linear(encoder.conv2, tensors, "model.encoder.conv2")
    _fill_stack(encoder, tensors, "model.encoder")


def _fill_decoder(decoder: Any, tensors: Tensors) -> None:
    decoder.embeddings.weight = decoder.projection.weight = _copy(
        tensors["model.decoder.embed_tokens.weight"]
    )
    _fill_stack(decoder, tensors, "model.decoder")
    for index, layer in enumerate(decoder.layer):
        name = f"model.decoder.layers.{index}.encoder_attn"
        _fill_linear(layer.attention.linear[0], tensors, f"{name}.q_proj")
        _fill_linear(layer.attention.linear[1], tensors, f"{name}.k_proj", f"{name}.v_proj")
        _fill_linear(layer.attention.linear[2], tensors, f"{name}.out_proj")
        _fill_norm(layer.attention.layer_norm, tensors, f"{name}_layer_norm")


def _fill_stack(stack: Any, tensors: Tensors, prefix: str) -> None:
    """All that the encoder and the decoder have in common."""
    stack.position_encodings.encodings = _copy(tensors[f"{prefix}.embed_positions.weight"])
    _fill_norm(stack.layer_norm, tensors, f"{prefix}.layer_norm")
    for index, layer in enumerate(stack.layer):
        name = f"{prefix}.layers.{index}"
        attention = layer.self_attention
        _fill_linear(attention.linear[0], tensors, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        _fill_linear(attention.linear[1], tensors, f"{name}.self_attn.out_proj")
        _fill_norm(attention.layer_norm, tensors, f"{name}.self_attn_layer_norm")
        _fill_linear(layer.ffn.linear_0, tensors, f"{name}.fc1")
        _fill_linear(layer.ffn.linear_1, tensors, f"{name}.fc2")
        _fill_norm(layer.ffn.layer_norm, tensors, f"{name}.final_layer_norm")


def _fill_linear(linear: Any, tensors: Tensors, *names: str) -> None:
    """Several names are fused into one layer. Whisper's keys have no bias."""
    weights = {name: tensors[f"{name}.weight"] for name in names}
    biases = [tensors.get(f"{name}.bias", np.zeros(len(weight))) for name, weight in weights.items()]
    linear.weight = np.concatenate(list(weights.values()), dtype=np.float32)
    linear.bias = np.concatenate(biases, dtype=np.float32)


def _fill_norm(norm: Any, tensors: Tensors, name: str) -> None:
    norm.gamma = _copy(tensors[f"{name}.weight"])
    norm.beta = _copy(tensors[f"{name}.bias"])


def _copy(tensor: NDArray[Any]) -> NDArray[np.float32]:
    return np.array(tensor, dtype=np.float32)
