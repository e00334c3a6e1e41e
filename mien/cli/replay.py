"""`mien replay`"""

import asyncio
import logging
from pathlib import Path
from typing import Annotated

import typer

from mien.cli import options
from mien.cli.output import print_json
from mien.config.loading import load_settings
from mien.signals import MienError, Turn, ViewerTurn

app = typer.Typer(add_completion=False)
log = logging.getLogger(__name__)


@app.command()
def replay(
    recording: Annotated[Path, typer.Argument(metavar="FILE.mcap")],
    soul: options.Soul = None,
    serve: Annotated[
        bool, typer.Option("--serve", help="Play it in the console, with a time slider.")
    ] = False,
    port: options.Port = None,
    config: options.Config = None,
    json: options.Json = False,
) -> None:
    """Run the recorded evidence through the mind again, and check that it gives the same states."""
    from mien.cli.outcomes import show_turn
    from mien.recording.json_lines import run_line
    from mien.recording.replay import Replay

    again = Replay(recording, soul)
    if serve:
        from mien.tools.replay_viewer import serve_recording

        flags = {"console.port": port, "avatar.mirror": again.mirror or None}
        signals = again.signals() if soul else again.as_recorded()
        asyncio.run(serve_recording(load_settings(config, flags), signals))
        return

    for _, signal in again.signals():
        if json and (line := run_line(signal)):
            print_json(line)
        elif not json and isinstance(signal, Turn | ViewerTurn):
            show_turn(signal)

    if not again.has_start:
        log.info("%s is a later part of its run, so it is shown as recorded, not recomputed.", recording)
        return
    if not again.differences:
        log.info("All %d states and turns match the recording, bit for bit.", again.compared)
        return
    verdict = (
        f"{recording}: {again.differences} of {again.compared} states and turns differ from the recording, "
        f"the first at {again.first_difference_s:.1f} s"
    )
    if again.must_match:
        raise MienError(verdict)
    cause = "the persona is another" if soul else f"it was made by another build ({again.recorded_build})"
    log.info("%s, as they may: %s.", verdict, cause)
    if soul and not json:
        log.info(
            "The replies above are the recorded ones. To hear this persona's, play the files to `mien run`."
        )
