"""The standard profile's quicker layers, and the guessing that they allow, on a toy model."""

import json

import numpy as np
import onnxruntime
import pytest

from mien.config.sections.llm import LlmSettings
from mien.models.language.conversion import convert_decoder
from mien.models.language.embedded import EmbeddedModel
from mien.models.language.guessing import guess_after
from mien.models.language.integer_linear import IntegerLinears
from mien.models.onnx_graph import GraphWriter
from tests.models.language.asking import ask
from tests.models.language.toy_qwen import write_toy_qwen


def test_a_huge_value_spoils_neither_its_own_token_nor_its_neighbours(tmp_path):
    dice = np.random.default_rng(0)
    weight, tokens = dice.normal(size=(96, 256)), dice.normal(size=(1, 4, 256)).astype(np.float32)
    weight[:, 7], tokens[0, 1, 7], tokens[0, 2], tokens[0, 3] = 0, 60, 1000 * tokens[0, 2], 0
    graph = GraphWriter(tmp_path / "layer.onnx", bits=8, block_size=32)
    product = IntegerLinears(graph).linear(graph.input("tokens", [1, "count", 256]), weight)
    graph.node("Identity", product, outputs=[graph.output("product", [1, "count", 96])])
    graph.save()

    [got] = onnxruntime.InferenceSession(tmp_path / "layer.onnx").run(None, {"tokens": tokens})

    exact = tokens @ weight.T
    most_error = np.array([0.02, 0.06, 0.02, 0])  # unrotated, the huge value would cost 0.14
    assert np.all(np.linalg.norm(got - exact, axis=2) <= most_error * np.linalg.norm(exact, axis=2))


def test_guessing_saves_passes_and_changes_no_word(tmp_path, monkeypatch):
    write_toy_qwen(published := tmp_path / "published", "qwen2")
    convert_decoder(
        published, tmp_path, json.loads((published / "config.json").read_bytes()), 8, rotated=True
    )
    model = EmbeddedModel(tmp_path, LlmSettings(threads=1, reply_tokens=24))
    prompt, passes, run = model.prompt_tokens(ask("Hi").messages), [], model.decoder.run

    def counted(tokens, **options):
        passes.append(list(tokens))
        return run(tokens, **options)

    monkeypatch.setattr(model.decoder, "run", counted)
    model.decoder.is_quick_in_bulk = False
    plain, said = list(filter(None, model.generate(prompt, seed=0))), passes[-1]
    model.decoder.is_quick_in_bulk = True
    monkeypatch.setattr(model, "_stock", [*said[:-12], 5, *said[-11:]])  # right, but for one token
    passes.clear()

    assert list(filter(None, model.generate(prompt, seed=0))) == plain
    assert len(passes) < (len(said) - len(prompt)) * 2 / 3


@pytest.mark.parametrize(("tokens", "guess"), [([1, 2], [3, 4, 9]), ([8, 2], [6, 7]), ([8], [0])])
def test_the_longest_and_then_the_latest_match_is_followed(tokens, guess):
    assert guess_after(tokens, stock=[0, 0, 0, 0, 1, 2, 3, 4, 9, 2, 6, 7], otherwise=0) == guess
