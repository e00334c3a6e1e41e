import threading
from contextlib import ExitStack, closing
from http.server import ThreadingHTTPServer

import pytest

from mien.config.sections.llm import LlmSettings
from mien.models.language.server import ServerModel
from tests.models.language.scripted_server import Handler


@pytest.fixture
def serve():
    def start(behave, models=("only",), path="", is_ollama=False, **llm):
        server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        server.behave, server.models, server.requests = behave, models, []
        server.is_ollama = is_ollama
        server.waiting, server.hung_up = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(server.shutdown)
        settings = LlmSettings(
            source=f"http://127.0.0.1:{server.server_port}{path}", **{"timeout_s": 60, **llm}
        )
        return server, stack.enter_context(closing(ServerModel(settings)))

    with ExitStack() as stack:
        yield start
