"""`mien demo`"""

import logging
from pathlib import Path
from typing import Annotated

import typer

from mien.cli import options
from mien.config.loading import load_settings
from mien.config.profiles import ProfileName

app = typer.Typer(add_completion=False)
log = logging.getLogger(__name__)

NOTE = "The person is synthetic: a synthesised voice and a generated ECG."
PLOT = "They thank Mien, work at the bench, call a stop, grow tense, and scold it until its breaker trips."


@app.command()
def demo(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the results go.")] = Path("mien-demo"),
    llm: Annotated[
        str, typer.Option(metavar="URL", help="embedded or a URL, in place of templates.")
    ] = "none",
    profile: Annotated[ProfileName, typer.Option(help="Model sizes.")] = ProfileName.SMALL,
    state: options.StateFolder = None,
    seed: options.Seed = 0,
    json: options.Json = False,
) -> None:
    """Play bench talk and a quarrel through the whole loop, with no hardware, and write a report."""
    from mien.cli.run_output import Printer
    from mien.models.store import ModelStore
    from mien.recording.claims import claim
    from mien.recording.report.page import write_report
    from mien.runtime.core import RunOptions
    from mien.runtime.parts.speaking.voice import Voice
    from mien.runtime.running import Run
    from mien.tools.demo.inputs import press_reset_on_cue, write_ecg, write_speech

    speech, ecg = out / "synthetic-person.flac", out / "synthetic-ecg.txt"
    reply, recording, report = out / "reply.wav", out / "session.mcap", out / "report.html"
    flags = {
        "hearing.device": str(speech),
        "hearing.echo": "none",  # a file holds no echo
        "ecg.device": str(ecg),
        "voice.device": str(reply),
        "arm.device": "sim",
        "llm.source": llm,
        "profile": profile,
    }
    settings = load_settings(None, flags)
    out.mkdir(parents=True, exist_ok=True)
    log.info("%s %s", NOTE, PLOT)
    with claim(recording):  # another demo in this folder would be playing these files
        write_speech(speech, Voice(settings, ModelStore()))
        write_ecg(ecg)

    with Run(settings, RunOptions(state, seed, recording), fast=True) as run:
        Printer(run, as_json=json).follow(run.body.session)
        press_reset_on_cue(run.body.session)
        run.play(serve=False)
    write_report(recording, report, NOTE)
    log.info("Read %s, listen to %s, or watch it: mien replay %s --serve", report, reply, recording)
