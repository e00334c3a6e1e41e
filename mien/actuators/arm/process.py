"""The motion process. It loads no model, and holds the arm still whenever the main process is quiet."""

import gc
import os
import pickle
import signal
import threading
from contextlib import closing

from mien.actuators.arm.cues import Cue
from mien.actuators.arm.link import Begin, Farewell, Finish, MotionLink, Pulse
from mien.actuators.arm.loop import MotionLoop
from mien.actuators.arm.pacing import park, ticks
from mien.actuators.arm.priority import ask_for_priority
from mien.actuators.arm.rig import load_rig
from mien.safety.gate import TICK_S
from mien.safety.latch import Latch
from mien.safety.presence import Presence
from mien.signals import MienError, Trip, TripCause

PAUSE_S = 0.35  # without a pulse, the arm brakes; it trips only after `arm.heartbeat_s`
# A service manager signals every process at once, so the main process gets this long to ask for parking.
GRACE_S = 1.0
UNHEARD_S = 5.0

terminated = threading.Event()


def main() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: terminated.set())
    outgoing = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print in someone's driver must not garble the link
    incoming = os.fdopen(os.dup(0), "rb")
    begin: Begin = pickle.load(incoming)
    if begin.settings.device != "sim":
        ask_for_priority()
    link = MotionLink(incoming, outgoing)
    try:
        _serve(begin, link)
    except (MienError, OSError) as error:
        link.send(Farewell(str(error)))
    link.close(wait_s=1)


def _serve(begin: Begin, link: MotionLink) -> None:
    rig = load_rig(begin.settings)
    start = rig.model.skeleton.pose(begin.simulated_start_deg)
    with closing(rig.open_driver(start)) as driver, closing(Presence(begin.state_folder)) as presence:
        loop = MotionLoop(rig, driver, Latch(begin.state_folder), begin.seed)
        loop.halts = begin.halts
        gc.freeze()
        now_s = _run(loop, link, presence)
        if now_s is not None and not rig.simulated:
            park(loop, now_s)


def _run(loop: MotionLoop, link: MotionLink, presence: Presence) -> float | None:
    """Tick until the end. Gives the run's time if there is an arm to park."""
    pulse: Pulse | None = None
    quiet_s = 0.0  # counted in ticks, so that a computer that sleeps wakes up untripped
    grace_s = GRACE_S
    for _ in ticks():
        orphaned = link.ended.is_set()
        quiet_s += TICK_S
        grace_s -= TICK_S if terminated.is_set() else 0
        for message in link.receive():
            if isinstance(message, Finish):
                return pulse.now_s if pulse and (loop.driving or loop.halted) else None
            if isinstance(message, Pulse):
                pulse, quiet_s = message, 0.0
            elif isinstance(message, Cue):
                loop.take(message)

        now_s = pulse.now_s + quiet_s if pulse else 0.0
        if pulse and (orphaned or quiet_s > loop.rig.settings.heartbeat_s):
            fate = "ended without warning" if orphaned else "went quiet"
            loop.trip(Trip(now_s, TripCause.HEARTBEAT, f"the main process {fate}, so its heartbeat was lost"))
        if orphaned or grace_s < 0:
            break
        loop.tick(now_s, may_move=pulse is not None and quiet_s < PAUSE_S and not terminated.is_set())
        presence.show(halted=loop.halted)
        snapshot = loop.snapshot(now_s)
        # Snapshots that a frozen main process cannot take would crowd out those with news.
        if pulse is None or quiet_s < UNHEARD_S or snapshot.progress:
            link.send(snapshot)
    return None


if __name__ == "__main__":
    main()
