"""Plays the same utterances, in real time, into Mien and into Pipecat, and times each one's answers.

Both get the same Whisper weights in int8, the same Piper voice and the same instant server, one after the
other. Both are scored alike, from the sound that they played. Pipecat is installed once, in Mien's cache.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path

from conversation.mock_server import ANSWERS, mock_server
from conversation.plot import plot_delay_against_cut_offs
from conversation.session import FOLDERS, Spoken, cut_offs, latencies_ms, write_session
from conversation.word_errors import error_percent, missed_percent
from huggingface_hub import hf_hub_download

from mien.config.folders import cache_folder
from mien.config.settings import Settings
from mien.models.hearing.specs import whisper_folder
from mien.models.store import ModelStore
from mien.models.synthesis.voices import ENGLISH_VOICE, voice_spec

PIPECAT = "pipecat-ai[whisper,piper]==1.15.0"
# Under Mien's shortest pause, since Pipecat starts to transcribe only after it.
TUNED_PAUSE_S = 0.2
PEERS = cache_folder() / "peers"
BOT = Path(__file__).parent / "conversation" / "pipecat_bot.py"


def pipecat_python() -> Path:
    environment = PEERS / "pipecat"
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    installed = environment / "installed.txt"
    if not installed.exists() or installed.read_text(encoding="utf-8") != PIPECAT:
        venv.create(environment, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", PIPECAT], check=True, stdout=sys.stderr)
        installed.write_text(PIPECAT, encoding="utf-8")
    return python


def published_voice() -> str:
    spec = voice_spec(ENGLISH_VOICE)
    files = [hf_hub_download(spec.repository, file, local_dir=PEERS / "voices") for file in spec.files]
    return next(file for file in files if file.endswith(".onnx"))


def json_lines(*command: object) -> list[dict]:
    result = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", check=False)
    if result.returncode:
        sys.exit(result.stderr[-4000:])
    return [json.loads(line) for line in result.stdout.splitlines()]


def run_mien(session: Path, played: Path, llm: str, profile: str, pause_s: float | None) -> list[dict]:
    config = played.with_suffix(".toml")
    config.write_text(f"[hearing]\nshortest_pause_s = {pause_s}" if pause_s else "", encoding="utf-8")
    lines = json_lines(
        *(sys.executable, "-m", "mien", "run", "--json", "--mic", session, "--speaker", played, "--llm", llm),
        *("--profile", profile, "--voice", ENGLISH_VOICE, "--state", played.with_suffix(""), "--port", 0),
        *("--config", config),
    )
    return [line for line in lines if line["type"] == "turn"]


def run_pipecat(session: Path, played: Path, llm: str, profile: str, pause_s: float | None) -> list[dict]:
    """With a pause, it is tuned for speed."""
    settings = Settings(profile=profile)
    return json_lines(
        *(pipecat_python(), BOT, "--mic", session, "--speaker", played, "--llm", llm),
        *("--whisper", whisper_folder(settings, ModelStore()), "--voice", published_voice()),
        *(("--pauses", pause_s, settings.hearing.longest_pause_s) if pause_s else ()),
    )


def turns_of_each(turns: list[dict], script: list[Spoken]) -> list[list[dict]]:
    if len(turns) == len(script):  # a turn is stamped when its reply ends, which a long one does late
        return [[turn] for turn in turns]
    starts_s = [*(spoken.start_s for spoken in script), math.inf]
    return [[turn for turn in turns if start <= turn["t"] < end] for start, end in pairwise(starts_s)]


def from_server(turns: list[dict]) -> bool:
    """Mien's own lines need no server, so they would flatter its time."""
    return not turns or any(answer.startswith(turns[-1].get("reply", "")) for answer in ANSWERS)


