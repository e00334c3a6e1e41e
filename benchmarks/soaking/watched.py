"""A `mien run` process, watched through its console, its log and the system's counts."""

import json
import signal
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from tests.support import MIEN, free_port

PATIENCE_S = 60.0  # for anything that must happen, on a machine that others load too
START_S = 600.0
STALL_REPORTED_WITHIN_S = 10.0
STREAMED = {"state", "ecg", "face", "heart"}  # of these, only the latest is kept


class Failure(Exception):
    """What Mien failed to do."""


class Watched:
    def __init__(self, cleanup: ExitStack, folder: Path, flags: list[object]) -> None:
        self.state_folder, self.log, self.recording = (
            folder / "state",
            folder / "mien.log",
            folder / "soak.mcap",
        )
        self.messages: list[dict] = []  # each with `seen_s`, on the monotonic clock
        self.latest: dict[str, dict] = {}
        self.port = free_port()
        own = ["--state", self.state_folder, "--record", self.recording, "--port", self.port]
        with self.log.open("wb") as log:
            command = [*MIEN, "run", *map(str, (*flags, *own))]
            self.process = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        cleanup.callback(self.end)
        self._hung_up = False
        self._console = cleanup.enter_context(self.wait_for("its console", self._open_console, START_S))
        threading.Thread(target=self._read, daemon=True).start()
        self._schedule: list[tuple[float, float, float]] = []
        threading.Thread(target=self._watch_schedule, daemon=True).start()
        self.wait_for("its first state", lambda: self.state, START_S)

    @property
    def state(self) -> dict:
        return self.latest.get("state", {})

    @property
    def is_tripped(self) -> bool:
        return self.state["breaker"] == "tripped"

    @property
    def is_lost(self) -> bool:
        return self._hung_up or self.process.poll() is not None

    def connect(self, route: str) -> ClientConnection:
        if route in ("input", "arm"):
            route += f"?token={(self.state_folder / f'{route}.token').read_text(encoding='utf-8').strip()}"
        return connect(
            f"ws://127.0.0.1:{self.port}/{route}", open_timeout=PATIENCE_S, max_size=None, proxy=None
        )

    def send(self, kind: str, **fields: object) -> None:
        self._console.send(json.dumps({"type": kind, **fields}))

    def since(self, since_s: float, kind: str, **fields: object) -> list[dict]:
        messages = [self.latest.get(kind)] if kind in STREAMED else self.messages[-300:]
        wanted = {"type": kind, **fields}.items()
        return [one for one in messages if one and one["seen_s"] >= since_s and wanted <= one.items()]

    def wait_for(self, what: str, found: Callable[[], object], patience_s: float = PATIENCE_S):
        until_s = time.monotonic() + patience_s
        while not (result := found()):
            if self.is_lost:
                raise Failure(f"Mien ended or hung up (status {self.process.poll()}) before {what}")
            if time.monotonic() > until_s:
                raise Failure(f"waited {patience_s:g} s in vain for {what}")
            time.sleep(0.1)
        return result

    def usage(self) -> dict[str, float]:
        totals = dict.fromkeys(("memory_mb", "threads", "descriptors", "processes"), 0)
        for member in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                own = (member.memory_info().rss // 10**6, member.num_threads(), member.num_fds(), 1)
                totals = {name: total + more for (name, total), more in zip(totals.items(), own, strict=True)}
        return totals

    def was_starved(self, at_s: float) -> bool:
        """Whether, in some two seconds just before, it had work but was given under half a core."""
        samples = [
            sample for sample in self._schedule if at_s - STALL_REPORTED_WITHIN_S < sample[0] < at_s + 1
        ]
        spans = (np.subtract(late, early) for early, late in zip(samples, samples[2:], strict=False))
        return any(ran_s < seconds / 2 and waited_s > seconds for seconds, ran_s, waited_s in spans)

    def end(self) -> list[str]:
        """As by Ctrl-C. Returns what went wrong."""
        if self.process.poll() is not None:
            return []
        members = [self.process, *self.process.children(recursive=True)]
        self.process.send_signal(signal.SIGINT)
        _, alive = psutil.wait_procs(members, PATIENCE_S)
        faults = []
        for member in alive:
            with suppress(psutil.NoSuchProcess):
                if member.status() != psutil.STATUS_ZOMBIE:
                    faults.append(f"still running after Ctrl-C: {' '.join(member.cmdline())[:100]}")
                    member.kill()
        return (
            [*faults, f"it ended with status {self.process.returncode}"]
            if self.process.returncode
            else faults
        )

    def _open_console(self) -> ClientConnection | None:
        with suppress(OSError):
            return self.connect("console")
        return None

    def _watch_schedule(self) -> None:
        """How long its threads have run, and how long they have waited for a core."""
        while not self.is_lost:
            with suppress(OSError, psutil.Error):
                files = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
                times_ns = (np.array(file.read_text().split()[:2], float) for file in files)
                ran_s, waited_s = sum(times_ns, np.zeros(2)) / 1e9
                self._schedule.append((time.monotonic(), ran_s, waited_s))
            time.sleep(1)

    def _read(self) -> None:
        with suppress(ConnectionClosed):
            for text in self._console:
                message = json.loads(text) | {"seen_s": time.monotonic()}
                if message["type"] in STREAMED:
                    self.latest[message["type"]] = message
                elif message["type"] != "snapshot":
                    self.messages.append(message)
        self._hung_up = True
