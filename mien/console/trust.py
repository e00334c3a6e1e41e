"""Who may connect, and how much they may send."""

import asyncio
import hmac
import ipaddress
import os
import secrets
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qs

from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode
from websockets.http11 import Request

from mien.avatar_bridge.tokens import TokenFile
from mien.config.sections.console import ConsoleSettings
from mien.signals import MienError

MIN_TOKEN_LENGTH = 16
PARTING_S = 1.0
BURST_S = 4  # a client may spend this many seconds of its rate at once

Refusal = tuple[HTTPStatus, str]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _token(variable: str, file: Path) -> str:
    """From the environment, or else made once and stored. Never a setting, since recordings hold those."""
    stored = TokenFile(file)
    place, token = (variable, os.environ[variable]) if os.environ.get(variable) else (file, stored.read())
    if not token:
        token = secrets.token_urlsafe(24)
        stored.write(token)
    if len(token) < MIN_TOKEN_LENGTH:
        raise MienError(f"{place}: a token needs at least {MIN_TOKEN_LENGTH} characters")
    return token


class Doorkeeper:
    def __init__(self, settings: ConsoleSettings, state_folder: Path) -> None:
        self.exposed = not is_loopback(settings.host)
        self.token = _token("MIEN_TOKEN", state_folder / "console.token")
        self._own_tokens = {
            "/input": _token("MIEN_INPUT_TOKEN", state_folder / "input.token"),
            "/arm": _token("MIEN_ARM_TOKEN", state_folder / "arm.token"),
        }
        self._avatar_origins = {origin.lower().rstrip("/") for origin in settings.avatar_origins}

    def refusal(self, request: Request, *, needs_token: bool) -> Refusal | None:
        path, _, query = request.path.partition("?")
        hosts = request.headers.get_all("Host")
        if len(hosts) != 1:
            return HTTPStatus.BAD_REQUEST, "A request needs exactly one Host header."
        host = hosts[0].lower()

        welcome = {f"http://{host}", f"https://{host}", *(self._avatar_origins if path == "/avatar" else ())}
        if any(origin.lower() not in welcome for origin in request.headers.get_all("Origin")):
            return HTTPStatus.FORBIDDEN, "Only Mien's own pages may connect."

        bearers = [value.removeprefix("Bearer ") for value in request.headers.get_all("Authorization")]
        offered = [*parse_qs(query).get("token", []), *bearers]
        expected = self._own_tokens.get(path, self.token)
        if any(hmac.compare_digest(token.encode(errors="replace"), expected.encode()) for token in offered):
            return None
        if path in self._own_tokens:
            return (
                HTTPStatus.UNAUTHORIZED,
                f"Add ?token= and the text of {path[1:]}.token in the state folder.",
            )
        if not needs_token:
            return None
        if self.exposed:
            return HTTPStatus.UNAUTHORIZED, "Open the address that Mien printed, with its token."
        # A foreign name on a loopback port is a web page that has pointed its own name at this machine.
        name = host if host.endswith("]") else host.rsplit(":", 1)[0]
        return None if is_loopback(name) else (HTTPStatus.FORBIDDEN, "Use 127.0.0.1, or add the token.")


@dataclass(frozen=True, slots=True)
class MessageLimits:
    size: int  # bytes, or characters of text
    per_s: float


async def dismiss(connection: ServerConnection, code: CloseCode, reason: str) -> None:
    """Says why, and does not wait long for a client that goes on sending."""
    deadline = asyncio.get_running_loop().call_later(PARTING_S, connection.transport.abort)
    await connection.close(code, reason)
    deadline.cancel()


async def within(limits: MessageLimits, connection: ServerConnection) -> AsyncIterator[str | bytes]:
    """A client's messages, until it leaves or breaks a limit."""
    allowance = most = limits.per_s * BURST_S
    last_s = time.monotonic()
    async for message in connection:
        now_s = time.monotonic()
        allowance = min(most, allowance + (now_s - last_s) * limits.per_s) - 1
        last_s = now_s
        if len(message) > limits.size:
            await dismiss(connection, CloseCode.MESSAGE_TOO_BIG, f"at most {limits.size} bytes a message")
            return
        if allowance < 0:
            await dismiss(
                connection, CloseCode.POLICY_VIOLATION, f"at most {limits.per_s:g} messages a second"
            )
            return
        yield message
