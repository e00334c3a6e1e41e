"""The terminal's view of a run: the conversation scrolls, and a panel shows how things stand."""

from contextlib import ExitStack

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from mien.cli.output import log_to_stderr
from mien.language.inert import inert
from mien.runtime.session import Session
from mien.signals import FaceReading, Heard, HeartReading, State, Thinking, VoiceActivity

REFRESHES_PER_S = 5


class LiveView:
    """It only notes what it is given. Rich draws it from a thread of its own."""

    def __init__(self, cleanup: ExitStack, name: str, hint: str) -> None:
        self._name = name
        self._hint = hint
        self._state: State | None = None
        self._senses: dict[str, str] = {}
        console = Console()
        cleanup.enter_context(
            Live(console=console, get_renderable=self._draw, refresh_per_second=REFRESHES_PER_S)
        )
        # While the panel is up, Rich stands in for standard error, and scrolls the log above it.
        log_to_stderr()

    def follow(self, session: Session) -> None:
        on, note = session.subscribe, self._note
        on(State, self._note_state)
        on(VoiceActivity, lambda activity: note("hears", "speech…" if activity.speaking else "quiet"))
        on(Heard, lambda heard: note("hears", f"“{heard.text}”"))
        on(Thinking, lambda thinking: note("reply", "thinking…" if thinking.active else ""))
        on(FaceReading, self._note_face)
        on(HeartReading, self._note_heart)

    def _note_state(self, state: State) -> None:
        self._state = state

    def _note_face(self, face: FaceReading) -> None:
        expression = "a face" if face.valence is None else f"a face, valence {face.valence:+.2f}"
        self._note("sees", expression if face.present else "nobody")

    def _note_heart(self, heart: HeartReading) -> None:
        self._note("heart", "no usable signal" if heart.rate_bpm is None else f"{heart.rate_bpm:.0f} bpm")

    def _note(self, label: str, text: str) -> None:
        self._senses = self._senses | {label: text}  # a new dict, since the drawing thread reads it

    def _draw(self) -> RenderableType:
        state = self._state
        if state is None:
            return Text("Starting…")
        meters = Table.grid(padding=(0, 2))
        for label, value, lowest in (
            ("valence", state.affect.valence, -1),
            ("arousal", state.affect.arousal, 0),
            ("dominance", state.affect.dominance, 0),
            ("attitude", state.attitude, -1),
        ):
            bar = ProgressBar(1 - lowest, value - lowest, width=30, complete_style="cyan")
            meters.add_row(f"{label:9}", bar, f"{value:+.2f}")
        lines = self._senses | {"ignited": ", ".join(state.ignited)}
        notes = Text("\n".join(f"{label:9}  {inert(text)}" for label, text in lines.items() if text))
        title = f"{self._name}: stopped, {state.reason}" if state.tripped else self._name
        return Panel(
            Group(meters, notes),
            title=Text(inert(title)),
            subtitle=Text(self._hint),
            border_style="red" if state.tripped else "green",
        )
