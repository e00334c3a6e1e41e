"""The mind: inputs in, effects out. It is a pure function of its settings, its opening and those inputs."""

import copy
from dataclasses import replace

from mien.config.settings import Settings
from mien.config.soul.source import check_soul
from mien.engine.relationship.stages import stage_of
from mien.mind.arm import progress
from mien.mind.arm.requests import serve
from mien.mind.breaker_talk import tell_of_breaker
from mien.mind.exchange import Speak
from mien.mind.guarding import screened_announcement
from mien.mind.rapport.visits import notice_absence
from mien.mind.replies import Replies
from mien.mind.situation import Situation
from mien.signals import (
    Act,
    Announce,
    ArmPause,
    ArmProgress,
    ArmReport,
    ArmRequest,
    ArmStatus,
    ChatLull,
    ChatMessage,
    CrowdReading,
    Effect,
    Event,
    EventKind,
    FaceReading,
    Feedback,
    Heard,
    HeartReading,
    Input,
    MienError,
    ModelClause,
    ModelEnded,
    Notice,
    Opening,
    PersonaEdited,
    ReplyVetted,
    Reset,
    SkillAnswer,
    SpeechEnded,
    Standing,
    State,
    StorageAnswer,
    ThanksDue,
    Tick,
    Trip,
    TripCause,
    ViewerHeard,
    VoiceReading,
    WordsErased,
)
from mien.viewers.replies import ChatReplies, Outlook

LATEST_TIME_S = 1e10  # three centuries; a later time is a fault of its sender's
STOP_IN_WORDS = "the person asked for a stop"  # aloud or in writing

GESTURES = {
    Act.GREETING: "wave",
    Act.FAREWELL: "wave",
    Act.THANKS: "nod",
    Act.APOLOGY: "nod",
    Act.CONSENT: "nod",
    Act.DISTRESS: "nod",
    Act.PRAISE: "perk_up",
    Act.OFFER: "perk_up",
    Act.URGENCY: "perk_up",
    Act.CRITICISM: "droop",
    Act.INSULT: "droop",
    Act.REJECTION: "shrug",
    EventKind.TASK_DONE: "nod",
    EventKind.TASK_FAILED: "shake",
    EventKind.URGENT: "perk_up",
    EventKind.STARTLE: "recoil",
}