def score(played: Path, turns: list[dict], script: list[Spoken], system: str, speech: str) -> dict:
    each = turns_of_each(turns, script)[1:]
    waits_ms = latencies_ms(played, script)[1:]
    timed_ms = [ms for ms, own in zip(waits_ms, each, strict=True) if system != "mien" or from_server(own)]
    heard = (" ".join(turn["heard"] for turn in own) for own in each)
    pairs = list(zip(heard, (spoken.text for spoken in script[1:]), strict=True))
    ranked_ms = sorted(timed_ms) + [math.inf] * (len(waits_ms) - len(timed_ms))
    return {
        "ms": rounded(statistics.median(ranked_ms)),
        "p90_ms": rounded(ranked_ms[math.ceil(0.9 * len(ranked_ms)) - 1]),
        "wer": round((missed_percent if speech == "orders" else error_percent)(pairs), 1),
        "cutoffs": cut_offs(played, script[1:]),
        "unanswered": waits_ms.count(math.inf),
        "own_lines": len(waits_ms) - len(timed_ms),  # ranked as infinitely late
        "each_ms": [rounded(wait_ms) for wait_ms in waits_ms],
    }


def rounded(duration_ms: float) -> int | None:
    return round(duration_ms) if math.isfinite(duration_ms) else None


def show(figures: dict[str, object], as_json: bool) -> None:
    lines = [json.dumps(figures)] if as_json else [f"{name:20} {value}" for name, value in figures.items()]
    print(*lines, sep="\n", flush=True)


def measure(arguments: argparse.Namespace) -> Iterator[dict]:
    with tempfile.TemporaryDirectory() as folder, mock_server() as url:
        session = Path(folder) / "session.wav"
        script = write_session(session, arguments.speech, arguments.utterances, arguments.hesitate)
        for index, (pause_s, system) in enumerate(product(arguments.pause or [None], arguments.only)):
            print(f"{system}: {script[-1].end_s:.0f} s of sound", file=sys.stderr)
            played = Path(folder) / f"{index}.wav"
            run = run_pipecat if system in ("pipecat", "tuned") else run_mien
            pause_s = {"pipecat": None, "tuned": pause_s or TUNED_PAUSE_S}.get(system, pause_s)
            turns = run(
                session, played, "embedded" if system == "embedded" else url, arguments.profile, pause_s
            )
            figures = score(played, turns, script, system, arguments.speech)
            yield {"system": system, "pause_s": pause_s, **figures}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", choices=["small", "standard", "large"], default="standard")
    parser.add_argument("--speech", choices=FOLDERS, default="orders")
    parser.add_argument("--utterances", type=int, default=30, choices=range(1, 101), metavar="N")
    parser.add_argument("--hesitate", type=float, default=0.0, metavar="S", help="a pause inside each one")
    parser.add_argument(
        "--only",
        nargs="+",
        choices=["mien", "embedded", "tuned", "pipecat"],
        default=["pipecat", "tuned", "mien"],
        help="embedded: Mien with its own model; tuned: Pipecat tuned for speed",
    )
    parser.add_argument("--pause", type=float, nargs="+", metavar="S", help="shortest pauses to try in turn")
    parser.add_argument("--plot", type=Path, metavar="FILE.svg", help="delay against cut-offs, by --pause")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    summary: dict = {
        name: getattr(arguments, name) for name in ("profile", "speech", "utterances", "hesitate")
    }
    rows = []
    for row in measure(arguments):
        show(row, arguments.json)
        rows.append(row)
        summary |= {f"{row['system']}_{name}": row[name] for name in ("ms", "wer", "cutoffs", "unanswered")}
    for peer, name in (("pipecat", "ratio"), ("tuned", "tuned_ratio")):
        if summary.get("mien_ms") and summary.get(f"{peer}_ms"):
            summary[name] = round(summary["mien_ms"] / summary[f"{peer}_ms"], 3)
    if arguments.plot:
        plot_delay_against_cut_offs(rows, arguments.utterances, arguments.plot)
    show(summary, arguments.json)


if __name__ == "__main__":
    main()
