"""A client of Mien's `/arm`, in LeRobot's units. It never reconnects, so nothing resumes after a stop."""

import json
import logging
import os
import threading
from collections.abc import Mapping
from contextlib import ExitStack
from http import HTTPStatus
from pathlib import Path
from typing import Any, SupportsFloat

import platformdirs
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect

from lerobot_robot_mien.units import JOINTS, Units

log = logging.getLogger(__name__)

ANSWER_WITHIN_S = 5.0
CUT_SHORT = ("clamped", "obstacle")  # the stream may go on
ADVICE = {
    "stopped": "When it is safe, run `mien reset` and start this command again.",
    "must_ask": "Mien was stopped since this command began; start it again.",
    "busy": "Try again when the arm is free.",
    "no_arm": "Start Mien with `mien run --arm PORT`.",
}


class MienArmError(ConnectionError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code  # Mien's own, or "token", "unreachable", "lost" or "other_arm"


def read_token(state_folder: Path | None) -> str:
    """As Mien itself does, it prefers the environment's."""
    if token := os.environ.get("MIEN_ARM_TOKEN"):
        return token
    file = (state_folder or platformdirs.user_data_path("mien", appauthor=False)).expanduser() / "arm.token"
    try:
        token = file.read_text(encoding="ascii").strip()
    except (OSError, UnicodeError) as error:
        advice = "Start `mien run --arm PORT` first. If it has a --state, give the same as --robot.state."
        raise MienArmError("token", f"Cannot read Mien's token in {file}: {error}. {advice}") from None
    if len(token.split()) != 1:
        raise MienArmError("token", f"{file} holds no token")
    return token


class ArmLink:
    """Opening it asks for the arm, and closing it gives the arm back. Threads may share it."""

    def __init__(self, host: str, port: int, token: str, *, use_degrees: bool) -> None:
        self._url = f"ws://{f'[{host}]' if ':' in host else host}:{port}/arm"
        self._lock = threading.Lock()
        self._cleanup = ExitStack()
        self._last_warning: str | None = None
        self._open(token)
        try:
            ranges_deg = self._ask({"describe": True})["ranges_deg"]
            if set(ranges_deg) != set(JOINTS):
                raise MienArmError("other_arm", f"Mien's arm is no SO-101: it has {', '.join(ranges_deg)}")
            self._units = Units(ranges_deg, use_degrees)
            self._goal_deg: dict[str, float] = self._ask({"take": True})["sent_deg"]
        except MienArmError:
            self.close()
            raise

    def read(self) -> dict[str, float]:
        if not (joints_deg := self._ask({})["joints_deg"]):
            raise MienArmError("not_ready", "Mien cannot read the arm's servos")
        return self._units.positions(joints_deg)

    def send(self, action: Mapping[str, SupportsFloat]) -> dict[str, float]:
        """Gives the goal that now stands, for every joint."""
        answer = self._ask({"joints_deg": self._units.degrees(action)})
        self._goal_deg = answer.get("goal_deg") or self._goal_deg
        if (warning := answer.get("code")) and warning != self._last_warning:
            log.warning("Mien's gate did not pass the goal as it was: %s", answer["error"])
        self._last_warning = warning
        return self._units.positions(self._goal_deg)

    def close(self) -> None:
        self._cleanup.close()

    def _open(self, token: str) -> None:
        try:
            headers = {"Authorization": f"Bearer {token}"}
            self._socket = self._cleanup.enter_context(
                connect(self._url, additional_headers=headers, proxy=None, compression=None, close_timeout=1)
            )
        except (OSError, WebSocketException) as error:
            if isinstance(error, InvalidStatus) and error.response.status_code == HTTPStatus.UNAUTHORIZED:
                advice = "Give its state folder as --robot.state."
                raise MienArmError("token", f"Mien at {self._url} has another token. {advice}") from None
            advice = "Is `mien run --arm PORT` running, and is --robot.port its console's port?"
            raise MienArmError(
                "unreachable", f"Cannot reach Mien at {self._url}: {error}. {advice}"
            ) from None

    def _ask(self, message: Mapping[str, object]) -> dict[str, Any]:
        with self._lock:
            try:
                self._socket.send(json.dumps(message))
                answer: dict[str, Any] = json.loads(self._socket.recv(ANSWER_WITHIN_S))
            except (OSError, WebSocketException) as error:
                self.close()  # a late answer would be taken for the next one
                cause = f"no answer in {ANSWER_WITHIN_S:g} s" if isinstance(error, TimeoutError) else error
                raise MienArmError("lost", f"Lost the link to Mien at {self._url}: {cause}") from None
            except KeyboardInterrupt:
                self.close()
                raise
        if not answer["ok"] and (code := answer["code"]) not in CUT_SHORT:
            raise MienArmError(
                code, f"Mien refused: {answer['error'].rstrip('.')}. {ADVICE.get(code, '')}".strip()
            )
        return answer
