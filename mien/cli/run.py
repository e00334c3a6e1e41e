"""`mien run`"""

import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option
from typer.core import TyperCommand

from mien.cli import options
from mien.cli.flags import check_outputs, given_settings, speaker_file
from mien.config.folders import default_state_folder
from mien.config.loading import load_settings
from mien.config.sections.avatar import VMC_ADDRESS, VTUBE_STUDIO_URL
from mien.config.settings import Settings
from mien.console.address import PortInUse, check_address
from mien.integrations.availability import require_mcp, require_ros
from mien.signals import MienError

app = typer.Typer(add_completion=False)

BARE_FLAG_VALUES = {"--vtube-studio": VTUBE_STUDIO_URL, "--vmc": VMC_ADDRESS}


class WithOptionalValues(TyperCommand):
    """Lets a flag stand without its value, which Typer cannot express."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        filled = [
            f"{word}={BARE_FLAG_VALUES[word]}" if word in BARE_FLAG_VALUES and following[:1] == "-" else word
            for word, following in zip(args, [*args[1:], "-"], strict=False)
        ]
        return super().parse_args(ctx, filled)


def _body(metavar: str, text: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=text, rich_help_panel="Senses and body")


def _avatar(metavar: str, text: str) -> Any:
    return Option(metavar=metavar, help=text, rich_help_panel="Avatar")


@app.command(cls=WithOptionalValues)
def run(
    context: typer.Context,
    mic: Annotated[
        str | None, _body("DEVICE", "A name, a sound file or none. By default the system's.")
    ] = None,
    camera: Annotated[str | None, _body("DEVICE", "An index, a picture, a video or a pipeline.")] = None,
    ecg: Annotated[str | None, _body("PORT", "A serial port or a saved ECG.")] = None,
    ecg_rate: Annotated[
        float | None, _body("HZ", "The rate of a file that does not state it.", "--ecg-rate", "--rate")
    ] = None,
    ecg_board: Annotated[str | None, _body("NAME", "The ECG board, where it is not recognised.")] = None,
    channel: Annotated[str | None, _body("NAME", "The ECG's channel or column.")] = None,
    answer: Annotated[str | None, _body("WHEN", "always, addressed or push-to-talk.")] = None,
    vocabulary: Annotated[str | None, _body("TERMS", "Words to listen for, with commas between.")] = None,
    echo: Annotated[str | None, _body("HOW", "cancel, half-duplex or none.")] = None,
    speaker: Annotated[
        str | None, _body("DEVICE", "A name, FILE.wav or none. By default the system's.")
    ] = None,
    arm: Annotated[str | None, _body("PORT", "A serial port, sim, ros or none.")] = None,
    calibration: Annotated[str | None, _body("FILE", "The arm's calibration, in LeRobot's format.")] = None,
    device: Annotated[str | None, _body("auto|cpu|cuda", "Where speech is recognised and made.")] = None,
    live2d: Annotated[str | None, _avatar("MODEL.model3.json", "Show your own Live2D model.")] = None,
    live2d_runtime: Annotated[str | None, _avatar("DIR", "Where Cubism Core and its renderer lie.")] = None,
    vtube_studio: Annotated[str | None, _avatar("[URL]", "Drive VTube Studio.")] = None,
    vmc: Annotated[str | None, _avatar("[HOST:PORT]", "Drive a VRM avatar over VMC.")] = None,
    twitch: Annotated[str | None, _avatar("CHANNEL", "Answer that Twitch channel's chat.")] = None,
    mirror: Annotated[
        bool, Option("--mirror", help="Silently show the person's own affect.", rich_help_panel="Avatar")
    ] = False,
    host: Annotated[str | None, Option(help="The console's address. Any but loopback needs a token.")] = None,
    port: options.Port = None,
    ros: Annotated[bool, Option("--ros", help="Publish and listen as a ROS 2 node.")] = False,
    ros_namespace: options.RosNamespace = None,
    llm: options.Llm = None,
    llm_model: options.LlmModel = None,
    voice: options.VoiceName = None,
    language: options.Language = None,
    region: options.Region = None,
    person: options.Person = None,
    soul: options.Soul = None,
    skills: options.Skills = None,
    documents: options.Documents = None,
    config: options.Config = None,
    profile: options.Profile = None,
    state: options.StateFolder = None,
    record: options.Record = None,
    record_raw: Annotated[bool, Option("--record-raw", help="Record sound, pictures and ECG too.")] = False,
    log_prompts: options.LogPrompts = None,
    seconds: Annotated[float | None, Option(min=0, metavar="N", help="End after this long.")] = None,
    seed: options.Seed = 0,
    fast: Annotated[bool, Option("--fast", help="Play files as quickly as they can be processed.")] = False,
    json: options.Json = False,
) -> None:
    """Listen, look and answer, from devices or from recordings."""
    for_agent = context.obj == "mcp"
    settings = _settings(config, given_settings(context), for_agent=for_agent)
    if fast:
        settings = _for_full_speed(settings, seconds)
    if record_raw and record is None:
        raise MienError("--record-raw needs --record FILE.mcap")
    inputs = (settings.hearing.device, settings.camera.device, settings.ecg.device, settings.soul, config)
    check_outputs(inputs, (speaker_file(settings.voice.device), record, log_prompts))

    # So that what is open gets closed, while loading too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with _loading_for_good():
        from mien.models.store import ModelStore
        from mien.models.text.encoder import begin_loading

        begin_loading(ModelStore())  # on another core, while this one imports the rest

        from mien.cli.run_output import serve_agent, show
        from mien.console.files import Files
        from mien.runtime.core import RunOptions
        from mien.runtime.running import Run
        from mien.tools.practice.tab import PracticeTab

    Files(settings.avatar)  # refuses a faulty Live2D model before the other models load
    run_options = RunOptions(state or default_state_folder(), seed, record, record_raw, log_prompts)
    with Run(settings, run_options, fast=fast) as running:
        PracticeTab(running.body)
        if for_agent:
            serve_agent(running)
        else:
            show(running, as_json=json)
        running.play(seconds)
    if threading.active_count() > 1:
        # All is closed and flushed, and Python aborts if it ends while a thread is inside a model.
        os._exit(0)


@contextmanager
def _loading_for_good() -> Iterator[None]:
    """What is made within lasts for the whole run, so the garbage collector need never go through it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _settings(config: Path | None, flags: dict[str, object], *, for_agent: bool) -> Settings:
    """Those that were asked for, and those that follow from them."""
    asked = load_settings(config, flags)
    implied: dict[str, object] = {}
    if for_agent:
        require_mcp()
        if "device" not in asked.hearing.model_fields_set:  # the agent does the talking
            implied |= {"hearing.device": "none", "llm.source": flags["llm.source"] or "none"}
    if asked.ros.enabled or asked.arm.device.startswith("ros"):
        require_ros()
    if asked.avatar.mirror:
        implied |= {"llm.source": "none", "voice.device": "none"}
    try:
        check_address(asked.console)
    except PortInUse:
        if "port" in asked.console.model_fields_set:
            raise
        implied |= {"console.port": 0}  # nobody asked for the usual port, so any other will do
    return load_settings(config, flags | implied)


def _for_full_speed(settings: Settings, seconds: float | None) -> Settings:
    """The system's own microphone and speaker cannot be hurried, so they are left out."""
    silenced = {
        name: section.model_copy(update={"device": "none"})
        for name, section in (("hearing", settings.hearing), ("voice", settings.voice))
        if "device" not in section.model_fields_set
    }
    settings = settings.model_copy(update=silenced)
    if settings.arm.device not in ("sim", "none"):
        raise MienError(f"--fast cannot drive the real arm on {settings.arm.device}; use --arm sim")
    if settings.chat.twitch:
        raise MienError("--fast cannot hurry a live chat; leave out --twitch")
    if settings.voice.device != "none" and not speaker_file(settings.voice.device):
        raise MienError(f"--fast cannot play to {settings.voice.device}; use --speaker FILE.wav")
    if seconds is None and {settings.hearing.device, settings.camera.device, settings.ecg.device} == {"none"}:
        raise MienError("--fast would never end: give it a file to play, or --seconds")
    return settings
