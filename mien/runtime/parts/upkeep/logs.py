"""What Mien writes down for its operator: notices on standard error, and prompts on request."""

import logging
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from mien.language.inert import inert_json
from mien.recording.json_lines import state_fields
from mien.runtime.session import Session
from mien.signals import AskModel, Notice, PartStatus, Reset, Tick, Trip

log = logging.getLogger(__name__)


class OperatorLog:
    def log_trip(self, trip: Trip) -> None:
        log.warning("The breaker tripped: %s", trip.detail)

    def log_reset(self, reset: Reset) -> None:
        log.info("The breaker was reset (%s)", reset.by)

    def log_notice(self, notice: Notice) -> None:
        log.info("%s", notice.text)

    def log_status(self, status: PartStatus) -> None:
        part, detail = status.part, status.detail
        named = detail if detail.startswith(f"{part} ") else f"{part}: {detail}"
        log.log(logging.INFO if status.working else logging.WARNING, "%s", named)


class _PromptFile(RotatingFileHandler):
    failed = False

    def handleError(self, record: logging.LogRecord) -> None:
        self.failed = True
        log.error("%s: the prompt log stops here, and Mien goes on: %s", self.baseFilename, sys.exc_info()[1])


class PromptLog:
    def __init__(self, session: Session, file: Path, budget_mb: float) -> None:
        self._session = session
        half_bytes = int(budget_mb * 1e6 / 2)
        self._file = _PromptFile(file, maxBytes=half_bytes, backupCount=1, encoding="utf-8", delay=True)
        self._unmade = None if file.exists() else file

    def close(self) -> None:
        with suppress(OSError):  # what a full disk refused once, it refuses again
            self._file.close()

    def create(self, _: Tick) -> None:
        """No sooner than the first tick, so that a refused start leaves no file."""
        if self._unmade:
            with suppress(OSError):  # the first prompt reports it
                self._unmade.touch()
            self._unmade = None

    def write(self, ask: AskModel) -> None:
        if self._file.failed:
            return
        entry = {
            "t": self._session.now_s(),
            "state": state_fields(self._session.mind.state()),
            "messages": [{"role": message.role, "content": message.text} for message in ask.messages],
        }
        self._file.emit(logging.makeLogRecord({"msg": inert_json(entry)}))
