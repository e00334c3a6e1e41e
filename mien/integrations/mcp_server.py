"""Offers a running Mien to an agent as its body, over MCP. There is no tool for a reset or for a joint."""

import asyncio
from collections import deque
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from mien.actuators.arm.rig import load_rig
from mien.config.sections.arm import ArmSettings
from mien.recording.json_lines import state_fields, turn_fields
from mien.signals import (
    MAX_LINE_CHARACTERS,
    Announce,
    ArmOperation,
    ArmOutcome,
    ArmRequest,
    Bus,
    Event,
    EventKind,
    Gesture,
    Receipt,
    ReplyComplete,
    SpeechEnded,
    State,
    Step,
    Trip,
    TripCause,
    Turn,
)

MAX_WAITING_SPEECHES = 8
KEPT_TURNS = 10
INSTRUCTIONS = (
    "Mien is a body with a voice, a face, perhaps an arm, and an inner state that colours all three. "
    "You choose words and gestures, and report how tasks went; the state follows by itself. "
    "After a stop, only a person can reset it."
)

Fields = dict[str, Any]


class BodyTools:
    """Its coroutines run on the loop that owns the mind. Their docstrings are what the agent reads."""

    def __init__(self, bus: Bus, state: Callable[[], State], arm: ArmSettings) -> None:
        self._bus = bus
        self._state = state
        self._gestures = sorted(load_rig(arm).gestures)
        self._turns: deque[Turn] = deque(maxlen=KEPT_TURNS)
        self._announcing: asyncio.Future[str] | None = None
        self._speeches: dict[int, asyncio.Future[str]] = {}
        self._asking_arm: asyncio.Future[Receipt] | None = None
        self._arm_requests: dict[int, asyncio.Future[Receipt]] = {}

    def note_turn(self, turn: Turn) -> None:
        self._turns.append(turn)

    def note_announcement(self, step: Step) -> None:
        turns = [effect.turn for effect in step.effects if isinstance(effect, ReplyComplete)]
        if isinstance(step.input, Announce) and self._announcing:
            self._speeches[turns[-1]] = self._announcing
        if isinstance(step.input, ArmRequest) and self._asking_arm:
            self._arm_requests[turns[-1]] = self._asking_arm

    def end_arm_request(self, end: ArmOutcome) -> None:
        if (request := self._arm_requests.pop(end.turn, None)) and not request.cancelled():
            request.set_result(end.receipt)

    def end_speech(self, end: SpeechEnded) -> None:
        if (speech := self._speeches.pop(end.turn, None)) and not speech.cancelled():
            speech.set_result(end.spoken)

    async def speak(
        self, text: Annotated[str, Field(min_length=1, max_length=MAX_LINE_CHARACTERS)]
    ) -> Fields:
        """Say the text aloud, and wait until it ends. Returns the words that were really spoken."""
        if len(self._speeches) >= MAX_WAITING_SPEECHES:
            raise ToolError(f"{MAX_WAITING_SPEECHES} speeches are waiting already; let one finish")
        self._announcing = speech = asyncio.get_running_loop().create_future()
        self._bus.post(Announce(self._bus.now_s(), text))
        self._announcing = None
        return {"spoken": await speech}

    async def gesture(self, name: str) -> Fields:
        """Make a gesture, such as nod, shake, wave, perk_up, droop, shrug or recoil."""
        state = self._state()
        if name not in self._gestures:
            raise ToolError(f"there is no such gesture; choose from {', '.join(self._gestures)}")
        if state.tripped:
            raise ToolError(f"the breaker is tripped ({state.reason}); a person must reset it")
        if state.critical_task:
            raise ToolError("no gesture plays during a critical task")
        if not state.shows_gestures:
            raise ToolError("no gesture plays while the arm is parked, holds still or grips something")
        self._bus.post(Gesture(self._bus.now_s(), name))
        return {"gesture": name}

    async def arm(self, operation: ArmOperation, name: Annotated[str, Field(max_length=200)] = "") -> Fields:
        """Point at a taught place, perform a taught motion, hold a thing, give it back, park, wake, let a
        person teach by hand, finish that lesson, and list or forget what was taught. Mien announces any
        motion aloud, and this waits for its end. The outcome is done, refused, failed, or asked: then
        Mien waits for the person."""
        self._asking_arm = request = asyncio.get_running_loop().create_future()
        self._bus.post(ArmRequest(self._bus.now_s(), operation, "".join(filter(str.isprintable, name))))
        self._asking_arm = None
        receipt = await request
        return {"outcome": receipt.outcome.value, "result": receipt.understood}

    async def report_event(self, event: EventKind) -> Fields:
        """Tell Mien how a task went, or what kind of work is under way. Returns the new state."""
        self._bus.post(Event(self._bus.now_s(), event))
        return await self.read_state()

    async def read_state(self) -> Fields:
        """Mien's affect, the person's, the breaker, the arm's joints and the latest turns."""
        return state_fields(self._state()) | {"turns": list(map(turn_fields, self._turns))}

    async def stop(self) -> Fields:
        """Halt the arm and trip the breaker. Only a person can reset it."""
        self._bus.post(Trip(self._bus.now_s(), TripCause.STOP, "an agent's stop, over MCP"))
        return await self.read_state()


def body_server(tools: BodyTools) -> MCPServer:
    server = MCPServer("mien", instructions=INSTRUCTIONS, version=version("mien"), log_level="WARNING")
    for tool in (tools.speak, tools.gesture, tools.arm, tools.report_event, tools.read_state, tools.stop):
        server.add_tool(tool)
    return server
