"""The embedded model beside llama.cpp's server: the same weights at 8 bits, the same tokens and threads.

They take turns, so that other load falls on both alike. llama.cpp's times are its own, and leave out HTTP.
Ratios under 1 are in the embedded model's favour. It needs llama-server and llama-quantize on PATH, built for
this processor: conda-forge's x86 build has no AVX2, and is several times slower. The result names the build.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import httpx

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from mien.config.settings import Settings
from mien.models.language.choose import embedded_spec
from mien.models.language.embedded import EmbeddedModel
from mien.models.store import ModelStore
from mien.signals import ChatMessage
from tests.models.language.gguf_writer import write_gguf
from tests.models.language.llama_cpp import llama_server

REPLY_TOKENS = 16
TALK = (
    ChatMessage(
        "system", "You are a helpful AI in a spoken conversation. Write only what you say aloud. " * 6
    ),
    ChatMessage("user", "Can you tell me why ice floats?"),
    ChatMessage("assistant", "Ice is less dense than water, so it floats."),
)
QUESTIONS = (
    "Explain at length how bread rises in the oven.",
    "Describe at length a walk along the coast in winter.",
    "Tell me a long story about a lighthouse keeper.",
)


def write_q8_0(downloads: Path, folder: Path) -> None:
    write_gguf(downloads, folder)
    command = ["llama-quantize", folder / "model.gguf", folder / "q8_0.gguf", "Q8_0"]
    subprocess.run(command, check=True, capture_output=True)
    (folder / "model.gguf").unlink()


def llama_cpp_features() -> str:
    """It lists the instructions that it uses before it finds that there is no model."""
    command = ["llama-server", "--verbose", "--model", "absent.gguf", "--host", "127.0.0.1", "--port", "0"]
    said = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    return " ".join(re.findall(r"(\w+) = 1 \|", said.partition("CPU :")[2].partition("\n")[0]))


def embedded_ms(model: EmbeddedModel, prompt: list[int]) -> tuple[float, float]:
    """To the first token, and for each one after it."""
    began_s = time.perf_counter()
    times_s = [time.perf_counter() for piece in model.generate(prompt, seed=0) if piece]
    return 1000 * (times_s[0] - began_s), 1000 * (times_s[-1] - times_s[0]) / (len(times_s) - 1)


def llama_cpp_ms(url: str, prompt: list[int], tokens: int = REPLY_TOKENS) -> tuple[float, float]:
    request = {"prompt": prompt, "n_predict": tokens, "temperature": 0, "cache_prompt": True}
    timings = httpx.post(f"{url}/completion", json=request, timeout=300).json()["timings"]
    return timings["prompt_ms"], timings["predicted_ms"] / max(timings["predicted_n"] - 1, 1)


def measure(profile: str, threads: int, rounds: int) -> dict[str, object]:
    llm = {"threads": threads, "temperature": 0, "reply_tokens": REPLY_TOKENS}
    settings, store = Settings(profile=profile, llm=llm), ModelStore()
    spec = embedded_spec(settings)
    model = EmbeddedModel(store.get(spec), settings.llm)
    gguf = store.get(replace(spec, name=f"benchmark-{profile}-q8_0-v1", former_name=None, convert=write_q8_0))
    pairs_ms = defaultdict(list)
    options = ("--threads", str(threads), "--threads-batch", str(threads), "--cache-ram", "0")
    with llama_server(gguf / "q8_0.gguf", options) as url:
        for number in range(rounds):
            model.decoder.run([7])  # each forgets its cache
            llama_cpp_ms(url, [7], tokens=1)
            for turn, stage in enumerate(("cold_first_token", "warm_first_token")):
                question = ChatMessage("user", QUESTIONS[(number + turn) % len(QUESTIONS)])
                prompt = model.prompt_tokens([*TALK, question])
                first, later = zip(embedded_ms(model, prompt), llama_cpp_ms(url, prompt), strict=True)
                pairs_ms[stage].append(first)
                pairs_ms["later_token"].append(later)
    figures: dict[str, object] = {"threads": threads, "prompt_tokens": len(prompt)}
    figures["llama_cpp_build"] = llama_cpp_features()
    for stage, pairs in pairs_ms.items():
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        ratio = statistics.median(one / other for one, other in pairs)
        figures[stage] = {"embedded_ms": round(ours), "llama_cpp_ms": round(theirs), "ratio": round(ratio, 2)}
        if stage == "later_token":
            figures["tokens_per_s"] = {
                "embedded": round(1000 / ours, 1),
                "llama_cpp": round(1000 / theirs, 1),
            }
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", choices=["small", "standard"], default="standard")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    print(json.dumps(measure(options.profile, options.threads, options.rounds)))
