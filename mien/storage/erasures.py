"""Lets a running Mien learn that another process has erased words, so that it drops its own copies."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mien.signals import Tick, WordsErased

FILE_NAME = ".erased"  # holds only a random mark, which changes at each erasure
_THIS_PROCESS = secrets.token_hex(8).encode()


def mark_erasure(folder: Path | None) -> None:
    if folder is not None:
        with suppress(OSError):  # the words are gone, which matters more
            (folder / FILE_NAME).write_bytes(_THIS_PROCESS + secrets.token_hex(8).encode())


class ErasureWatch:
    def __init__(self, folder: Path, post: Callable[[WordsErased], None]) -> None:
        self._file, self._post = folder / FILE_NAME, post
        self._seen = self._mark()

    def look(self, _: Tick) -> None:
        if (mark := self._mark()) and mark != self._seen:
            self._seen = mark
            if not mark.startswith(_THIS_PROCESS):
                self._post(WordsErased())

    def _mark(self) -> bytes:
        try:
            return self._file.read_bytes()
        except OSError:
            return b""
