"""`mien arm`: calibrate an arm, list its gestures, and try them."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from mien.cli.options import Config, Json, Seed, StateFolder
from mien.cli.output import print_json
from mien.config.folders import default_state_folder
from mien.config.loading import load_settings
from mien.signals import CALM, Affect, MienError

Port = Annotated[str | None, typer.Option("--arm", metavar="PORT", help="The arm's serial port.")]
CalibrationFile = Annotated[
    str | None, typer.Option("--calibration", metavar="FILE", help="By default, in LeRobot's folder.")
]

app = typer.Typer(add_completion=False, no_args_is_help=True, help="Calibrate an arm, and try its gestures.")


class Terminal:
    """Asks on standard error, which leaves standard output to --json."""

    def do(self, task: str) -> None:
        self._ask(f"{task} Then press Enter.")

    def confirms(self, question: str) -> bool:
        while (answer := self._ask(f"{question} [y/n]:")) not in ("y", "yes", "n", "no"):
            pass
        return answer.startswith("y")

    def _ask(self, prompt: str) -> str:
        print(prompt, end=" ", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            raise MienError("the input ended before the calibration did")
        return line.strip().lower()


@app.command()
def calibrate(
    arm: Port = None,
    calibration: CalibrationFile = None,
    name: Annotated[str, typer.Option(help="The file's name in LeRobot's folder: its robot id.")] = "mien",
    config: Config = None,
    state: StateFolder = None,
    as_json: Json = False,
) -> None:
    """Measure each joint's travel, and confirm its direction."""
    from mien.actuators.arm.feetech import calibrating
    from mien.actuators.arm.feetech.calibration import ROBOT_FOLDERS, lerobot_folder
    from mien.actuators.arm.rig import MODELS, load_rig

    settings = load_settings(config, {"arm.device": arm, "arm.calibration": calibration}).arm
    if settings.device in ("none", "sim") or settings.model not in MODELS:
        raise MienError("give the port of an SO-101 or SO-100, such as --arm /dev/ttyACM0 or --arm COM3")
    file = Path(settings.calibration or lerobot_folder() / ROBOT_FOLDERS[0] / f"{name}.json").expanduser()
    servos = calibrating.calibrate(load_rig(settings), file, state or default_state_folder(), Terminal())
    reversed_joints = [joint for joint, servo in servos.items() if servo.drive_mode]
    if as_json:
        print_json({"file": str(file), "reversed": reversed_joints})
    else:
        print(f"Saved {file}. Reversed joints: {', '.join(reversed_joints) or 'none'}.")


@app.command()
def gestures(config: Config = None, as_json: Json = False) -> None:
    """Check the gestures, and list them."""
    from mien.actuators.arm.rig import load_rig

    for name, score in load_rig(load_settings(config).arm).gestures.items():
        seconds, cues = round(float(score.seconds.sum()), 2), list(score.plays_on[1:])
        if as_json:
            print_json({"name": name, "seconds": seconds, "plays_on": cues})
        else:
            print(f"{name:16}{seconds:5.1f} s  {', '.join(cues)}".rstrip())


@app.command()
def play(
    names: Annotated[list[str], typer.Argument(metavar="GESTURE...")],
    arm: Annotated[str | None, typer.Option("--arm", metavar="PORT", help="A port, or sim.")] = None,
    calibration: CalibrationFile = None,
    valence: Annotated[float, typer.Option(min=-1, max=1)] = CALM.valence,
    arousal: Annotated[float, typer.Option(min=0, max=1)] = CALM.arousal,
    dominance: Annotated[float, typer.Option(min=0, max=1)] = CALM.dominance,
    seed: Seed = 0,
    config: Config = None,
    state: StateFolder = None,
    as_json: Json = False,
) -> None:
    """Play gestures with this affect, through the gate and under the breaker, and then park."""
    from mien.actuators.arm.rehearsal import rehearse
    from mien.actuators.arm.rig import load_rig

    settings = load_settings(config, {"arm.device": arm, "arm.calibration": calibration}).arm
    if settings.device == "none":
        raise MienError("there is no arm: give --arm PORT, or --arm sim")
    affect = Affect(valence, arousal, dominance)
    shown = None
    with closing(rehearse(load_rig(settings), names, affect, state or default_state_folder(), seed)) as ticks:
        for name, report in ticks:
            if as_json:
                print_json({"t": report.at_s, "gesture": name, "joints_deg": report.joints_deg})
            elif name != shown:
                print(shown := name)
