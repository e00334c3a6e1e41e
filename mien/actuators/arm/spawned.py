"""The main process's end of the motion process: it feeds it, watches it, and starts it again if it dies."""

import logging
import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mien.actuators.arm.base import Arm, ArmNews
from mien.actuators.arm.cues import Cue
from mien.actuators.arm.link import Begin, Farewell, Finish, MotionLink, Pulse, Snapshot
from mien.actuators.arm.pacing import travel_limit_s
from mien.actuators.arm.rig import Rig
from mien.safety.latch import Latch
from mien.safety.presence import forget
from mien.signals import (
    ArmCommand,
    ArmMode,
    ArmPause,
    ArmProgress,
    ArmReason,
    ArmReport,
    ArmStage,
    MienError,
    PartStatus,
    Trip,
    TripCause,
)

LONGEST_POLL_GAP_S = 0.2  # polls come at 10 Hz, so a longer gap is a stall of this process, or of all
START_S = 60.0
RESTART_S = 1.0

log = logging.getLogger(__name__)


class SpawnedArm(Arm):
    def __init__(self, rig: Rig, state_folder: Path, seed: int) -> None:
        super().__init__(rig)
        self._latch = Latch(state_folder)
        self._begin = Begin(rig.settings, state_folder.resolve(), seed, dict(rig.model.home))
        home_deg = dict(zip(rig.model.skeleton.names, rig.home.tolist(), strict=True))
        self._snapshot = Snapshot(home_deg if rig.simulated else {}, None)
        self._reported_problem: str | None = None
        self._restart_at_s: float | None = None
        self._pause = ArmPause(0.0, paused=False)
        self._farewell: str | None = None
        self._owed: dict[
            int, ArmProgress
        ] = {}  # how each open command ends, should the motion process be lost
        self._start()
        if not rig.simulated:
            self._await_first_snapshot()

    def take(self, cue: Cue) -> None:
        if isinstance(cue, ArmPause):
            self._pause = cue  # for the next motion process, should this one be lost
        if isinstance(cue, ArmCommand):
            refusal = ArmProgress(cue.at_s, cue.id, cue.action, ArmStage.REFUSED, cue.name, ArmReason.STOPPED)
            if self._restart_at_s is not None:
                self._news.append(refusal)
                return
            self._owed[cue.id] = refusal
        self._link.send(cue)

    def latest(self) -> Snapshot:
        for message in self._link.receive() if self._restart_at_s is None else ():
            if isinstance(message, Farewell):
                self._farewell = message.complaint
            elif isinstance(message, Snapshot):
                self._snapshot, self._started, self._heard = message, True, True
                self._note(message)
                for progress in message.progress:
                    self._owed.pop(progress.id, None)
                    if progress.stage is ArmStage.BEGAN:
                        self._owed[progress.id] = replace(
                            progress, stage=ArmStage.FAILED, reason=ArmReason.STOPPED
                        )
        return self._snapshot

    def poll(self, now_s: float) -> list[ArmNews]:
        if self._restart_at_s is not None and now_s >= self._restart_at_s:
            self._restart_at_s = None
            self._start()
        if self._restart_at_s is None:
            self._link.send(Pulse(now_s))
            if loss := self._listen():
                self._lose(now_s, loss)

        reports: list[ArmNews] = [ArmReport(now_s, self._snapshot.joints_deg), *self._take_news(now_s)]
        if (problem := self._snapshot.problem) != self._reported_problem:
            self._reported_problem = problem
            reports.append(PartStatus(now_s, "arm", problem is None, problem or "it answers again"))
        return reports

    def close(self) -> None:
        self._link.send(Finish())
        self._link.close()
        self._link.ended.wait(0.2 if self.rig.simulated else travel_limit_s(self.rig.settings) + 3)
        self._end()
        for message in self._link.receive():
            if isinstance(message, Farewell):
                log.warning("%s", message.complaint)

    def _start(self) -> None:
        # In a group of its own, it outlasts Ctrl-C and Ctrl-Z, and so can park the arm or hold it.
        self._process = subprocess.Popen(
            [sys.executable, "-m", "mien.actuators.arm.process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin is not None and self._process.stdout is not None
        self._link = MotionLink(self._process.stdout, self._process.stdin)
        self._link.send(self._begin)
        self._link.send(self._pause)
        self._started = self._heard = False
        self._farewell = None
        self._listened_at_s, self._quiet_s = time.monotonic(), 0.0

    def _await_first_snapshot(self) -> None:
        while not self._started:
            time.sleep(0.01)
            if loss := self._listen():
                self._end()
                raise MienError(loss)

    def _listen(self) -> str | None:
        """Take in what the motion process has sent, and say if it is lost."""
        ended = self._link.ended.is_set()
        now_s = time.monotonic()
        self._quiet_s += min(now_s - self._listened_at_s, LONGEST_POLL_GAP_S)
        self._listened_at_s = now_s
        self.latest()
        if self._heard:
            self._heard, self._quiet_s = False, 0.0
        if self._farewell:
            return self._farewell
        if ended:
            return "the motion process ended without warning, so its heartbeat was lost"
        if self._quiet_s > (self.rig.settings.heartbeat_s if self._started else START_S):
            return "the motion process went quiet, so its heartbeat was lost"
        return None

    def _lose(self, now_s: float, loss: str) -> None:
        """The servos hold their last goal, and the next motion process finds the latch tripped."""
        self._kill()
        try:
            self._latch.trip(Trip(now_s, TripCause.HEARTBEAT, loss))
        except MienError as error:
            loss = f"{loss}; {error}"
        self._restart_at_s = now_s + RESTART_S if self._latch.read() else float("inf")
        joints_deg, halts = self._snapshot.joints_deg, self._snapshot.halts + 1
        self._begin = replace(self._begin, simulated_start_deg=joints_deg, halts=halts)
        mode = ArmMode.LIMP if self._status.mode is ArmMode.LIMP else ArmMode.HOLDING
        self._snapshot = Snapshot(
            joints_deg if self.rig.simulated else {},
            loss,
            halted=True,
            halts=halts,
            status=replace(self._status, mode=mode),
            progress=tuple(self._owed.values()),
        )
        self._owed.clear()
        self._note(self._snapshot)

    def _kill(self) -> None:
        self._process.kill()
        self._link.close()
        forget(self._begin.state_folder, self._process.pid)

    def _end(self) -> None:
        self._kill()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
