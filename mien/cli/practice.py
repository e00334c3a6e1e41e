"""`mien practice`"""

import sys
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from mien.cli import options
from mien.cli.flags import check_outputs, given_settings, speaker_file
from mien.config.loading import load_settings
from mien.config.scenario import DEFAULT_SCENARIO, Scenario, read_scenario
from mien.config.settings import Settings
from mien.config.text_files import read_text
from mien.language.words import is_chinese
from mien.signals import MAX_LINE_CHARACTERS, MienError

if TYPE_CHECKING:
    from mien.cli.practice_view import PracticeView

app = typer.Typer(add_completion=False)

MAX_SCRIPT_BYTES = 64 * 1024


@app.command()
def practice(
    context: typer.Context,
    scenario: Annotated[
        str, Option(metavar="FILE", help="A scenario file, or birthday, samples or secret.")
    ] = DEFAULT_SCENARIO,
    script: Annotated[Path | None, Option(metavar="FILE", help="Play these turns, one a line.")] = None,
    picture: Annotated[Path | None, Option(metavar="FILE.png", help="Save the debrief.")] = None,
    live: Annotated[
        bool, Option("--live", help="Play by voice, and in the console with the avatar.")
    ] = False,
    llm: Annotated[str, Option(metavar="URL", help="A model to play the character, or embedded.")] = "none",
    judge: Annotated[bool, Option("--judge", help="Let that model score the turns too.")] = False,
    llm_model: options.LlmModel = None,
    mic: options.AsInRun = None,
    speaker: options.AsInRun = None,
    port: options.Port = None,
    language: options.Language = None,
    profile: options.Profile = None,
    config: options.Config = None,
    state: Annotated[Path | None, Option(hidden=True)] = None,  # accepted like everywhere, and never touched
    seed: options.Seed = 0,
    json: options.Json = False,
) -> None:
    """Rehearse making amends: ten turns to bring someone from upset to 80 of 100. Nothing is remembered."""
    from mien.cli.practice_view import PracticeView

    if judge and llm == "none":
        raise MienError("--judge needs a model: add --llm URL")
    if live and script:
        raise MienError("--script and --live do not go together")
    turns = _read_turns(script) if script else None
    if language is None and turns and is_chinese(turns[0]):
        language = "zh"
    settings = load_settings(config, given_settings(context) | {"language": language, "arm.device": "none"})
    played = read_scenario(scenario, settings.language)
    view = PracticeView(as_json=json, picture=picture, typewriter=not (script or live))
    if live:
        _play_live(played, settings, view, seed, judge=judge)
    else:
        _play_typed(played, settings, view, seed, turns or view.prompted(sys.stdin), judge=judge)


def _read_turns(script: Path) -> list[str]:
    lines = [line.strip() for line in read_text(script, MAX_SCRIPT_BYTES).splitlines()]
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise MienError(f"{script}, line {number}: a turn has at most {MAX_LINE_CHARACTERS} characters")
    if not any(lines):
        raise MienError(f"{script}: the script is empty; write one turn a line")
    return [line for line in lines if line]


def _play_typed(
    scenario: Scenario,
    settings: Settings,
    view: "PracticeView",
    seed: int,
    turns: Iterable[str],
    *,
    judge: bool,
) -> None:
    from mien.models.store import ModelStore
    from mien.practice.breaking_off import BreakOff
    from mien.practice.script import play_turns
    from mien.practice.setup import open_stage
    from mien.runtime.reading import open_reader

    reader = open_reader(ModelStore())
    with ExitStack() as cleanup:
        rehearsal = open_stage(cleanup, settings, reader, seed, judge=judge)(scenario)
        view.begin(rehearsal)
        for played in play_turns(rehearsal, turns, reader, settings):
            if isinstance(played, BreakOff):
                view.break_off(played)
                return
            view.show(rehearsal, played)
        if not rehearsal.meter.outcome:
            view.save_picture(rehearsal)


def _play_live(
    scenario: Scenario, settings: Settings, view: "PracticeView", seed: int, *, judge: bool
) -> None:
    from mien.console.address import check_address
    from mien.practice.breaking_off import BreakOff
    from mien.practice.rehearsal import Round
    from mien.practice.setup import open_stage
    from mien.runtime.core import RunOptions
    from mien.runtime.running import Run
    from mien.tools.practice.live import Character, Host
    from mien.tools.practice.tab import Began, PracticeTab

    check_outputs([settings.hearing.device], [speaker_file(settings.voice.device)])
    check_address(settings.console)
    without_model = settings.model_copy(update={"llm": settings.llm.model_copy(update={"source": "none"})})
    with Run(without_model, RunOptions(seed=seed, mind=Character), fast=False) as run:
        stage = open_stage(run.cleanup, settings, run.body.core.reader, seed, judge=judge)
        tab, session = PracticeTab(run.body, stage, scenario), run.body.session
        session.subscribe(Began, lambda began: view.begin(began.rehearsal))
        session.subscribe(Round, lambda played: view.show(tab.rehearsal, played))
        session.subscribe(BreakOff, view.break_off)
        Host(run.body, tab).open()
        run.play()
        view.save_picture(tab.rehearsal)
