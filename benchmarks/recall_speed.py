"""How long recall takes as the store grows, beside a bare cosine search over the same vectors.

    python benchmarks/recall_speed.py [--json]

The memories are synthetic. The remark was read when it was heard, so that time is not counted. Nor is the
model that judges whether a candidate answers the question.
Times are processor time. Exits 1 if a recall over 10,000 memories takes over 10 ms, or grows
worse than linearly.
"""

import argparse
import itertools
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from mien.config.settings import Settings
from mien.dialogue.reading.reader import Reader
from mien.language.claims import claim_in
from mien.models.store import ModelStore
from mien.models.text.reader import TextReader
from mien.signals import DEFAULT_PERSON, Memory, MemoryKind, Recall
from mien.storage import tables
from mien.storage.database import Database
from mien.storage.store import Storage

SIZES = (1_000, 10_000, 20_000)
TARGET_MS = 10.0
NOW, NOW_UNIX_S = "2026-01-05T09:00:00+00:00", 1_767_603_600.0
SUBJECTS = ("I", "My sister", "My boss", "Our team", "My neighbour")
DEEDS = ("bought", "repaired", "lost", "measured", "ordered", "cleaned")
THINGS = ("a pipette", "the old bicycle", "a blue kettle", "the samples", "a train ticket")
NEEDLE = "My cat is called Pebble"
REMARKS = (
    "What's my cat called?",
    "What did my sister buy?",
    "Where did I put my passport?",
    "I'm thinking of getting a new bicycle",
    "Can you explain how a pipette works?",
    "我的猫叫什么名字？",
)


def fill(folder: Path, size: int, reader: TextReader) -> np.ndarray:
    """Each memory takes its sentence's real vector, with a little noise in place of encoding its number."""
    random = np.random.default_rng(0)
    sentences = [" ".join(words) for words in itertools.product(SUBJECTS, DEEDS, THINGS)]
    vectors = reader.embed(sentences)[np.arange(size) % len(sentences)] + random.normal(0, 0.01, (size, 384))
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
    texts = [
        f"{sentence} for job {number}" for number, sentence in zip(range(size), itertools.cycle(sentences))
    ]
    texts[size // 2], vectors[size // 2] = NEEDLE, reader.embed([NEEDLE])[0]
    with closing(Database(folder)) as database, database.writing() as sql:
        person = tables.add_person(sql, DEFAULT_PERSON)
        for text, vector in zip(texts, vectors, strict=True):
            memory = Memory(text, MemoryKind.FACT, NOW_UNIX_S - random.uniform(0, 3e7))
            tables.insert_memory(sql, person, memory, vector)
    return vectors


def median_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(25):
        began = time.process_time()
        work()
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times)


def measure(size: int, reader: TextReader) -> dict[str, float]:
    questions = {remark: Reader(reader).read(remark).question for remark in REMARKS}
    with tempfile.TemporaryDirectory() as folder:
        vectors = fill(Path(folder), size, reader)
        began = time.process_time()
        with closing(Storage(Path(folder), Settings(), reader.embed)) as storage:
            storage.standing(None)
            load_ms = 1000 * (time.process_time() - began)

            def recall(remark: str) -> list:
                claim_in.cache_clear()  # as if these memories had not come up before
                return storage.serve(Recall(1, DEFAULT_PERSON, remark, NOW, questions[remark]))

            if recall(REMARKS[0])[0].answers[0].memory.text != NEEDLE:
                sys.exit(f"the wrong memory was recalled among {size}")
            times = [median_ms(lambda remark=remark: recall(remark)) for remark in REMARKS]
    bare_ms = median_ms(lambda: np.argsort(np.einsum("ij,j->i", vectors, vectors[0]))[-12:])
    figures = {"median_ms": statistics.median(times), "slowest_ms": max(times), "bare_search_ms": bare_ms}
    return {"memories": size, **figures, "load_ms": load_ms}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    reader = TextReader(ModelStore())
    rows = {size: measure(size, reader) for size in SIZES}
    for row in rows.values():
        line = (
            "{memories:>6} memories: {median_ms:.1f} ms, the slowest remark {slowest_ms:.1f} ms; "
            "a bare search {bare_search_ms:.1f} ms; loaded in {load_ms:.0f} ms"
        )
        print(json.dumps(row) if as_json else line.format(**row))
    linear = rows[SIZES[-1]]["median_ms"] / rows[SIZES[0]]["median_ms"] <= SIZES[-1] / SIZES[0]
    sys.exit(rows[10_000]["slowest_ms"] > TARGET_MS or not linear)


if __name__ == "__main__":
    main()
