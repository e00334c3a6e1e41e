"""`mien arm`: calibrate an arm, try its gestures, and teach it."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from mien.cli.options import Config, Json, Seed, StateFolder
from mien.cli.output import print_json
from mien.config.folders import default_state_folder
from mien.config.loading import load_settings
from mien.signals import CALM, Affect, MienError, TaughtKind

Port = Annotated[str | None, typer.Option("--arm", metavar="PORT", help="The arm's serial port.")]
CalibrationFile = Annotated[
    str | None, typer.Option("--calibration", metavar="FILE", help="By default, in LeRobot's folder.")
]

app = typer.Typer(add_completion=False, no_args_is_help=True, help="Calibrate an arm, try it, and teach it.")


class Terminal:
    """Asks on standard error, which leaves standard output to --json."""

    def __init__(self, what: str = "calibration") -> None:
        self._what = what

    def tell(self, news: str) -> None:
        print(news, file=sys.stderr, flush=True)

    def do(self, task: str) -> None:
        self._ask(f"{task} Then press Enter.")

    def confirms(self, question: str) -> bool:
        while (answer := self._ask(f"{question} [y/n]:")) not in ("y", "yes", "n", "no"):
            pass
        return answer.startswith("y")

    def _ask(self, prompt: str) -> str:
        print(prompt, end=" ", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            raise MienError(f"the input ended before the {self._what} did")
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
    names: Annotated[list[str], typer.Argument(metavar="NAME...")],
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
    """Play gestures with this affect, or what was taught, through the gate, and then park."""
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


@app.command()
def teach(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Such as centrifuge, or handover.")],
    kind: Annotated[TaughtKind | None, typer.Option(help="By default, judged by what you do.")] = None,
    arm: Port = None,
    calibration: CalibrationFile = None,
    config: Config = None,
    state: StateFolder = None,
    as_json: Json = False,
) -> None:
    """Guide the limp arm by hand to a place or through a motion, and keep it under a name."""
    from mien.actuators.arm.rehearsal import take_lesson
    from mien.actuators.arm.rig import load_rig
    from mien.actuators.arm.taught import tidy_name

    rig = load_rig(load_settings(config, {"arm.device": arm, "arm.calibration": calibration}).arm)
    if rig.settings.device == "none" or not rig.can_go_limp:
        raise MienError("only an arm on a port can be guided by hand: give one, such as --arm /dev/ttyACM0")
    try:
        name = tidy_name(name)
    except ValueError as error:
        raise MienError(str(error)) from None
    if name in rig.gestures:
        raise MienError(f"{name} is a gesture already; choose another name")
    terminal = Terminal("lesson")
    kept = take_lesson(rig, name, kind, state or default_state_folder(), terminal.tell, terminal.do)
    if kept is None:
        raise MienError("the lesson was interrupted, and nothing was kept")
    if as_json:
        print_json({"name": name, "kind": kept.value})
    else:
        print(f"Kept the {kept.value} {name}.")


@app.command("list")
def list_taught(state: StateFolder = None, as_json: Json = False) -> None:
    """List the places and motions that were taught."""
    from mien.actuators.arm.taught import TaughtStore
    from mien.safety.gate import TICK_S

    headers = TaughtStore(state or default_state_folder()).headers()
    for header in headers:
        seconds = round((header.poses - 1) * TICK_S, 2)
        if as_json:
            print_json({"name": header.name, "kind": header.kind.value, "seconds": seconds})
        else:
            print(f"{header.kind.value:7}{f'{seconds:.1f} s' if seconds else '':>8}  {header.name}")
    if not headers and not as_json:
        print("Nothing was taught yet. Try `mien arm teach NAME`.")


@app.command()
def forget(
    name: Annotated[str, typer.Argument(metavar="NAME")], state: StateFolder = None, as_json: Json = False
) -> None:
    """Forget a place or a motion."""
    from mien.actuators.arm.taught import TaughtStore

    if not TaughtStore(state or default_state_folder()).forget(name):
        raise MienError(f"nothing called {name!r} was taught; see `mien arm list`")
    if as_json:
        print_json({"forgotten": name})
    else:
        print(f"Forgot {name!r}.")
