"""`/arm`: a program streams goals to the arm, and reads its joints."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from mien.actuators.arm.base import Arm
from mien.actuators.arm.clients import ArmClient, ArmClients
from mien.console.trust import MessageLimits, within

LIMITS = MessageLimits(size=2048, per_s=500)
ANSWER_AFTER_S = 0.003  # so that a client that waits for each answer cannot break the limit
MAX_UNREAD_ANSWERS = 4096  # a client that never reads gets no more
NO_ARM = {
    "ok": False,
    "joints_deg": {},
    "sent_deg": {},
    "code": "no_arm",
    "error": "Mien runs without an arm",
}


class ArmSocket:
    def __init__(self, now_s: Callable[[], float]) -> None:
        self._now_s = now_s
        self._clients: ArmClients | None = None

    def offer(self, arm: Arm | None) -> None:
        self._clients = ArmClients(arm) if arm else None

    async def serve(self, connection: ServerConnection) -> None:
        client, clients, clock = ArmClient(), self._clients, asyncio.get_running_loop()
        answers: asyncio.Queue[tuple[float, str]] = asyncio.Queue(MAX_UNREAD_ANSWERS)
        sender = asyncio.create_task(_send(connection, answers))
        try:
            async for message in within(LIMITS, connection):
                due_s = clock.time() + ANSWER_AFTER_S
                answer = clients.answer(client, message, self._now_s()) if clients else NO_ARM
                with suppress(asyncio.QueueFull):
                    answers.put_nowait((due_s, json.dumps(answer)))
                await asyncio.sleep(0)  # a burst must not keep a stop waiting
        finally:
            sender.cancel()
            if clients:
                clients.let_go(client)


async def _send(connection: ServerConnection, answers: asyncio.Queue[tuple[float, str]]) -> None:
    with suppress(ConnectionClosed):
        while True:
            due_s, answer = await answers.get()
            await asyncio.sleep(due_s - asyncio.get_running_loop().time())
            await connection.send(answer)
