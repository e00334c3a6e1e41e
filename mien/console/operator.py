"""/console: everything that goes on, out to the operator; their commands and requests, in.

/stop takes Stop alone, so that neither it nor its receipt can queue behind anything.
"""

import asyncio
import json
import logging
import math
import secrets
import time
from collections.abc import Awaitable, Callable
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast

from mien.console.audience import Audience
from mien.console.commands import (
    BARE,
    COMMAND,
    Bare,
    NamedRequest,
    Perishable,
    ResetButton,
    TalkButton,
    TypedLine,
    parse,
    signal_of,
)
from mien.console.feed import Message
from mien.console.history import History
from mien.console.trust import MessageLimits, within
from mien.signals import MienError, PushToTalk, Reset, Shown

log = logging.getLogger(__name__)

PROTOCOL_VERSION = 1
LIMITS = MessageLimits(size=16 * 1024, per_s=30)
MAX_OPEN_REQUESTS = 16
MAX_COMMAND_AGE_S = 1.6  # page/link.js shows the link as dead after as long

RequestHandler = Callable[[dict[str, Any]], Awaitable[object]]


class OperatorChannel:
    def __init__(
        self, now_s: Callable[[], float], submit: Callable[[object], None], about: Callable[[], Message]
    ) -> None:
        self._now_s, self._submit, self._about = now_s, submit, about
        self.handlers: dict[str, RequestHandler] = {}
        self.history = History()
        self._operators = Audience()
        self._open_requests: set[asyncio.Task[None]] = set()
        self._run = secrets.token_hex(4)  # by which a page tells a restart from a lost link
        self._stop_id: int | None = None
        self._stopped_at_s = -math.inf

    def show(self, signal: Shown) -> None:
        change = self.history.fold(signal)
        if change and change.wipes:
            self.refresh_pages()
        elif change and self._operators:
            self._operators.tell(json.dumps(change.message()))

    def forget_stop(self, _: Reset) -> None:
        self._stop_id = None

    def refresh_pages(self) -> None:
        if self._operators:
            self._operators.tell(self._snapshot())

    async def drop_requests(self) -> None:
        for task in self._open_requests:
            task.cancel()
        await asyncio.gather(*self._open_requests, return_exceptions=True)

    async def serve(self, connection: ServerConnection) -> None:
        talking = False
        broadcast([connection], self._snapshot())
        try:
            with self._operators.joined_by(connection):
                async for message in within(LIMITS, connection):
                    try:
                        talking = self._obey(connection, message, talking=talking)
                    except MienError as error:
                        _send(connection, {"type": "error", "message": str(error)})
        finally:
            if talking:
                self._submit(PushToTalk(pressed=False))

    async def serve_stop(self, connection: ServerConnection) -> None:
        async for message in within(LIMITS, connection):
            try:
                self._confirm(connection, parse(BARE, message))
            except MienError as error:
                _send(connection, {"type": "error", "message": str(error)})

    def _confirm(self, connection: ServerConnection, command: Bare) -> None:
        # A page sends each Stop on both lines, and again until it has the receipt.
        if command.type == "stop" and (command.id is None or command.id != self._stop_id):
            self._submit(signal_of(command, self._now_s()))
            self._stop_id, self._stopped_at_s = command.id, time.monotonic()
        kind = "stopped" if command.type == "stop" else "pong"
        _send(connection, {"type": kind, "id": command.id, "clock_s": time.monotonic()})

    def _obey(self, connection: ServerConnection, message: str | bytes, *, talking: bool) -> bool:
        """Returns whether this operator now holds the talk button down."""
        match command := parse(COMMAND, message):
            case Bare():
                self._confirm(connection, command)
            case Perishable(as_of_s=float(as_of_s)) if time.monotonic() - as_of_s > MAX_COMMAND_AGE_S:
                late = "A command was held up on its way here, so it was ignored. Send it again."
                line = {"text": command.text} if isinstance(command, TypedLine) else {}
                _send(connection, {"type": "error", "message": late, **line})
                return talking
            case ResetButton(as_of_s=float(as_of_s)) if as_of_s < self._stopped_at_s:
                raise MienError("A Stop overtook that Reset, so the Reset was ignored.")
            case NamedRequest() if len(self._open_requests) >= MAX_OPEN_REQUESTS:
                _send(connection, {"type": "answer", "id": command.id, "error": "Mien is busy; try again"})
            case NamedRequest():
                # In a task of its own, so that a slow request never holds up a Stop behind it.
                task = asyncio.create_task(self._answer(connection, command))
                self._open_requests.add(task)
                task.add_done_callback(self._open_requests.discard)
            case _:
                self._submit(signal_of(command, self._now_s()))
        return command.pressed if isinstance(command, TalkButton) else talking

    async def _answer(self, connection: ServerConnection, request: NamedRequest) -> None:
        answer: Message = {"type": "answer", "id": request.id}
        try:
            if request.name not in self.handlers:
                raise MienError(f"nothing here answers requests named {request.name!r}")
            _send(connection, {**answer, "body": await self.handlers[request.name](request.body)})
        except MienError as error:
            _send(connection, {**answer, "error": str(error)})
        except Exception:
            log.exception("The console's %s request failed", request.name)
            _send(connection, {**answer, "error": "that went wrong; Mien's log has the details"})

    def _snapshot(self) -> str:
        heading = {"type": "snapshot", "version": PROTOCOL_VERSION, "requests": list(self.handlers)}
        return json.dumps({**heading, "run": self._run, **self._about(), **self.history.snapshot()})


def _send(connection: ServerConnection, message: Message) -> None:
    """Never waits, so that an operator who reads slowly can still be heard."""
    broadcast([connection], json.dumps(message))
