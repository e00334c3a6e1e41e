"""An OpenAI-compatible server on loopback, which fails or calls a tool when asked about certain topics."""

import itertools
import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.doubles.chat_server import calling

STALLS, DROPS, REFUSES, GARBLES, CALLS, RAMBLES = (
    "glaciers",
    "comets",
    "volcanoes",
    "deserts",
    "owls",
    "rivers",
)
STALL_S = 12.0  # longer than llm.timeout_s
ANSWERS = ("That sounds interesting.", "Do go on.", "What a thought.", "Tell me more.")
RAMBLE = "Rivers wind through valleys, and carry silt down to the sea. They change course slowly. " * 2


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self._begin(200, "application/json")
        self.wfile.write(b'{"data": [{"id": "soak"}]}')

    def do_POST(self) -> None:
        last = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]
        heard = str(last["content"]).rpartition("\n")[2] if last["role"] == "user" else ""
        self.server.asked.append((time.monotonic(), heard))
        with suppress(OSError):  # Mien hangs up on a draft that it does not need
            self._answer(heard)

    def _answer(self, heard: str) -> None:
        if REFUSES in heard:
            self._begin(500, "application/json")
            self.wfile.write(b'{"error": {"message": "out of memory"}}')
            return
        self._begin(200, "text/event-stream")
        if STALLS in heard:
            time.sleep(STALL_S)
        elif DROPS in heard:
            self._send({"content": "Well, they are "})
        elif GARBLES in heard:
            self.wfile.write(b'data: {"choices": [\xff\n\n')
        else:
            words = (RAMBLE if RAMBLES in heard else next(self.server.answers)).split()
            for delta in calling("alert_query") if CALLS in heard else ({"content": f"{w} "} for w in words):
                self._send(delta)
                time.sleep(0.02)
            self.wfile.write(b"data: [DONE]\n\n")

    def _begin(self, status: int, content_type: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.end_headers()

    def _send(self, delta: dict) -> None:
        self.wfile.write(f"data: {json.dumps({'choices': [{'delta': delta}]})}\n\n".encode())

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def moody_server() -> Iterator[ThreadingHTTPServer]:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.asked, server.answers = [], itertools.cycle(ANSWERS)
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
