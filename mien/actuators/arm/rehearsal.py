"""Plays gestures and taught motions, and takes lessons, with no mind behind them."""

import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from mien.actuators.arm.cues import Bearing
from mien.actuators.arm.loop import MotionLoop
from mien.actuators.arm.pacing import carry_out, paced, park
from mien.actuators.arm.rig import Rig
from mien.actuators.arm.stop_button import watching_button
from mien.actuators.arm.taught import TaughtStore
from mien.safety.gate import TICK_S
from mien.safety.latch import Latch
from mien.safety.presence import Presence, running_arms
from mien.signals import (
    Affect,
    ArmAction,
    ArmCommand,
    ArmReason,
    ArmReport,
    Gesture,
    MienError,
    TaughtKind,
)

LET_GO_S = 3.0  # for which the arm holds still after a lesson, before it lies down
POINT_S = 2.0
Ticks = Generator[tuple[str, ArmReport], None, None]


def rehearse(rig: Rig, names: Sequence[str], affect: Affect, state_folder: Path, seed: int) -> Ticks:
    """Each tick of each gesture, place or motion. A simulated arm plays them as fast as it can."""
    store = TaughtStore(state_folder)
    if unknown := [name for name in names if name not in rig.gestures and store.read(name) is None]:
        known = [*rig.gestures, *(header.name for header in store.headers())]
        raise MienError(f"there is no gesture {min(unknown)!r}; there are {', '.join(known)}")
    with _driving(rig, state_folder, seed) as loop:
        loop.take(Bearing(affect))
        clock = count()
        for name in names:
            for shown in _gesture(loop, name) if name in rig.gestures else _replay(loop, name):
                now_s = next(clock) * TICK_S
                if shown:
                    yield name, ArmReport(now_s, loop.joints_deg)


def take_lesson(
    rig: Rig,
    name: str,
    kind: TaughtKind | None,
    state_folder: Path,
    tell: Callable[[str], None],
    ask: Callable[[str], None],
) -> TaughtKind | None:
    """Gives the kind of what was kept, or None if it was interrupted. `ask` waits for the person."""
    with _driving(rig, state_folder, 0, tell) as loop:
        tell("Parking the arm.")
        list(carry_out(loop, ArmCommand(0.0, 1, ArmAction.PARK)))
        answered = _asking(ask, "The arm is parked, and will go limp. Take hold of it.")
        for _ in paced(loop):
            loop.tick(0.0)
            if loop.halted:
                return None
            if answered():
                break
        for report in carry_out(loop, ArmCommand(0.0, 2, ArmAction.TEACH, name, kind)):
            if report:
                answered = _asking(ask, "It is limp. Guide it to the place, or through the motion.")
            elif loop.limp and answered():
                break
        *_, kept = carry_out(loop, ArmCommand(0.0, 3, ArmAction.KEEP))
        return kept.kind if kept else None
    return None


@contextmanager
def _driving(
    rig: Rig, state_folder: Path, seed: int, warn: Callable[[str], None] | None = None
) -> Iterator[MotionLoop]:
    """However it ends, the arm is parked if it can be. With `warn`, a hand may still be on it."""
    if not rig.simulated and running_arms(state_folder):
        raise MienError(
            'a running Mien has the arm: end it, or ask it instead ("let me show you", "do the ...")'
        )
    latch = Latch(state_folder)
    with (
        watching_button(rig.settings, latch),
        closing(rig.open_driver(rig.home)) as driver,
        closing(Presence(state_folder)) as presence,
    ):
        loop, failure = MotionLoop(rig, driver, latch, seed), None
        try:
            with suppress(KeyboardInterrupt, GeneratorExit):
                yield loop
        except MienError as error:
            failure = error
        if loop.halted:
            presence.show(halted=True)
            reason = "; ".join(trip.detail for trip in latch.read()) or loop.problem
            state = "is limp: lay it down. It stays off" if loop.limp else "holds still"
            raise MienError(f"the breaker is tripped ({reason}), and the arm {state} until `mien reset`")
        if not rig.simulated:
            loop.work.give_up(ArmReason.CANCELLED)
            if warn:
                list(_holding(loop, 2 * TICK_S))  # which takes it up, if it was still limp
            if warn and loop.driving:
                warn(f"Let go: the arm holds itself, and lies down in {LET_GO_S:.0f} s.")
                list(_holding(loop, LET_GO_S))
            park(loop)
        if failure:
            raise failure


def _asking(ask: Callable[[str], None], task: str) -> Callable[[], bool]:
    """The arm must be watched while the person is waited for. Gives a test of whether they have answered."""
    outcome: list[MienError | None] = []

    def wait() -> None:
        try:
            ask(task)
            outcome.append(None)
        except MienError as error:
            outcome.append(error)

    def answered() -> bool:
        if outcome and outcome[0]:
            raise outcome[0]
        return bool(outcome)

    threading.Thread(target=wait, daemon=True).start()
    return answered


def _holding(loop: MotionLoop, seconds: float) -> Iterator[bool]:
    for _ in zip(range(round(seconds / TICK_S)), paced(loop), strict=False):
        loop.tick(0.0)
        yield True


def _replay(loop: MotionLoop, name: str) -> Iterator[bool]:
    kind = None
    for report in carry_out(loop, ArmCommand(0.0, 1, ArmAction.PLAY, name)):
        kind = report.kind if report else kind
        if report is None:
            yield kind is not None
    yield from _holding(loop, POINT_S if kind is TaughtKind.PLACE else TICK_S)


def _gesture(loop: MotionLoop, name: str) -> Iterator[bool]:
    """Yields in each tick whether the gesture has begun."""
    loop.take(ArmCommand(0.0, 0, ArmAction.WAKE))
    playing = False
    for _ in paced(loop):
        loop.tick(0.0)
        if loop.halted:
            return
        if loop.work.stranded:
            raise MienError(
                f"{name} cannot be played: the arm grips something, or has no way back to its posture"
            )
        if loop.at_ease:
            if playing:
                return
            playing = True
            loop.take(Gesture(0.0, name))
        yield playing
