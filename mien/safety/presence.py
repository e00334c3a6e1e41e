"""Lets `mien stop` see whether an arm is running on a state folder, and whether it has halted."""

import os
import time
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from mien.safety.spare import Spare

FOLDER = "arms"
CONFIRM_S = 2.0
HALTED, MOVING = "halted", "moving"


class Presence:
    """A motion process holds a lock while it lives, and keeps a file beside it while it is halted.

    Once the folder refuses either, it says the same in shared memory, which then overrules the files.
    """

    def __init__(self, state_folder: Path) -> None:
        self._file = _file(state_folder, os.getpid())
        self._spare = _spare(state_folder, os.getpid())
        self._halted = False
        self._lock = FileLock(self._file)
        self._spare.remove()
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            self._file.with_suffix(".halted").unlink(missing_ok=True)
        except OSError:
            self._spare.write(MOVING)

    def show(self, *, halted: bool) -> None:
        if halted == self._halted:
            return
        self._halted = halted
        if self._spare.read() is not None or not self._mark():
            with suppress(OSError):
                self._spare.write(HALTED if halted else MOVING)

    def close(self) -> None:
        self._lock.release()
        _remove(self._file)
        self._spare.remove()

    def _mark(self) -> bool:
        marker = self._file.with_suffix(".halted")
        try:
            if self._halted:
                marker.touch()
            else:
                marker.unlink(missing_ok=True)
        except OSError:
            return False
        return True


def running_arms(state_folder: Path) -> set[int]:
    """The ids of their motion processes."""
    files = (state_folder / FOLDER).glob("*.running")
    running = {int(file.stem) for file in files if file.stem.isdecimal() and _alive(file)}
    return running | {pid for pid in psutil.pids() if _spare(state_folder, pid).read() is not None}


def confirm_halt(state_folder: Path) -> bool | None:
    """Whether every running arm halted in good time; None if no arm is running."""
    running = running_arms(state_folder)
    if not running:
        return None
    deadline_s = time.monotonic() + CONFIRM_S
    while not all(_halted_or_gone(state_folder, pid) for pid in running):
        if time.monotonic() > deadline_s:
            return False
        time.sleep(0.005)
    return True


def forget(state_folder: Path, pid: int) -> None:
    """Clear up after a motion process that was killed. Unlike a lock, shared memory outlives it."""
    _spare(state_folder, pid).remove()


def _file(state_folder: Path, pid: int) -> Path:
    return state_folder / FOLDER / f"{pid}.running"


def _spare(state_folder: Path, pid: int) -> Spare:
    return Spare(state_folder, f"{FOLDER}/{pid}")


def _halted_or_gone(state_folder: Path, pid: int) -> bool:
    if (shown := _spare(state_folder, pid).read()) is not None:
        return shown == HALTED
    file = _file(state_folder, pid)
    return file.with_suffix(".halted").exists() or not file.exists()


def _alive(file: Path) -> bool:
    try:
        FileLock(file).acquire(timeout=0).lock.release()
    except (Timeout, PermissionError):
        return True
    except OSError:  # on a read-only disk the lock cannot be tried
        return bool(psutil.pid_exists(int(file.stem)))
    _remove(file)
    return False


def _remove(file: Path) -> None:
    for leftover in (file, file.with_suffix(".halted")):
        with suppress(OSError):
            leftover.unlink()
