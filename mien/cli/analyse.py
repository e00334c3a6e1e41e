"""`mien analyse`: aligned recordings in, a CSV of every sense over time out."""

import csv
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

import typer

from mien.cli.options import Config, Json, Language, Profile
from mien.cli.output import print_json
from mien.config.loading import load_settings
from mien.language.inert import inert
from mien.signals import MienError

app = typer.Typer(add_completion=False)

LONGEST_OFFSET_S = 7 * 86_400


def _offset(*names: str) -> Any:
    return typer.Option(*names, metavar="S", help="When this recording begins on the common clock.")


@app.command()
def analyse(
    mic: Annotated[
        Path | None,
        typer.Option("--mic", "--audio", metavar="FILE", help="By default, the video's own sound; or none."),
    ] = None,
    camera: Annotated[
        Path | None, typer.Option("--camera", "--video", metavar="FILE", help="A video.")
    ] = None,
    ecg: Annotated[Path | None, typer.Option(metavar="FILE", help="A WFDB, EDF, CSV or text file.")] = None,
    mic_offset: Annotated[float, _offset("--mic-offset", "--audio-offset")] = 0.0,
    camera_offset: Annotated[float, _offset("--camera-offset", "--video-offset")] = 0.0,
    ecg_offset: Annotated[float, _offset("--ecg-offset")] = 0.0,
    baseline: Annotated[
        str | None, typer.Option(metavar="START:END", help="Seconds in which the person is at rest.")
    ] = None,
    step: Annotated[float, typer.Option(metavar="S", help="The length of a row.")] = 1.0,
    rate: Annotated[
        float | None, typer.Option(metavar="HZ", help="For an ECG that does not give it.")
    ] = None,
    channel: Annotated[
        str | None, typer.Option(metavar="NAME", help="The ECG's: a name, or a number from 1.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="By default, standard output.")] = None,
    language: Language = None,
    profile: Profile = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Read recordings of one person into a table over time. It never replies, and stores nothing else."""
    from mien.tools.analysis import table
    from mien.tools.analysis.recordings import Recordings, Track

    flags = {"language": language, "profile": profile, "ecg.rate_hz": rate, "ecg.channel": channel}
    settings = load_settings(config, flags)
    given = [("mic", mic, mic_offset), ("camera", camera, camera_offset), ("ecg", ecg, ecg_offset)]
    tracks = {name: Track(file, offset_s) for name, file, offset_s in given if file and str(file) != "none"}
    if not tracks:
        raise MienError("name at least one recording, with --mic, --camera or --ecg")
    if not 0.05 <= step <= 3600:
        raise MienError(f"--step: {step:g} s is outside 0.05 to 3600")
    for name, _, offset_s in given:
        if not abs(offset_s) <= LONGEST_OFFSET_S:
            raise MienError(f"--{name}-offset: {offset_s:g} s is over a week; count from the first recording")
        if offset_s and name not in tracks:
            raise MienError(f"--{name}-offset needs --{name}")
    if out and any(out.resolve() == track.file.resolve() for track in tracks.values()):
        raise MienError(f"{out}: it is one of the recordings, and would be overwritten")
    if out and not out.parent.is_dir():
        raise MienError(f"{out}: there is no folder {out.parent}")
    baseline_s = _interval(baseline) if baseline else None

    recordings = Recordings(
        settings, tracks.get("mic"), tracks.get("camera"), tracks.get("ecg"), soundtrack=mic is None
    )
    rows = table.analyse(recordings, settings, step, baseline_s)
    if not (first := list(islice(rows, 1))):  # before --out is opened, so that a refusal leaves it as it was
        raise MienError("the recordings hold nothing after 0 s; check the offsets")
    _write(chain(first, rows), table.COLUMNS, out, as_json)


def _interval(text: str) -> tuple[float, float]:
    ends = re.fullmatch(r"(-?\d+\.?\d*) *[-:, ] *(-?\d+\.?\d*)", text.strip())
    if not ends or float(ends[1]) >= float(ends[2]):
        raise MienError(f"--baseline: {text!r} is not START:END in seconds, such as 0:60")
    return float(ends[1]), float(ends[2])


def _write(
    rows: Iterable[Mapping[str, object]], columns: Iterable[str], out: Path | None, as_json: bool
) -> None:
    with out.open("w", encoding="utf-8", newline="") if out else nullcontext(sys.stdout) as stream:
        writer = csv.writer(stream, lineterminator="\n") if out or not as_json else None
        if writer:
            writer.writerow(columns)
        for row in rows:
            if writer:
                writer.writerow(map(_cell, row.values()))
            if as_json:
                print_json(row)


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4)
    if not isinstance(value, str):
        return value
    # A spreadsheet would run words that begin like a formula.
    return f"'{text}" if (text := inert(value)).startswith(("=", "+", "-", "@")) else text
