"""What commands print. Any line that may hold people's text goes through `show` or the log."""

import json
import logging
import sys
from collections.abc import Mapping

from mien.language.inert import inert, inert_message


def print_json(fields: Mapping[str, object]) -> None:
    print(json.dumps(fields, allow_nan=False), flush=True)


def show(*lines: str, aside: bool = False) -> None:
    """Each stays one line, whatever it holds. An aside goes to standard error."""
    print(*map(inert, lines), sep="\n", file=sys.stderr if aside else sys.stdout, flush=True)


class _InertFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return inert_message(super().format(record))


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_InertFormatter())
    logging.basicConfig(handlers=[handler], force=True)
