"""The `mien` command. Each subcommand's module is imported only when it is asked for."""

import io
import logging
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from mien import __version__
from mien.cli.output import log_to_stderr
from mien.language.inert import inert, inert_message
from mien.signals import MienError

COMMANDS = (
    "demo", "run", "chat", "simulate", "replay", "report", "say", "sense", "analyse",
    "soul", "memory", "people", "notes", "stop", "reset", "arm", "models", "doctor", "init", "mcp", "relay",
    "practice", "directions", "rewrites", "documents",
)  # fmt: skip


class LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        command = typer.main.get_command(import_module(f"mien.cli.{cmd_name}").app)
        command.name = cmd_name
        return command


app = typer.Typer(
    cls=LazyCommands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"mien {__version__}")
        raise typer.Exit


@app.callback()
def mien(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print it.")] = False,
) -> None:
    """An inner state for robots and avatars, and a body that shows it."""


def main() -> None:
    # NumPy's idle threads would spin on the cores that the models need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pipes and files would otherwise take the system's code page, which on Windows holds no Chinese.
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding=encoding, errors=stream.errors)
    log_to_stderr()
    logging.getLogger("mien").setLevel(logging.INFO)
    try:
        app(prog_name="mien")
    except MienError as error:
        sys.exit(inert_message(f"mien: {error}"))
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        sys.exit(inert(f"mien: {place}{error.strerror or error}"))
