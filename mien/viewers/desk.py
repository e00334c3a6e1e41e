"""Where the chat waits. The desk takes every line, reads a few, and hands the mind one at a time.

Only a chosen line, and one a second for the chat's mood, meet the encoder.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from mien.config.sections.chat import ChatSettings
from mien.dialogue.reading.reader import Reader
from mien.safety.screen.block_list import block_list
from mien.signals import (
    Act,
    Bus,
    ChatQueue,
    Fate,
    Feedback,
    Lane,
    LineFate,
    Meaning,
    Measure,
    Moderation,
    Notice,
    ReplyVetted,
    SkillResult,
    State,
    SupportGiven,
    ThanksDue,
    Tick,
    Trip,
    VetReply,
    ViewerErased,
    ViewerHeard,
    ViewerLine,
    ViewerTurn,
)
from mien.viewers.admission import Admission
from mien.viewers.answers import asks_to_be_forgotten
from mien.viewers.crowd import Crowd
from mien.viewers.errands import Errands
from mien.viewers.floor import Floor
from mien.viewers.queue import Entry, LineQueue
from mien.viewers.regulars import Regulars
from mien.viewers.screening import account, is_abusive, is_unkind, one_line, spoken_name
from mien.viewers.thanks import Thanks

SAMPLE_EVERY_S = 1.0
SAVE_EVERY_S = 60.0
MAX_UNSAMPLED = 16
MAX_NAMES_THANKED = 3
REMEMBERED_VIEWERS, REMEMBERED_EXCHANGES = 100, 2
FORGET_COMMANDS = ("!forgetme", "!忘记我", "！忘记我")
KINDNESS = {Feedback.POSITIVE: 1.0, Feedback.NEGATIVE: -0.5}


@dataclass(frozen=True, slots=True)
class Venue:
    """What the desk is told of the run."""

    name: str  # the persona's
    public: bool
    silent: bool  # a mirror, which answers nobody
    started_unix_s: float
    is_quiet: Callable[[], bool]
    serve: Callable[[ViewerLine, Meaning], SkillResult | None] | None = (
        None  # the skills that the host allows
    )


class Desk:
    def __init__(
        self,
        bus: Bus,
        settings: ChatSettings,
        venue: Venue,
        reader: Reader,
        regulars: Regulars,
        lanes: tuple[Lane, Lane],
    ) -> None:
        self._bus, self._venue, self._reader, self._regulars = bus, venue, reader, regulars
        self._reading, self._saving = map(Errands, lanes)
        self._blocked = block_list(settings.blocked)
        self._admission = Admission(venue.name, self._blocked, reader.model.rough_intents)
        self.floor = Floor(bus, venue.is_quiet, settings.topic_after_s if venue.public else 0)
        self._queue, self._crowd, self._thanks = LineQueue(), Crowd(), Thanks()
        self._unsampled: dict[str, Entry] = {}  # each viewer's latest line
        self._earlier: dict[str, tuple[tuple[str, str], ...]] = {}
        self._fates: Counter[str] = Counter()
        self._in_hand: Entry | None = None  # being prepared or answered
        self._thanking: list[SupportGiven] = []
        self._paused, self._changed = venue.silent, venue.public
        self._sample_at_s = self._save_at_s = 0.0

    # What comes in.

    def take_line(self, line: ViewerLine) -> None:
        line = ViewerLine(
            line.id, account(line.viewer), one_line(line.text), one_line(line.shown_name or line.viewer)
        )
        entry = Entry(line, self._bus.now_s())
        self.floor.note_chat()
        if line.text.casefold() in FORGET_COMMANDS:
            self._forget(
                line.viewer, lambda saved: self._tell(line, Fate.FORGOTTEN if saved else Fate.FAILED)
            )
        elif self._regulars.is_muted(line.viewer):
            self._tell(line, Fate.MUTED)
        elif self._paused:
            self._tell(line, Fate.PAUSED)
        elif isinstance(verdict := self._admission.judge(line, entry.at_s), Fate):
            if verdict is Fate.BLOCKED:
                self._notice(entry)
            self._tell(line, verdict)
        else:
            self._notice(entry)
            entry.worth = verdict + self._regulars.of(line.viewer).attitude
            if left_out := self._queue.add(entry):
                self._tell(left_out.line, Fate.BUSY)
            if left_out is not entry:
                self._tell(line, Fate.WAITING)

    def take_support(self, given: SupportGiven) -> None:
        viewer, now_s = account(given.viewer), self._bus.now_s()
        if not (self._regulars.is_muted(viewer) or self._venue.silent):
            self._regulars.see(viewer, self._venue.started_unix_s + now_s)
            self._regulars.appraise(viewer, 1.0)
            self._crowd.cheer(given.kind, now_s)
            self._thanks.add(
                replace(given, viewer=viewer, shown_name=given.shown_name or given.viewer), now_s
            )

    def moderate(self, order: Moderation) -> None:
        measure, viewer, self._changed = order.measure, account(order.target), True
        if measure in (Measure.SKIP, Measure.DELETE):
            fate = Fate.SKIPPED if measure is Measure.SKIP else Fate.DELETED
            self._withdraw(lambda line: line.id == order.target, fate)
            if measure is Measure.DELETE:  # it may have been answered already
                self._earlier.clear()
        elif measure is Measure.CLEAR:
            self._withdraw(lambda _: True, Fate.DELETED)
            self._earlier.clear()
        elif measure is Measure.FORGET:
            self._forget(viewer, lambda _: None)
        elif measure is Measure.BAN:
            self._shut_out(viewer, Fate.DELETED)
        elif viewer:
            self._regulars.mute(viewer, muted=measure is Measure.MUTE)
            self._save_at_s = 0.0
            if measure is Measure.MUTE:
                self._shut_out(viewer, Fate.MUTED)

    def note_state(self, state: State) -> None:
        if state.tripped or state.critical_task:
            self.pause()
        else:
            self._paused = self._venue.silent

    def pause(self, _: Trip | None = None) -> None:
        if not self._paused:
            self._paused = True
            self._withdraw(lambda _: True, Fate.PAUSED)
            self._thanking = []
            self.floor.withdraw()

    def tick(self, tick: Tick) -> None:
        now_s = tick.at_s
        for entry in self._queue.remove_lapsed(now_s):
            self._tell(entry.line, Fate.LAPSED)
        self.floor.tick(now_s)
        if self.floor.is_open and not (self._paused or self._in_hand or self._reading.under_way):
            self._prepare_next(now_s)
        if now_s >= self._sample_at_s:
            self._sample_at_s = now_s + SAMPLE_EVERY_S
            self._sense(now_s)
        if now_s >= self._save_at_s:
            self._save_at_s = now_s + SAVE_EVERY_S
            self._saving.run(self._regulars.save, lambda _: None)
        if self._changed:
            self._changed = False
            waiting = tuple(entry.line for entry in self._queue.in_order(now_s))
            answering = self._in_hand.line if self._in_hand else None
            self._bus.post(ChatQueue(answering, waiting, self._regulars.muted, dict(+self._fates)))

    # The crowd as a sense.

    def _notice(self, entry: Entry) -> None:
        self._regulars.see(entry.line.viewer, self._venue.started_unix_s + entry.at_s)
        self._unsampled[entry.line.viewer] = entry
        if len(self._unsampled) > MAX_UNSAMPLED:
            del self._unsampled[next(iter(self._unsampled))]

    def _sense(self, now_s: float) -> None:
        if reading := self._crowd.reading(now_s):
            self._bus.post(reading)
        if self._unsampled and not (self._reading.under_way or self.floor.is_the_persons):
            entry = next(iter(self._unsampled.values()))
            self._reading.run(partial(self._reader.read, entry.line.text), partial(self._count, entry))

    def _count(self, entry: Entry, meaning: Meaning | None) -> None:
        """Once for a line, and not if it has been withdrawn meanwhile."""
        viewer = entry.line.viewer
        if self._unsampled.get(viewer) is entry and self._unsampled.pop(viewer) and meaning:
            self._crowd.count(viewer, meaning, self._bus.now_s())
            if meaning.feedback in KINDNESS:
                self._regulars.appraise(
                    viewer, -1.0 if meaning.act is Act.INSULT else KINDNESS[meaning.feedback]
                )

    # Answering, step by step.

    def _prepare_next(self, now_s: float) -> None:
        if givers := self._thanks.take(now_s):
            self._thanking = givers
            names = [given.shown_name for given in givers[:MAX_NAMES_THANKED]]
            self._reading.run(lambda: list(map(self._name, names)), partial(self._thank, givers))
        elif entry := self._queue.take(now_s):
            self._in_hand, self._changed = entry, True
            self._reading.run(partial(self._read, entry.line), partial(self._consider, entry))
        else:
            self.floor.offer_topic_if_due(now_s)

    def _thank(self, givers: list[SupportGiven], names: list[str] | None) -> None:
        if givers is self._thanking:
            self.floor.offer(ThanksDue(0.0, 0, givers[0].kind, tuple(filter(None, names or ())), len(givers)))

    def _name(self, written: str) -> str:
        name = spoken_name(one_line(written), self._blocked)
        return "" if name and is_unkind(name, self._reader) else name

    def _read(self, line: ViewerLine) -> tuple[ViewerHeard, bool]:
        """With whether it is abuse."""
        regular, meaning = self._regulars.of(line.viewer), self._reader.read(line.text)
        unfit = bool(self._admission.fault_in(line.text)) or is_abusive(line.text, self._reader)
        name = self._name(line.shown_name)
        return ViewerHeard(
            0.0, 0, line.viewer, name, line.text, meaning, regular.attitude, regular.visits > 1
        ), unfit

    def _consider(self, entry: Entry, read: tuple[ViewerHeard, bool] | None) -> None:
        if entry is not self._in_hand:
            return
        if read is None:
            self._put_down(Fate.FAILED)
            return
        heard, unfit = read
        meaning, serve = heard.reading, self._venue.serve
        self._count(entry, meaning)
        if meaning.crisis or meaning.emergency:
            self._bus.post(Notice(f"A viewer may need help: {heard.viewer or 'no name given'}"))
            self._offer(entry, heard)
        elif asks_to_be_forgotten(meaning):
            self._forget(heard.viewer, lambda saved: self._offer(entry, replace(heard, erased=bool(saved))))
        elif unfit:
            self._put_down(Fate.BLOCKED)
        elif serve:
            self._reading.run(
                partial(serve, entry.line, meaning),
                lambda served: self._offer(entry, replace(heard, served=served)),
            )
        else:
            self._offer(entry, heard)

    def _offer(self, entry: Entry, heard: ViewerHeard) -> None:
        if entry is self._in_hand:
            self._queue.note_answer(heard.viewer, self._bus.now_s())
            self.floor.offer(replace(heard, earlier=self._earlier.get(heard.viewer, ())))

    def vet(self, asked: VetReply) -> None:
        self._reading.run(
            lambda: not is_unkind(asked.text, self._reader),
            lambda fit: self._bus.post(ReplyVetted(asked.turn, bool(fit))),
        )

    def note_reply(self, ended: ViewerTurn) -> None:
        self.floor.note_speech_end()
        turn, self._thanking = ended.turn, []
        if self._in_hand is None:
            return
        if ended.viewer and turn.reply and not (turn.receipts or turn.crisis or turn.emergency):
            earlier = (*self._earlier.pop(ended.viewer, ()), (turn.heard, turn.reply))
            self._earlier[ended.viewer] = earlier[-REMEMBERED_EXCHANGES:]
            if len(self._earlier) > REMEMBERED_VIEWERS:
                del self._earlier[next(iter(self._earlier))]
        self._put_down(Fate.INTERRUPTED if ended.interrupted else Fate.ANSWERED, turn.reply)

    # Taking back.

    def _withdraw(self, unwanted: Callable[[ViewerLine], bool], fate: Fate) -> None:
        self._unsampled = {key: entry for key, entry in self._unsampled.items() if not unwanted(entry.line)}
        for entry in self._queue.remove(lambda entry: unwanted(entry.line)):
            self._tell(entry.line, fate)
        if self._in_hand and unwanted(self._in_hand.line):
            self._put_down(fate)
            self.floor.withdraw()

    def _shut_out(self, viewer: str, fate: Fate) -> None:
        self._withdraw(lambda line: line.viewer == viewer, fate)
        self._erase_traces(viewer)
        self._thanks.strike(viewer)
        if any(given.viewer == viewer for given in self._thanking):
            self._thanking = []
            self.floor.withdraw()

    def _forget(self, viewer: str, then: Callable[[bool | None], None]) -> None:
        self._regulars.forget(viewer)
        self._erase_traces(viewer)
        self._bus.post(ViewerErased(viewer))
        self._saving.run(self._regulars.save, then)

    def _erase_traces(self, viewer: str) -> None:
        self._crowd.strike(viewer)
        self._earlier.pop(viewer, None)
        self._unsampled.pop(viewer, None)

    def _put_down(self, fate: Fate, reply: str = "") -> None:
        entry, self._in_hand = self._in_hand, None
        if entry:
            self._tell(entry.line, fate, reply)

    def _tell(self, line: ViewerLine, fate: Fate, reply: str = "") -> None:
        self._fates[fate.value] += fate is not Fate.WAITING
        self._changed = True
        self._bus.post(LineFate(line.id, fate, len(self._queue), reply))
