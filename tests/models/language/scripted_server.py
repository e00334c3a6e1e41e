"""A server on a real socket, which behaves as each test tells it to."""

import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

DONE = b"data: [DONE]\n\n"


def event(words):
    return (
        f"data: {json.dumps({'choices': [{'delta': {'content': words}}]}, ensure_ascii=False)}\n\n".encode()
    )


def ending(reason):
    return f"data: {json.dumps({'choices': [{'delta': {}, 'finish_reason': reason}]})}\n\n".encode()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        if self.path == "/api/version":
            return self.whole(200, {"version": "0.24.0"}) if self.server.is_ollama else self.whole(404, b"")
        return self.whole(200, {"data": [{"id": name} for name in self.server.models]})

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, self.body, self.client_address))
        with suppress(ConnectionError):
            self.server.behave(self)

    def whole(self, status, content):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def chunks(self, chunks):
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for chunk in chunks:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))

    def wait_for_hang_up(self):
        self.server.waiting.set()
        self.rfile.read(1)
        self.server.hung_up.set()

    def log_message(self, *_):
        pass


def greet(handler):
    handler.whole(200, event("Hel") + event("lo.") + DONE)
