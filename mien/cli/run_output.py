"""What `mien run` prints, and the keys that it takes."""

import sys
from collections.abc import Iterator
from contextlib import suppress

from mien.cli.keys import watch_keys
from mien.cli.outcomes import show_turn
from mien.cli.output import print_json
from mien.recording.json_lines import run_line
from mien.runtime.routes import Parts
from mien.runtime.running import Run
from mien.runtime.session import Session
from mien.signals import PushToTalk, Reset, State, Trip, TripCause, Turn, ViewerTurn

KEY_HINT = "space: stop · R: reset · t: talk on and off · q: quit"
MAX_UNPRINTED_LINES = 6000  # ten minutes of a reader that has stalled


class Printer:
    """Prints on a lane, so that a stalled reader of standard output never holds up the robot."""

    def __init__(self, run: Run, *, as_json: bool) -> None:
        self._run = run
        self._as_json = as_json
        self._lane = run.body.core.open_lane("printer", MAX_UNPRINTED_LINES)

    def follow(self, session: Session) -> None:
        session.subscribe(Turn, self._queue)
        session.subscribe(ViewerTurn, self._queue)
        if self._as_json:
            session.subscribe(State, self._queue)

    def _queue(self, signal: State | Turn | ViewerTurn) -> None:
        self._lane.submit(self._print(signal))

    def _print(self, signal: State | Turn | ViewerTurn) -> Iterator[object]:
        try:
            if self._as_json and (line := run_line(signal)):
                print_json(line)
            elif isinstance(signal, Turn | ViewerTurn):
                show_turn(signal)
        except BrokenPipeError:
            self._run.stop()
        yield from ()


class Keyboard:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._talking = False

    def pressed(self, key: str) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._run.loop.call_soon_threadsafe(self._act, key)

    def _act(self, key: str) -> None:
        body = self._run.body
        match key:
            case " " | "s" | "\x1b":
                body.submit(Trip(body.session.now_s(), TripCause.STOP, "the stop key"))
            case "R":
                body.submit(Reset(body.session.now_s()))
            case "t":
                self._talking = not self._talking
                body.submit(PushToTalk(self._talking))
            case "q" | "\x03":
                self._run.stop()


def show(run: Run, *, as_json: bool) -> None:
    has_keys = watch_keys(run.cleanup, Keyboard(run).pressed)
    if sys.stdout.isatty() and not as_json:
        from mien.cli.live_view import LiveView

        LiveView(run.cleanup, run.body.core.name, KEY_HINT if has_keys else "").follow(run.body.session)
    Printer(run, as_json=as_json).follow(run.body.session)


def serve_agent(run: Run) -> None:
    """Standard input and output carry MCP, and the run ends when the agent hangs up."""
    from mien.integrations.mcp_server import BodyTools, body_server

    session = run.body.session
    tools = BodyTools(session, session.mind.state, run.body.core.settings.arm)
    session.attach(Parts(agent=tools))
    serving = run.loop.create_task(body_server(tools).run_stdio_async())
    serving.add_done_callback(lambda _: run.stop())
