"""Headless Firefox, driven by WebDriver BiDi."""

import itertools
import json
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

from tests.console.serving import PATIENCE_S, wait_for

PREFERENCES = {"media.navigator.streams.fake": True, "media.navigator.permission.disabled": True}


class Firefox:
    def __init__(self, cleanup, profile):
        if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
            pytest.skip("needs Firefox on the PATH")
        profile.mkdir()
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
        (profile / "user.js").write_text("".join(lines))
        command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        process = subprocess.Popen(
            command, env={"HOME": profile}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        cleanup.callback(process.wait)
        cleanup.callback(process.kill)
        told = profile / "WebDriverBiDiServer.json"
        port = json.loads(wait_for(lambda: told.exists() and told.read_text(), 6 * PATIENCE_S))["ws_port"]
        session = connect(
            f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None, open_timeout=PATIENCE_S
        )
        self._socket = cleanup.enter_context(session)
        self._ids = itertools.count()
        self.faults = []  # what the pages' scripts threw
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])
        self.context = self.ask("browsingContext.getTree")["contexts"][0]["context"]

    def ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(6 * PATIENCE_S)))["type"] == "event":
            if message["params"]["type"] == "javascript":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, script):
        target = {"context": self.context}
        outcome = self.ask(
            "script.evaluate", expression=script, target=target, awaitPromise=True, userActivation=True
        )
        assert outcome["type"] == "success", outcome
        return outcome["result"].get("value")

    def click(self, selector):
        self.evaluate(f"document.querySelector({json.dumps(selector)}).click()")

    def press(self, keys):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.ask(
            "input.performActions",
            context=self.context,
            actions=[{"type": "key", "id": "keys", "actions": actions}],
        )

    def shows(self, selector, words):
        script = f"document.querySelector({json.dumps(selector)})?.innerText ?? ''"
        wait_for(lambda: words in self.evaluate(script))
