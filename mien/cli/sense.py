"""`mien sense`: one estimator at a time, with no mind behind it."""

import logging
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from io import TextIOWrapper
from itertools import chain, count
from pathlib import Path
from threading import Timer
from typing import Annotated

import typer

from mien.cli.flags import existing_state_folder
from mien.cli.options import Config, Json, Language, Profile, StateFolder
from mien.cli.output import print_json, show
from mien.config.loading import load_settings
from mien.signals import Frame, Heartbeat, HeartReading, MienError, PartStatus

log = logging.getLogger(__name__)
app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    help="Run one sense on its own. It estimates expression, not feeling.",
)

LONGEST_LINE = 100_000
ECG_BLOCK_S = 1.0

Files = Annotated[list[Path], typer.Argument(metavar="FILE...", show_default=False)]
Plot = Annotated[
    Path | None, typer.Option("--plot", metavar="FILE", help="Draw what the estimator saw, as a PNG.")
]


@app.command()
def text(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="One utterance a line; - is standard input.")],
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """Affect, act and feedback in each line of a text file."""
    from mien.models.store import ModelStore
    from mien.runtime.reading import open_reader
    from mien.tools.plots.senses import TextPlot

    lines = _lines(file)
    if (first := next(lines, None)) is None:
        raise MienError(f"{file}: the file is empty")
    drawing = TextPlot(plot) if plot else None
    reader = open_reader(ModelStore())
    for line in chain([first], lines):
        reading = reader.read(line)
        row = {
            "text": line,
            "valence": reading.valence,
            "arousal": reading.arousal,
            "dominance": reading.dominance,
            "act": reading.act.value,
            "feedback": reading.feedback.value,
            "emergency": reading.emergency and reading.emergency.value,
            "precision": reading.precision,
            "intents": [request.intent.value for request in reading.requests],
        }
        _print(row, as_json)
        if drawing:
            drawing.add(row)
    if drawing:
        drawing.save()


@app.command()
def voice(
    files: Files,
    language: Language = None,
    profile: Profile = None,
    state: StateFolder = None,
    config: Config = None,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """The words in each sound file, which enrolled person spoke them, and affect from the sound alone."""
    from mien.models.store import ModelStore
    from mien.tools.analysis.sound_files import sense_voice
    from mien.tools.plots.senses import VoicePlot

    settings = load_settings(config, {"language": language, "profile": profile})
    drawing = VoicePlot(plot) if plot else None
    for row in sense_voice(files, settings, ModelStore(), existing_state_folder(state)):
        _print(row, as_json)
        if drawing:
            drawing.add(row)
    if drawing:
        drawing.save()


@app.command()
def face(files: Files, config: Config = None, plot: Plot = None, as_json: Json = False) -> None:
    """The nearest face in each picture, or in each frame of a video."""
    from mien.models.face.estimator import FaceEstimator
    from mien.models.store import ModelStore
    from mien.sensors.camera_files import open_picture_file
    from mien.tools.plots.senses import FacePlot

    settings = load_settings(config)
    for file in files:  # so that a bad one is refused before any output
        open_picture_file(file).close()
    drawing = FacePlot(plot, by_time=len(files) == 1) if plot else None
    estimator = FaceEstimator(settings.camera, ModelStore())
    for file in files:
        estimator.restart()
        for frame in open_picture_file(file).read():
            assert isinstance(frame, Frame)
            reading = estimator.read(frame)
            row = {
                "file": str(file),
                "t": reading.at_s,
                "face": reading.valence is not None,
                "valence": reading.valence,
                "arousal": reading.arousal,
                "precision": reading.precision,
                "present": reading.present,
            }
            pose = {name: getattr(reading, name) for name in ("x", "y", "yaw_deg", "pitch_deg", "looking")}
            _print(row | (pose if reading.present else dict.fromkeys(pose)), as_json)
            if drawing:
                drawing.add(frame, estimator.face, reading)
    if drawing:
        drawing.save()


@app.command()
def ecg(
    source: Annotated[str, typer.Argument(help="A serial port, or a WFDB, EDF, CSV or text file.")],
    rate: Annotated[
        float | None, typer.Option(metavar="HZ", help="For a file that does not give it.")
    ] = None,
    board: Annotated[
        str | None, typer.Option(metavar="NAME", help="ad8232, olimex, bitalino or cyton.")
    ] = None,
    baud: Annotated[
        int | None, typer.Option(metavar="N", help="By default, the usual ones are tried.")
    ] = None,
    channel: Annotated[str | None, typer.Option(metavar="NAME", help="A name, or a number from 1.")] = None,
    seconds: Annotated[float | None, typer.Option(metavar="N", min=0, help="Stop after this long.")] = None,
    config: Config = None,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """Each heartbeat, and every second the rate, variability, arousal and signal quality."""
    from mien.models.heart.estimator import HeartEstimator
    from mien.sensors.ecg.source import open_ecg
    from mien.tools.plots.senses import EcgPlot

    flags = {"device": source, "rate_hz": rate, "board": board, "baud": baud, "channel": channel}
    settings = load_settings(config, {f"ecg.{name}": value for name, value in flags.items()})
    drawing = EcgPlot(plot) if plot else None
    started_s = time.monotonic()
    opened = open_ecg(settings.ecg, lambda: time.monotonic() - started_s, ECG_BLOCK_S)
    if opened is None:
        raise MienError("none: name a serial port or a file")
    if opened.live and seconds is not None:
        deadline = Timer(seconds, opened.close)
        deadline.daemon = True
        deadline.start()
    estimator = HeartEstimator()
    with closing(opened), suppress(*[KeyboardInterrupt] if opened.live else []):
        for block in opened.read():
            if isinstance(block, PartStatus):
                log.warning("%s", block.detail)
                continue
            if seconds is not None and block.at_s >= seconds:
                break
            found = estimator.feed(block)
            for each in found:
                _print(_heart_row(each, time.monotonic() - started_s if opened.live else 0.0), as_json)
            if drawing:
                drawing.add(block, found)
    if drawing:
        drawing.save()


def _heart_row(found: Heartbeat | HeartReading, now_s: float) -> dict[str, object]:
    if isinstance(found, Heartbeat):
        return {"type": "beat", "t": found.at_s, "seen_at": max(found.seen_at_s, now_s)}
    return {
        "type": "heart",
        "t": found.at_s,
        "bpm": found.rate_bpm,
        "rmssd_ms": found.rmssd_ms,
        "arousal": found.arousal,
        "quality": found.quality,
        "precision": found.precision,
    }


def _lines(file: Path) -> Iterator[str]:
    try:
        with TextIOWrapper(sys.stdin.buffer if str(file) == "-" else file.open("rb"), "utf-8-sig") as stream:
            for number in count(1):
                if not (line := stream.readline(LONGEST_LINE)):
                    return
                if len(line) == LONGEST_LINE or "\0" in line:
                    raise MienError(
                        f"{file}, line {number}: not text, or over {LONGEST_LINE:,} characters long"
                    )
                yield line.rstrip("\n")
    except UnicodeDecodeError:
        raise MienError(f"{file}: not UTF-8 text; save it as UTF-8") from None


def _print(row: Mapping[str, object], as_json: bool) -> None:
    if as_json:
        print_json(row)
        return
    shown = (
        f"{name} {value:.2f}" if isinstance(value, float) else f"{name} {value}"
        for name, value in row.items()
        if value is not None
    )
    show("  ".join(shown))