class Mind:
    def __init__(self, settings: Settings, opening: Opening) -> None:
        self._situation = Situation(settings, opening)
        self._replies = Replies(self._situation)
        self._chat = ChatReplies(settings.chat, replace(self._situation.prompter, has_tools=False))
        self._joints_deg: dict[str, float] = {}
        self._arm_paused = False

    def fork(self) -> "Mind":
        """An independent copy."""
        twin = copy.copy(self)
        twin._situation = self._situation.fork()
        twin._replies = self._replies.fork(twin._situation)
        twin._chat = copy.copy(self._chat)
        return twin

    def state(self) -> State:
        situation = self._situation
        engine, breaker = situation.engine, situation.breaker
        return State(
            at_s=engine.now_s,
            affect=engine.affect,
            attitude=engine.attitude,
            person=engine.person_state(),
            ignited=engine.ignited,
            tripped=breaker.tripped,
            reason=breaker.reason,
            stage=stage_of(situation.relationship).value,
            joints_deg=self._joints_deg,
            critical_task=situation.critical_task,
            arm_paused=self._arm_paused,
            shows_gestures=situation.arm.shows_gestures,
        )

    def prompt_prefix(self) -> tuple[ChatMessage, ...]:
        situation = self._situation
        return situation.prompter.prefix(situation.persona, situation.history)

    def step(self, signal: Input) -> list[Effect]:
        situation = self._situation
        self._pass_time(getattr(signal, "at_s", situation.now_s))
        notice_absence(situation)
        self._tell_of_breaker()
        if self._chat.takes(signal) or isinstance(signal, CrowdReading):
            self._take_from_chat(signal)
        else:
            if isinstance(signal, Heard | Announce | ArmRequest):
                self._hush_chat()
            self._take(signal)
        self._watch_norm()
        self._tell_of_breaker()
        if isinstance(signal, Tick):
            self._tell_of_arm()
            if drift := situation.engine.explain_drift():
                situation.emit(drift)
            situation.emit(self.state())
        return situation.take_effects()

    def _take_from_chat(self, signal: Input) -> None:
        """A viewer's turn gets an outlook, and never the situation."""
        situation = self._situation
        if isinstance(signal, CrowdReading):
            if reason := situation.engine.sense_crowd(signal):
                situation.emit(reason)
            return
        outlook = Outlook(
            situation.now_s,
            situation.own_persona,
            situation.engine.affect,
            situation.opening.seed,
            situation.opening.has_language_model,
            situation.opening.has_arm,
            paused=situation.breaker.tripped or situation.critical_task,
            still=situation.keeps_still,
        )
        for effect in self._chat.take(signal, outlook):
            situation.emit(effect)

    def _hush_chat(self) -> None:
        for effect in self._chat.hush():
            self._situation.emit(effect)

    def _take(self, signal: Input) -> None:
        situation = self._situation
        match signal:
            case Tick() | ViewerHeard() | ThanksDue() | ChatLull() | CrowdReading() | ReplyVetted():
                pass  # the chat's have gone to `_take_from_chat`
            case VoiceReading() | FaceReading() | HeartReading():
                situation.engine.sense(signal)
            case ArmReport(_, joints_deg):
                self._joints_deg = joints_deg
            case ArmPause(_, paused):
                self._arm_paused = paused
            case ArmProgress() | ArmStatus() | ArmRequest():
                self._take_for_arm(signal)
            case Heard():
                self._hear(signal)
            case Event(_, kind):
                situation.emit(situation.engine.undergo(kind))
                situation.react(kind, GESTURES.get(kind))
            case Trip():
                situation.update_breaker(situation.breaker.trip(signal, situation.now_s))
            case Reset():
                situation.update_breaker(situation.breaker.reset(), reset_by="operator")
            case PersonaEdited(_, soul_text):
                self._change_persona(soul_text)
            case WordsErased():  # any earlier line may repeat them
                situation.history = ()
                situation.note(recalled=(), last_said="")
            case Standing():
                situation.meet(signal)
            case _:
                self._carry_reply_on(signal)

    def _take_for_arm(self, signal: ArmProgress | ArmStatus | ArmRequest) -> None:
        situation = self._situation
        match signal:
            case ArmStatus():
                situation.arm = replace(situation.arm, status=signal)
            case ArmProgress():
                progress.take_progress(signal, situation)
            case ArmRequest(_, operation, name):
                exchange = self._replies.open(None)
                self._replies.make(Speak(serve(operation, name, exchange, situation, sure=True)), exchange)

    def _carry_reply_on(
        self, signal: Announce | ModelClause | ModelEnded | SpeechEnded | StorageAnswer | SkillAnswer
    ) -> None:
        replies = self._replies
        match signal:
            case Announce(_, text, own_words=True):
                replies.make(Speak(text), replies.open(None))
            case Announce(_, text):
                exchange = replies.open(None)
                exchange.quotes = True
                replies.make(Speak(screened_announcement(text, self._situation)), exchange)
            case ModelClause():
                replies.take_clause(signal)
            case ModelEnded():
                replies.take_model_end(signal)
            case SpeechEnded():
                replies.take_speech_end(signal)
                progress.take_speech_end(signal, self._situation)
            case _:
                replies.take_answer(signal)

    def _hear(self, heard: Heard) -> None:
        situation, reading = self._situation, heard.reading
        engine, now_s = situation.engine, situation.now_s
        if reading.act is Act.STOP and situation.opening.has_arm:
            situation.update_breaker(
                situation.breaker.trip(Trip(now_s, TripCause.STOP, STOP_IN_WORDS), now_s)
            )
        if reading.act in (Act.STOP, Act.HUSH) or reading.emergency:
            self._replies.hush()
        if heard.voice:
            engine.sense(heard.voice)
        attitude = engine.attitude
        situation.emit(engine.hear(reading))
        situation.attitude_unsaved |= engine.attitude != attitude
        # An apology mends attitude, but is no sign that Mien has begun to get things right.
        feedback = Feedback.NONE if reading.act is Act.APOLOGY else reading.feedback
        situation.update_breaker(situation.breaker.count(now_s, feedback))
        situation.react(reading.act, None if reading.emergency else GESTURES.get(reading.act))
        self._replies.respond(self._replies.open(heard))

    def _change_persona(self, soul_text: str) -> None:
        try:
            persona, _ = check_soul(soul_text)
        except MienError as error:
            self._situation.emit(Notice(f"The persona stays as it was: {error}"))
        else:
            self._situation.adopt(persona, soul_text)
            self._situation.emit(Notice("The edited persona is now in effect"))

    def _pass_time(self, to_s: float) -> None:
        """Stops at each of the breaker's deadlines on the way, so that a jump in time skips none."""
        situation = self._situation
        while situation.now_s < to_s <= LATEST_TIME_S:
            situation.engine.advance(min(to_s, situation.breaker.due_s))
            self._watch_norm()

    def _watch_norm(self) -> None:
        situation = self._situation
        breaker = situation.breaker.watch(situation.now_s, situation.engine.norm)
        if breaker is not situation.breaker:
            situation.update_breaker(breaker)

    def _tell_of_arm(self) -> None:
        """Only at a tick, by when a trip that cut the work short has come too, and is told with it."""
        if progress.has_news(self._situation):
            self._hush_chat()
            exchange = self._replies.open(None)
            self._replies.make(progress.tell_news(exchange, self._situation), exchange)

    def _tell_of_breaker(self) -> None:
        situation = self._situation
        if situation.untold_cause or situation.untold_reset:
            self._hush_chat()
            self._replies.hush()
            exchange = self._replies.open(None)
            self._replies.make(tell_of_breaker(exchange, situation) or Speak(""), exchange)
