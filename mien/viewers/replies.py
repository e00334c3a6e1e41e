"""Replies to the chat. The mind calls this, and lends it an `Outlook` and nothing else.

So a viewer's turn has no way to the person's memory, history, focus, skills, tools, consent or breaker.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mien.config.sections.chat import ChatSettings
from mien.config.soul.persona import Persona
from mien.dialogue.evidence import needs_no_receipt
from mien.dialogue.prompt import Prompter, echoes_prompt
from mien.dialogue.templates.choice import Templates
from mien.dialogue.tendency import Length, Tendency, Warmth
from mien.language.detection import language_of
from mien.language.lines import joined
from mien.language.speakable.clauses import join_clauses
from mien.language.words import sentences_of
from mien.safety.screen.block_list import block_list
from mien.safety.screen.clauses import Screen
from mien.safety.screen.roles import limits_of
from mien.signals import (
    UNREAD,
    Act,
    Affect,
    AskModel,
    ChatCue,
    ChatLull,
    ChatMessage,
    Claim,
    Effect,
    Feedback,
    Gesture,
    Hush,
    ModelClause,
    ModelEnded,
    Notice,
    Receipt,
    ReplyComplete,
    ReplyVetted,
    Say,
    SkillResult,
    SpeechEnded,
    ThanksDue,
    Turn,
    VetReply,
    ViewerHeard,
    ViewerTurn,
)
from mien.viewers import lines
from mien.viewers.answers import Answer, fixed_answer, thanks
from mien.viewers.screening import has_link, says_again

MAX_SENTENCES = 2
MAX_REPLY_CHARACTERS = 400
SENTENCE_ENDS = tuple(".!?。！？…")
CLOSING_MARKS = "\"'”’)） "
NOTICEABLE_ATTITUDE = 0.25
GESTURES = {Act.GREETING: "wave", Act.FAREWELL: "wave", Act.THANKS: "nod", Act.PRAISE: "perk_up"}


@dataclass(frozen=True, slots=True)
class Outlook:
    """All that a reply to the chat knows of the mind."""

    now_s: float
    persona: Persona
    affect: Affect
    seed: int
    has_language_model: bool
    has_arm: bool
    paused: bool
    still: bool  # the persona forbids gestures just now


@dataclass(frozen=True, slots=True)
class _Reply:
    cue: ChatCue
    language: str
    tendency: Tendency
    name: str = ""  # said before the first words
    receipts: tuple[Receipt, ...] = ()
    generating: bool = False
    held: str = ""  # the model's words so far
    claim: Claim = Claim.CHAT  # of its last sentence
    vetting: tuple[Answer, Answer] | None = None  # what is said if it is found fit, and if not

    @property
    def chinese(self) -> bool:
        return self.language == "zh"


class ChatReplies:
    """One at a time. Each attribute holds an immutable value, so that a shallow copy is independent."""

    def __init__(self, settings: ChatSettings, prompter: Prompter) -> None:
        self._settings, self._prompter = settings, prompter
        self._reply: _Reply | None = None
        self._last_two = ("", "")  # replies, without the names
        self._lulls = 0

    def takes(self, signal: object) -> bool:
        return (
            isinstance(signal, ChatCue | ModelClause | ModelEnded | ReplyVetted | SpeechEnded)
            and signal.turn < 0
        )

    def take(self, signal: object, outlook: Outlook) -> Iterator[Effect]:
        reply = self._reply
        if isinstance(signal, ChatCue):
            yield from self.hush()
            yield from self._open(signal, outlook)
        elif reply is None or getattr(signal, "turn", None) != reply.cue.turn:
            return
        elif isinstance(signal, SpeechEnded):
            self._reply = None
            yield _turn_of(reply, signal)
        elif isinstance(signal, ModelClause | ModelEnded) and reply.generating:
            yield from self._take_from_model(reply, signal, outlook)
        elif isinstance(signal, ReplyVetted) and reply.vetting:
            yield from self._finish(reply, reply.vetting[0 if signal.fit else 1], outlook)

    def hush(self) -> Iterator[Effect]:
        if self._reply:
            self._reply = replace(self._reply, generating=False, vetting=None)
            yield Hush(self._reply.cue.turn)

    def _open(self, cue: ChatCue, outlook: Outlook) -> Iterator[Effect]:
        reply = _Reply(cue, self._prompter.language, Tendency(length=Length.SHORT))
        if outlook.paused:
            self._reply = reply
            yield from self.hush()
        elif isinstance(cue, ViewerHeard):
            yield from self._answer(cue, outlook)
        elif isinstance(cue, ThanksDue):
            names = [name for name in dict.fromkeys(cue.names) if self._is_fit(name, outlook)]
            yield from _unasked_gesture("perk_up", outlook)
            yield from self._finish(reply, thanks(cue, names, chinese=reply.chinese), outlook)
        elif isinstance(cue, ChatLull):
            topics = self._settings.topics or tuple(topic(reply.chinese) for topic in lines.TOPICS)
            self._lulls += 1
            yield from self._finish(
                reply, Answer((topics[(outlook.seed + self._lulls) % len(topics)],)), outlook
            )

    def _answer(self, heard: ViewerHeard, outlook: Outlook) -> Iterator[Effect]:
        meaning, small_model = heard.reading, self._prompter.small_model
        unnamed = meaning.crisis or heard.erased or not self._is_fit(heard.name, outlook)
        language = language_of(heard.text, self._prompter.language)
        reply = _Reply(heard, language, _tendency(heard, outlook.affect), "" if unnamed else heard.name)
        if heard.served and not (heard.served.gesture and outlook.still):
            yield from self._report(reply, heard, heard.served, outlook)
            return
        yield from _unasked_gesture(GESTURES.get(meaning.act), outlook)
        capable = outlook.has_language_model and not small_model
        limits = limits_of(outlook.persona)
        if answer := fixed_answer(
            heard, outlook.persona, limits, chinese=reply.chinese, capable_model=capable
        ):
            yield from self._finish(reply, answer, outlook)
        elif capable or (outlook.has_language_model and not (meaning.needs_knowledge and meaning.asks)):
            self._reply = replace(reply, generating=True)
            yield self._ask(heard, reply, outlook)
        else:
            yield from self._finish(reply, self._from_templates(heard, reply, outlook), outlook)

    def _report(
        self, reply: _Reply, heard: ViewerHeard, served: SkillResult, outlook: Outlook
    ) -> Iterator[Effect]:
        if served.gesture:
            yield Gesture(outlook.now_s, served.gesture)
        answer = Answer((served.text,), served.receipts)
        withheld = Answer(tuple(line(reply.chinese) for line in lines.WITHHELD), served.receipts)
        echoes = served.from_outside and says_again(served.text, heard)
        if echoes or not self._is_fit(served.text, outlook, known=served.text):
            yield from self._finish(reply, withheld, outlook)
        elif served.from_outside:
            yield self._vet(reply, answer, withheld)
        else:
            yield from self._finish(reply, answer, outlook)

    def _ask(self, heard: ViewerHeard, reply: _Reply, outlook: Outlook) -> AskModel:
        """Only this viewer's lines go in, so that nobody can plant words in another's answer."""
        small_model = self._prompter.small_model  # it would read a note aloud, and imitate fixed lines
        history = [
            message
            for line, answer in (() if small_model else heard.earlier)
            for message in (ChatMessage("user", line), ChatMessage("assistant", answer))
        ]
        notes = () if small_model else (lines.PROMPT_NOTE(reply.chinese),)
        messages = self._prompter.messages(outlook.persona, history, heard.text, reply.tendency, notes)
        return AskModel(
            heard.turn, messages, outlook.affect, _seed(heard, outlook), gentle=reply.tendency.gentle
        )

    def _take_from_model(
        self, reply: _Reply, signal: ModelClause | ModelEnded, outlook: Outlook
    ) -> Iterator[Effect]:
        """Nothing is said until the whole reply is there to be screened."""
        heard, held = reply.cue, reply.held
        assert isinstance(heard, ViewerHeard)
        if isinstance(signal, ModelClause):
            held = join_clauses([*filter(None, [held]), signal.text])
            reply = replace(reply, claim=signal.claim)
        elif signal.failure:
            yield Notice(f"The language model failed: {signal.failure}")
        sentences = sentences_of(held)
        finished = isinstance(signal, ModelEnded) and not signal.failure
        if not (finished or held.rstrip(CLOSING_MARKS).endswith(SENTENCE_ENDS)):
            sentences = sentences[:-1]
        elif sentences and not needs_no_receipt(
            sentences[-1], reply.claim, heard.text, small_model=self._prompter.small_model
        ):
            sentences, finished = sentences[:-1], True  # what follows would carry on from it
        if (
            isinstance(signal, ModelClause)
            and not finished
            and len(sentences) < MAX_SENTENCES
            and len(held) < MAX_REPLY_CHARACTERS
        ):
            self._reply = replace(reply, held=held)
            return
        text = joined(*sentences[:MAX_SENTENCES])
        pass_on_it = Answer(tuple(line(reply.chinese) for line in lines.NO_ANSWER))
        if not text or text == self._last_two[-1]:
            yield from self._finish(reply, self._from_templates(heard, reply, outlook), outlook)
        elif echoes_prompt(text) or says_again(text, heard) or not self._is_fit(text, outlook, heard.text):
            yield from self._finish(reply, pass_on_it, outlook)
        else:
            yield self._vet(reply, Answer((text,)), pass_on_it)

    def _vet(self, reply: _Reply, answer: Answer, otherwise: Answer) -> VetReply:
        self._reply = replace(reply, generating=False, vetting=(answer, otherwise))
        return VetReply(reply.cue.turn, answer.wordings[0])

    def _is_fit(self, text: str, outlook: Outlook, heard: str = "", known: str = "") -> bool:
        """The screen. Whatever a viewer had a hand in comes through here."""
        if not text or has_link(text) or block_list(self._settings.blocked).blocks(text):
            return False
        return Screen(limits_of(outlook.persona), heard, (known,)).broken_rule(text) is None

    def _from_templates(self, heard: ViewerHeard, reply: _Reply, outlook: Outlook) -> Answer:
        meaning, manner = heard.reading, outlook.persona.temperament.manner
        no_answer = tuple(line(reply.chinese) for line in lines.NO_ANSWER)
        if meaning.act is Act.NEUTRAL and meaning.orders:
            return Answer(tuple(line(reply.chinese) for line in lines.HOST_ONLY))
        if meaning.act is Act.NEUTRAL and meaning.asks and outlook.has_language_model:
            return Answer(no_answer)
        last = joined(*self._last_two)
        templates = Templates(reply.language, manner, reply.tendency, _seed(heard, outlook), last)
        return Answer((templates.reply(meaning), *no_answer))

    def _finish(self, reply: _Reply, answer: Answer, outlook: Outlook) -> Iterator[Effect]:
        """The same words come twice running only for want of others, and never a third time."""
        before_last, last = self._last_two
        fresh = [one for one in answer.wordings if one != last]
        if text := next(iter(fresh or (answer.wordings if before_last != last else ())), ""):
            self._last_two = (last, text)
            if reply.name.casefold() not in text.casefold():
                text = lines.TO_THEM(reply.chinese, name=reply.name, words=_after_a_comma(text, reply.cue))
            meaning = reply.cue.reading if isinstance(reply.cue, ViewerHeard) else UNREAD
            yield Say(reply.cue.turn, text, outlook.affect, grave=bool(meaning.crisis or meaning.emergency))
        self._reply = replace(reply, generating=False, vetting=None, receipts=answer.receipts)
        yield ReplyComplete(reply.cue.turn)


def _unasked_gesture(name: str | None, outlook: Outlook) -> Iterator[Gesture]:
    """For an avatar alone: strangers do not move an arm."""
    if name and not (outlook.still or outlook.has_arm):
        yield Gesture(outlook.now_s, name)


def _tendency(heard: ViewerHeard, affect: Affect) -> Tendency:
    leaning = heard.attitude + affect.valence / 2
    warmth = (
        Warmth.EVEN if abs(leaning) < NOTICEABLE_ATTITUDE else Warmth.WARM if leaning > 0 else Warmth.COOL
    )
    troubled = heard.reading.act is Act.DISTRESS
    return Tendency(warmth, length=Length.SHORT, gentle=troubled, serious=troubled)


def _seed(cue: ChatCue, outlook: Outlook) -> int:
    return (outlook.seed * 100_003 + cue.turn) % 2**31


def _turn_of(reply: _Reply, ended: SpeechEnded) -> ViewerTurn:
    cue = reply.cue
    viewer, text, meaning = (
        (cue.viewer, cue.text, cue.reading) if isinstance(cue, ViewerHeard) else ("", "", UNREAD)
    )
    turn = Turn(
        ended.at_s,
        text,
        ended.spoken,
        Feedback.NONE,  # only the person's counts
        crisis=meaning.crisis,
        emergency=meaning.emergency is not None,
        receipts=reply.receipts,
    )
    return ViewerTurn(viewer, turn, ended.interrupted)


def _after_a_comma(text: str, cue: ChatCue) -> str:
    """The first word loses its capital, unless it is "I", or a name that the viewer used."""
    first = re.split(r"\W", text, maxsplit=1)[0]
    their_words = cue.text if isinstance(cue, ViewerHeard) else ""
    keeps = first == "I" or not first.istitle() or f" {first}" in their_words
    return text if keeps else text[:1].lower() + text[1:]
