"""All that the mind knows at one moment, which its parts share."""

import copy
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from mien.config.settings import Settings
from mien.config.soul.constraints import Condition, Restraint
from mien.config.soul.persona import Persona
from mien.config.soul.source import check_soul, safe_persona
from mien.dialogue.circumstances import Circumstances
from mien.dialogue.context import u_shaped
from mien.dialogue.prompt import Prompter
from mien.dialogue.templates.choice import Templates
from mien.engine.affect.engine import Engine
from mien.language.detection import language_of
from mien.mind.arm.work import ArmWork
from mien.mind.conversation import Conversation
from mien.mind.exchange import Exchange
from mien.safety.breaker import Breaker
from mien.signals import (
    DEFAULT_PERSON,
    Act,
    Attitude,
    ChatMessage,
    Delivery,
    Effect,
    EventKind,
    Gesture,
    Notice,
    Opening,
    Relate,
    Reset,
    SaveAttitude,
    Standing,
    StorageFailed,
    TextReading,
    TripCause,
)

AROUND_THE_HISTORY = 2  # the system message, and the person's latest words
KEPT_AFTER_TRIMMING = 0.7  # trimming in blocks keeps the model's cached prefix valid in between


class Situation:
    """But for the engine and the effects, each attribute holds an immutable value. `fork` relies on it."""

    def __init__(self, settings: Settings, opening: Opening) -> None:
        self.settings = settings
        self.opening = opening
        self.started_at = datetime.fromisoformat(opening.started_at)
        self.language = language_of("", settings.language)
        has_tools = "://" in settings.llm.source and settings.llm.tools and opening.has_skills
        self.prompter = Prompter(self.language, settings.llm.source == "embedded", has_tools)
        self.soul_text = opening.soul_text
        self.own_persona, _ = check_soul(opening.soul_text)
        self._safe_persona = safe_persona(self.language)
        self.engine = Engine(settings.affect, self.own_persona.temperament, opening.seed)
        self.circumstances = Circumstances()
        self._arm = ArmWork()
        self.history: tuple[ChatMessage, ...] = ()
        self.model_said: tuple[int, ...] = ()  # checksums, so that a small model repeats nothing
        self.suggestion_credit = 1.0  # a suggestion costs 1, and each turn earns the allowed rate
        self.attitude_unsaved = False
        self.standing = opening.standing  # its relationship is the one last read or written
        self.relationship = opening.standing.relationship
        self.conversation = Conversation(opening.standing.person, self.unix_s)
        self.departed: str | None = None  # a visitor who may yet be the one speaking
        self.departed_unix_s = self.unix_s
        self.asked_who_in_vain = False  # since they departed
        self.several_visitors = False  # in this run
        self.last_visitor = opening.standing.person
        self.delivery: Delivery | None = None
        self.last_failure = ""
        self.untold_loss = False
        self.meet(opening.standing)
        self.engine.settle()

        self.breaker = Breaker(settings.breaker, self._cool_down_s())
        for trip in opening.trips:
            self.breaker = self.breaker.trip(trip, now_s=0.0)
        self.untold_cause: TripCause | None = opening.trips[-1].cause if opening.trips else None
        self.untold_reset = False
        self._effects: list[Effect] = []

    def fork(self) -> "Situation":
        twin = copy.copy(self)
        twin.engine = self.engine.fork()
        twin._effects = []
        return twin

    @property
    def now_s(self) -> float:
        return self.engine.now_s

    @property
    def unix_s(self) -> float:
        return self.started_at.timestamp() + self.now_s

    @property
    def local_time(self) -> datetime:
        return self.started_at + timedelta(seconds=self.now_s)

    @property
    def today(self) -> str:
        return self.local_time.date().isoformat()

    @property
    def persona(self) -> Persona:
        """The one who speaks."""
        return self._safe_persona if self.breaker.tripped else self.own_persona

    @property
    def chinese(self) -> bool:
        return self.language == "zh"

    @property
    def arm(self) -> ArmWork:
        return self._arm

    @arm.setter
    def arm(self, work: ArmWork) -> None:
        self._arm = work
        self.circumstances = replace(self.circumstances, arm_at_work=work.is_under_way)

    @property
    def keeps_still(self) -> bool:
        """A gesture that is asked for would not be made."""
        return self.critical_task or self.restraint.still or not self.arm.shows_gestures

    @property
    def critical_task(self) -> bool:
        return self.circumstances.count(Condition.CRITICAL_TASK, self.now_s) > 0

    @property
    def restraint(self) -> Restraint:
        return self.circumstances.restraint(self.persona.constraints, self.now_s, self.local_time)

    @property
    def their_words(self) -> list[str]:
        """What the person has said, as far as it is still in the history."""
        return [message.text for message in self.history if message.role == "user"]

    def react(self, happening: Act | EventKind, gesture: str | None) -> None:
        self.circumstances = self.circumstances.after(happening, self.now_s)
        if gesture and not (self.breaker.tripped or self.critical_task or self.restraint.still):
            self.emit(Gesture(self.now_s, gesture))

    def emit(self, effect: Effect) -> None:
        self._effects.append(effect)

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

    def templates(self, exchange: Exchange) -> Templates:
        last_reply = self.history[-1].text if self.history else ""
        manner = self.persona.temperament.manner
        return Templates(exchange.language, manner, exchange.tendency, self.seed_for(exchange), last_reply)

    def seed_for(self, exchange: Exchange) -> int:
        return (self.opening.seed * 100_003 + exchange.turn) % 2**31

    def meet(self, standing: Standing, their_turn: TextReading | None = None) -> None:
        """Turn to this person, with the attitude that is stored for them.

        `their_turn` was heard just now, and has so far been put down to the last speaker.
        """
        if their_turn:
            self.engine.take_back_regard()
        self.save_attitude()
        self.standing, self.relationship = standing, standing.relationship
        if stored := standing.attitude:
            apologies_s = tuple(unix_s - self.started_at.timestamp() for unix_s in stored.apologies_unix_s)
            self.engine.meet(stored.value, self.unix_s - stored.updated_unix_s, apologies_s)
        else:
            self.engine.meet(None, age_s=0.0)
        if their_turn:
            attitude = self.engine.attitude
            self.engine.regard(their_turn)
            self.attitude_unsaved = self.engine.attitude != attitude

    def save_attitude(self) -> None:
        if self.attitude_unsaved:
            self.attitude_unsaved = False
            apologies = tuple(self.started_at.timestamp() + at_s for at_s in self.engine.apologies_s)
            self.emit(
                SaveAttitude(self.standing.person, Attitude(self.engine.attitude, self.unix_s, apologies))
            )

    def relationship_change(self, turn: int | None) -> Relate:
        before, after = self.standing.relationship, self.relationship
        self.standing = replace(self.standing, relationship=after)
        soul_text = self.soul_text if after.persona != before.persona else None
        return Relate(turn, self.standing.person, before, after, soul_text)

    def note(self, **changes: Any) -> None:
        self.conversation = replace(self.conversation, **changes)

    def begin_conversation(self, speaker: str) -> None:
        if speaker != DEFAULT_PERSON:
            self.several_visitors |= self.last_visitor not in (speaker, DEFAULT_PERSON)
            self.last_visitor = speaker
        self.history = ()
        self.conversation = Conversation(speaker, self.unix_s, crisis_unix_s=self.conversation.crisis_unix_s)

    def lose_track(self) -> None:
        """Ends the conversation. Whoever speaks next may be the same visitor, or anyone."""
        home = self.opening.standing.person
        if self.conversation.speaker != home:
            self.departed, self.asked_who_in_vain = self.conversation.speaker, False
        self.departed_unix_s = self.unix_s
        self.begin_conversation(home)

    @property
    def presumed(self) -> str | None:
        """The visitor who has most likely come back, since nobody else has been here."""
        return None if self.several_visitors else self.departed

    def note_failure(self, failure: StorageFailed) -> None:
        self.untold_loss |= failure.lost_words and failure.turn is None
        if failure.cause != self.last_failure:
            self.last_failure = failure.cause
            self.emit(Notice(failure.cause))

    def adopt(self, persona: Persona, soul_text: str) -> None:
        self.own_persona, self.soul_text = persona, soul_text
        self.engine.become(persona.temperament)
        self.breaker = self.breaker.with_cool_down(self._cool_down_s())

    def add_to_history(self, heard: str, spoken: str) -> None:
        """Roles must alternate, as some servers insist, so what follows its own kind is joined to it."""
        history = list(self.history)
        for message in (ChatMessage("user", heard), ChatMessage("assistant", spoken)):
            if message.text and history and history[-1].role == message.role:
                history[-1] = ChatMessage(message.role, f"{history[-1].text[-1000:]} {message.text}")
            elif message.text and (history or message.role == "user"):
                history.append(message)
        self.history = tuple(history)
        if len(self.context()) < len(self.history):
            memory = self.settings.memory
            room = int(memory.context_messages * KEPT_AFTER_TRIMMING)
            self.history = u_shaped(self.history, room, memory.opening_messages)

    def context(self, recalled: int = 0) -> tuple[ChatMessage, ...]:
        """As much of the history as fits beside that many recalled memories."""
        memory = self.settings.memory
        room = memory.context_messages - AROUND_THE_HISTORY - recalled
        return u_shaped(self.history, room, memory.opening_messages)

    def update_breaker(self, breaker: Breaker, reset_by: str = "cool-down") -> None:
        """Every change of the breaker comes through here, so that none goes unreported."""
        before, self.breaker = self.breaker, breaker
        for trip in breaker.trips[len(before.trips) :]:
            self.untold_cause, self.untold_reset = trip.cause, False
            self.arm = self.arm.stopped(self.chinese)
            self.emit(trip)
        if (before.tripped and not breaker.tripped) or reset_by == "operator":
            self.untold_cause, self.untold_reset = None, before.tripped
            self.engine.settle()
            self.emit(Reset(self.now_s, reset_by))

    def _cool_down_s(self) -> float | None:
        return None if self.opening.has_arm else self.own_persona.cool_down_s
