"""The store against a hub on loopback. Each fetch is a process: the client reads HF_ENDPOINT once."""

import hashlib
import os
import random
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

MEGABYTE = 2**20
WEIGHTS = random.Random(0).randbytes(25 * MEGABYTE)
FETCH = """
import logging, shutil, sys
from mien.models.store import ModelSpec, ModelStore
from mien.signals import MienError

def convert(downloads, into):
    if "--unconvertible" in sys.argv:
        raise KeyError("encoder.weight")
    shutil.copy(downloads / "deep/weights.bin", into)

logging.basicConfig(format="%(message)s")
logging.getLogger("mien").setLevel("INFO")
spec = ModelSpec("toy-v1", "maker/toy", ("deep/weights.bin",), convert, former_name="toy-v0")
try:
    print(ModelStore().get(spec))
except MienError as error:
    sys.exit(str(error))
"""


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append("HEAD")
        self.begin(self.server.status, len(self.server.content))

    def do_GET(self):
        hub = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.honours_ranges else 0
        hub.requests.append(start)
        self.begin(206 if start else 200, len(hub.content) - start)
        stop, hub.stop_at = hub.stop_at, None
        self.wfile.write((hub.sent or hub.content)[start:stop])
        if stop:
            hub.may_hang_up.wait(60)

    def begin(self, status, length):
        self.send_response(status if self.path == "/maker/toy/resolve/main/deep/weights.bin" else 404)
        self.send_header("ETag", f'"{hashlib.sha256(self.server.content).hexdigest()}"')
        self.send_header("Content-Length", str(length))
        self.end_headers()

    def log_message(self, *arguments):
        pass


class Hub(ThreadingHTTPServer):
    status = 200
    content = WEIGHTS
    sent = None  # in place of the content
    stop_at = None  # for one request
    honours_ranges = True

    def __init__(self, home):
        super().__init__(("127.0.0.1", 0), Handler)
        self.home = home
        self.requests = []
        self.may_hang_up = threading.Event()
        self.may_hang_up.set()

    def start(self, *arguments, **variables):
        own = {
            "HF_ENDPOINT": f"http://127.0.0.1:{self.server_port}",
            "MIEN_MODELS": "",
            "HF_HUB_OFFLINE": "0",
        }
        own |= {"XDG_CACHE_HOME": str(self.home), "HOME": str(self.home)}
        return subprocess.Popen(
            [sys.executable, "-c", FETCH, *arguments],
            env=os.environ | own | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def fetch(self, *arguments, **variables):
        """The model's folder or None, and what was said."""
        printed, said = self.start(*arguments, **variables).communicate()
        assert "Traceback" not in said, said
        return (self.home / printed.strip() if printed else None), said

    def kill_a_fetch_halfway(self):
        self.stop_at = 12 * MEGABYTE
        self.may_hang_up.clear()
        with self.start() as fetch:
            while not any(path.stat().st_size for path in self.home.rglob("*.partial")):
                assert fetch.poll() is None
                time.sleep(0.02)
            fetch.kill()
        self.may_hang_up.set()


@pytest.fixture
def hub(tmp_path):
    with Hub(tmp_path) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def weights_in(folder):
    return (folder / "weights.bin").read_bytes()


def test_a_model_is_fetched_with_progress_and_then_needs_no_network(hub):
    folder, said = hub.fetch()
    assert weights_in(folder) == WEIGHTS
    assert "100 %" in said
    assert not list(hub.home.rglob("deep"))

    hub.requests.clear()
    assert hub.fetch() == (folder, "")
    assert hub.requests == []


def test_a_dropped_connection_is_resumed(hub):
    hub.stop_at = 12 * MEGABYTE

    assert weights_in(hub.fetch()[0]) == WEIGHTS
    assert hub.requests[-1] >= 10 * MEGABYTE


def test_a_killed_fetch_leaves_no_model_and_the_next_resumes(hub):
    hub.kill_a_fetch_halfway()
    assert not list(hub.home.rglob("models/toy-v1"))

    assert weights_in(hub.fetch()[0]) == WEIGHTS
    assert hub.requests[-1] > 0


@pytest.mark.parametrize(
    ("change", "value"), [("honours_ranges", False), ("content", WEIGHTS[::-1])], ids=[0, 1]
)
def test_a_part_that_cannot_be_continued_is_not_used(hub, change, value):
    hub.kill_a_fetch_halfway()
    setattr(hub, change, value)

    assert weights_in(hub.fetch()[0]) == hub.content


def test_a_damaged_download_is_refused_and_not_kept(hub):
    hub.sent = b"?" + WEIGHTS[1:]
    folder, said = hub.fetch()
    assert folder is None
    assert "damaged" in said

    hub.sent = None
    assert weights_in(hub.fetch()[0]) == WEIGHTS


def test_two_fetches_at_once_download_once(hub):
    fetches = [hub.start(), hub.start()]

    assert len({fetch.communicate()[0] for fetch in fetches}) == 1
    assert hub.requests == ["HEAD", 0]


@pytest.mark.parametrize(("status", "cause"), [(403, "refused"), (404, "no such file"), (503, "try again")])
def test_a_refusal_names_the_file_the_server_and_the_cause(hub, status, cause):
    hub.status = status
    message = hub.fetch()[1].splitlines()[-1]

    assert all(part in message for part in ("weights.bin", "maker/toy", "127.0.0.1", cause))


def test_without_a_network_the_message_says_what_to_do(hub):
    assert "MIEN_MODELS" in hub.fetch(HF_HUB_OFFLINE="1")[1]
    assert hub.requests == []

    hub.shutdown()
    hub.server_close()
    message = hub.fetch()[1].splitlines()[-1]
    assert "no connection" in message
    assert "MIEN_MODELS" in message


def test_an_earlier_conversion_serves_only_until_the_new_one_can_be_fetched(hub):
    former = hub.home / "offline" / "toy-v0"
    former.mkdir(parents=True)
    (former / "weights.bin").write_bytes(b"old")

    assert hub.fetch(MIEN_MODELS=str(former.parent), HF_HUB_OFFLINE="1")[0].resolve() == former
    assert hub.fetch(MIEN_MODELS=str(former.parent))[0].name == "toy-v1"


def test_a_failed_conversion_leaves_no_model(hub):
    assert "cannot convert maker/toy" in hub.fetch("--unconvertible")[1]
    assert not list(hub.home.rglob("*.bin"))


def test_the_offline_folder_is_searched_first_and_never_written(hub):
    offline = hub.home / "offline"
    offline.mkdir()
    cached, _ = hub.fetch(MIEN_MODELS=str(offline))
    assert list(offline.iterdir()) == []

    (offline / "toy-v1").mkdir()
    (offline / "toy-v1/weights.bin").write_bytes(b"carried here")
    assert weights_in(hub.fetch(MIEN_MODELS=str(offline))[0]) == b"carried here"
    assert weights_in(cached) == WEIGHTS


def test_a_model_that_was_cut_short_is_named_and_fetched_again(hub):
    folder, _ = hub.fetch()
    (folder / "weights.bin").write_bytes(WEIGHTS[:100])

    folder, said = hub.fetch()
    assert "weights.bin is missing or cut short" in said
    assert weights_in(folder) == WEIGHTS
