"""The Live2D model that the avatar page shows, kept up with its files, and what goes wrong with it."""

import asyncio
import json
import secrets
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from mien.avatar_bridge.live2d import open_model
from mien.config.sections.avatar import AvatarSettings
from mien.language.inert import inert
from mien.signals import MienError

MAX_PROBLEMS = 20  # told of one model

Report = Callable[[bool, str], None]  # whether it works, and the detail


class ModelFiles:
    def __init__(self, settings: AvatarSettings) -> None:
        self._settings = settings
        self.report: Report = lambda working, detail: None
        self.paths: dict[str, Path] = {}  # by URL
        self._description: dict[str, Any] | None = None
        self._looking = asyncio.Lock()
        self._problems: set[str] = set()
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self._status: tuple[bool, str] | None = None
        self._refusal = ""  # of the files as they now are, while an earlier model stays on show
        if settings.live2d:
            self._open(settings.live2d)

    def announce(self) -> None:
        if self._status:
            self.report(*self._status)

    async def describe(self) -> dict[str, Any] | None:
        """Open pages keep asking, and start again when the answer changes."""
        if path := self._settings.live2d:
            async with self._looking:
                if await asyncio.to_thread(self._follow, path):
                    self.announce()
        return self._description

    def hear_page(self, message: str | bytes) -> None:
        """A page shows no error, since it may be on a stream. It sends the error here."""
        try:
            sent = json.loads(message)
            folder, problem = sent["folder"], inert(sent["problem"])
        except (ValueError, TypeError, KeyError, RecursionError):
            return
        is_current = self._description is not None and folder == self._description["folder"]
        if is_current and problem not in self._problems and len(self._problems) < MAX_PROBLEMS:
            self._problems.add(problem)
            self.report(False, problem)

    def _follow(self, path: str) -> bool:
        """Whether there is news."""
        if not self._refusal and _stamps_of(self._stamps) == self._stamps:
            return False
        try:
            self._open(path)
        except MienError as error:
            told, self._refusal = self._refusal, str(error)
            self._status = (False, f"the model stays as it was: {error}")
            return told != self._refusal
        return True

    def _open(self, path: str) -> None:
        runtime = self._settings.live2d_runtime
        model = open_model(Path(path).expanduser(), Path(runtime).expanduser() if runtime else None)
        # Only a page that was let in learns this path, which thus stands in for the token.
        folder = f"/model/{secrets.token_urlsafe(16)}/"
        self.paths = {folder + name: file for name, file in model.files.items()}
        self._description = {**model.description, "folder": folder}
        self._stamps = _stamps_of([*model.sources, *model.files.values()])
        self._problems, self._refusal = set(), ""
        self._status = (False, "; ".join(model.warnings)) if model.warnings else (True, model.summary)


def _stamps_of(files: Iterable[Path]) -> dict[Path, tuple[int, int] | None]:
    stamps: dict[Path, tuple[int, int] | None] = {}
    for file in files:
        try:
            status = file.stat()
            stamps[file] = (status.st_mtime_ns, status.st_size)
        except OSError:
            stamps[file] = None
    return stamps
