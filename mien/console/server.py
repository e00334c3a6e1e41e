"""Mien's one web server: the console, the avatar, and their WebSockets."""

import asyncio
import contextlib
import logging
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from mien.config.settings import Settings
from mien.console.address import cannot_listen, listening_host
from mien.console.arm_socket import ArmSocket
from mien.console.chat import Chat
from mien.console.feed import Message, describe_arm
from mien.console.files import Files, respond
from mien.console.history import History
from mien.console.media import CAMERA_LIMITS, Media
from mien.console.operator import OperatorChannel, RequestHandler
from mien.console.stage import AvatarStage
from mien.console.trust import Doorkeeper
from mien.signals import ChatQueue, Lent, PartStatus

log = logging.getLogger(__name__)
# The library logs a traceback for every stray connection, such as a browser's unused spare.
library_log = logging.getLogger(f"{__name__}.websockets")
library_log.setLevel(logging.CRITICAL)

MAX_CLIENTS = 256
GOODBYE_S = 0.3


class Console:
    def __init__(
        self,
        settings: Settings,
        state_folder: Path,
        *,
        seed: int,
        now_s: Callable[[], float],
        submit: Callable[[object], None],
        report: Callable[[Lent | PartStatus], None],
        public_chat: bool = False,
    ) -> None:
        """What clients send goes to `submit`. Its own news goes to `report`, to come back as a signal."""
        self._settings = settings
        self._doorkeeper = Doorkeeper(settings.console, state_folder)
        self._files = Files(settings.avatar)
        self._files.model.report = lambda *status: report(PartStatus(now_s(), "Live2D", *status))
        self.stage = AvatarStage(settings.avatar, state_folder, seed=seed, now_s=now_s, report=report)
        self.operator = OperatorChannel(now_s, submit, self._about)
        self.chat = Chat(now_s, submit, public=public_chat)
        self.arm = ArmSocket(now_s)
        self.media = Media(now_s, submit, report=report)
        self._routes: dict[str, Callable[[ServerConnection], Awaitable[None]]] = {
            "/avatar": partial(self.stage.serve, hear=self._files.model.hear_page),
            "/console": self.operator.serve,
            "/stop": self.operator.serve_stop,
            "/input": self.chat.serve,
            "/arm": self.arm.serve,
            "/microphone": self.media.serve_microphone,
            "/camera": self.media.serve_camera,
            "/voice": self.media.serve_voice,
        }
        self._port = settings.console.port
        self._server: Server | None = None
        self._transports: set[asyncio.Transport] = set()

    @property
    def url(self) -> str:
        host = self._settings.console.host
        name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        query = f"?token={quote(self._doorkeeper.token)}" if self._doorkeeper.exposed else ""
        return f"http://{name}:{self._port}/{query}"

    def add_requests(self, name: str, handler: RequestHandler) -> None:
        """Has `handler` answer the page's requests of that name, and shows page/tabs/NAME.js as a tab."""
        self.operator.handlers[name] = handler
        self.operator.refresh_pages()

    def show_queue(self, queue: ChatQueue) -> None:
        """The Chat tab appears only once there is a chat."""
        self.chat.note_queue(queue)
        if "chat" not in self.operator.handlers:
            self.add_requests("chat", self.chat.answer_page)

    async def start(self) -> None:
        try:
            self._server = await serve(
                self._serve_socket,
                listening_host(self._settings.console),
                self._port,
                process_request=self._admit,
                create_connection=_tracked_in(self._transports),
                compression=None,
                max_size=CAMERA_LIMITS.size,
                open_timeout=60,  # also the time allowed for a model's texture to download
                close_timeout=60,
                server_header=None,
                logger=library_log,
            )
        except (OSError, UnicodeError) as error:
            await self.stage.stop()
            raise cannot_listen(self._settings.console, error) from None
        self._port = next(iter(self._server.sockets)).getsockname()[1]
        self.stage.start()
        self._files.model.announce()

    def start_afresh(self, history: History) -> None:
        self.operator.history = history
        self.operator.refresh_pages()

    async def stop(self) -> None:
        await self.stage.stop()
        if self._server is None:
            return
        self._server.close()
        with contextlib.suppress(asyncio.TimeoutError):
            await asyncio.wait_for(self._server.wait_closed(), GOODBYE_S)
        for transport in list(self._transports):
            transport.abort()
        await self._server.wait_closed()
        await self.operator.drop_requests()

    async def _admit(self, _: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        if refusal := self._doorkeeper.refusal(request, needs_token=not self._files.is_asset(path)):
            status, advice = refusal
            return respond(status, f"{advice}\n".encode())
        if path not in self._routes or "Upgrade" not in request.headers:
            return await self._files.get(path)
        # The console is always let in: a crowd of viewers must not stand between the operator and Stop.
        if len(self._transports) > MAX_CLIENTS and path not in ("/console", "/stop"):
            return respond(HTTPStatus.SERVICE_UNAVAILABLE, b"Mien has too many clients.\n")
        return None

    async def _serve_socket(self, connection: ServerConnection) -> None:
        assert connection.request is not None
        path = connection.request.path.partition("?")[0]
        try:
            await self._routes[path](connection)
        except ConnectionClosed:
            pass
        except Exception:
            log.exception("A client of %s was dropped", path)

    def _about(self) -> Message:
        return {
            "tabs": [name for name in self.operator.handlers if self._files.has_tab(name)],
            "mirror": self._settings.avatar.mirror,
            "push_to_talk": self._settings.hearing.answer == "push-to-talk",
            "arm": describe_arm(),
        }


def _tracked_in(transports: set[asyncio.Transport]) -> type[ServerConnection]:
    """The library lists only open WebSockets. Stopping must also end downloads and idle connections."""

    class Tracked(ServerConnection):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            transports.add(self.transport)

        def connection_lost(self, exc: Exception | None) -> None:
            transports.discard(self.transport)
            super().connection_lost(exc)

    return Tracked
