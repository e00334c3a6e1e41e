"""Sends to many clients without ever waiting for one."""

import contextlib
from collections.abc import Iterator

from websockets.asyncio.server import ServerConnection, broadcast

MAX_BACKLOG_BYTES = 4 * 1024 * 1024


class Audience:
    def __init__(self) -> None:
        self._connections: set[ServerConnection] = set()

    def __len__(self) -> int:
        return len(self._connections)

    @contextlib.contextmanager
    def joined_by(self, connection: ServerConnection) -> Iterator[None]:
        self._connections.add(connection)
        try:
            yield
        finally:
            self._connections.discard(connection)

    def offer(self, message: str) -> None:
        """For messages that the next one replaces: a client that is behind misses this one."""
        broadcast([client for client in self._connections if not _backlog_bytes(client)], message)

    def tell(self, message: str | bytes) -> None:
        """For messages that all count: a client that is far behind is cut off, and may start afresh."""
        for client in self._connections:
            if is_far_behind(client):
                client.transport.abort()
            elif not client.transport.is_closing():  # or asyncio warns of each write to a page that has gone
                broadcast([client], message)


def is_far_behind(client: ServerConnection) -> bool:
    return _backlog_bytes(client) > MAX_BACKLOG_BYTES


def _backlog_bytes(client: ServerConnection) -> int:
    return 0 if client.transport.is_closing() else client.transport.get_write_buffer_size()
