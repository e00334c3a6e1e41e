"""A real console on a thread of its own, fed by the test in place of a runtime."""

import asyncio
import json
import socket
import threading
import time
from urllib.parse import urlsplit

from websockets.sync.client import connect

from mien.config.settings import Settings
from mien.console.server import Console
from mien.runtime.parts.upkeep.logs import OperatorLog
from mien.runtime.routes import Parts, route

PATIENCE_S = 30


def wait_for(condition, patience_s=PATIENCE_S):
    deadline_s = time.monotonic() + patience_s
    while not (result := condition()):
        assert time.monotonic() < deadline_s, "it never happened"
        time.sleep(0.02)
    return result


def receive(client, wanted=lambda message: True):
    deadline_s = time.monotonic() + PATIENCE_S
    while not wanted(message := json.loads(client.recv(timeout=PATIENCE_S))):
        assert time.monotonic() < deadline_s, "it never came"
    return message


def stalled_client(port, path):
    """Opens a WebSocket and then reads no more."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    client.settimeout(PATIENCE_S)
    client.connect(("127.0.0.1", port))
    client.sendall(
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
    )
    assert client.recv(12) == b"HTTP/1.1 101"
    return client


class Hosted:
    def __init__(self, console):
        self.console = console
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        try:
            self.run(self.console.start())
        except Exception:
            self.close()
            raise
        self.port = urlsplit(self.console.url).port
        self.url = f"http://127.0.0.1:{self.port}"

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE_S)

    def call(self, function, *arguments):
        async def on_the_loop():
            return function(*arguments)

        return self.run(on_the_loop())

    def add_requests(self, name, handler):
        self.call(self.console.add_requests, name, handler)

    def connect(self, path, **options):
        options = {"proxy": None, "open_timeout": PATIENCE_S, "max_queue": None, "max_size": None} | options
        return connect(f"ws://127.0.0.1:{self.port}{path}", **options)

    def close(self):
        if not self.loop.is_closed():
            self.run(self.console.stop())
            self.loop.call_soon_threadsafe(self.loop.stop)
            self._thread.join()
            self.loop.close()


class Served(Hosted):
    def __init__(self, folder, **tables):
        tables["console"] = {"port": 0} | tables.get("console", {})
        self.folder = folder
        self.submitted = []
        self._began_s = time.monotonic()
        console = Console(
            Settings(**tables),
            folder,
            seed=1,
            now_s=self.now_s,
            submit=self.submitted.append,
            report=self._report,
        )
        self._router = route(
            Parts(operator_log=OperatorLog(), avatar=console.stage.animator, console=console)
        )
        super().__init__(console)

    def _report(self, news):
        self._router.deliver(news)

    def now_s(self):
        return time.monotonic() - self._began_s

    def deliver(self, *signals):
        for signal in signals:
            self.call(self._router.deliver, signal)

    def token(self, name):
        return (self.folder / f"{name}.token").read_text("utf-8").strip()
