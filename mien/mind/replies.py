"""Carries each reply from its opening, through the responders and the screen, to the words really spoken."""

import copy
from dataclasses import replace
from functools import partial

from mien.config.soul.constraints import Condition
from mien.dialogue.claims import SENTENCE_END
from mien.dialogue.rapport.lines import NOT_SAVED
from mien.dialogue.templates.book import Cue
from mien.dialogue.tendency import Length, is_suggestion, tendency_for
from mien.language.detection import language_of
from mien.language.lines import joined
from mien.language.speakable.clauses import join_clauses
from mien.mind.exchange import Consult, Exchange, Generate, Move, Responder, Speak
from mien.mind.guarding import Verdict, screen
from mien.mind.rapport.speakers import named_speaker
from mien.mind.rapport.visits import close_turn
from mien.mind.responders import RESPONDERS
from mien.mind.situation import Situation
from mien.mind.skills import offer_what_was_doubted
from mien.mind.tools import for_the_history, may_call, take_calls, untold_results
from mien.mind.truth import is_in_doubt, is_truthful, note_said, what_is_so
from mien.safety.screen.wording import IN_SUSPENSE
from mien.signals import (
    SMALL_TALK,
    Act,
    AskModel,
    Claim,
    Feedback,
    Heard,
    Hush,
    ModelClause,
    ModelEnded,
    Notice,
    ReplyComplete,
    Say,
    SkillAnswer,
    SpeechEnded,
    StorageAnswer,
    StorageFailed,
    Turn,
)

# The embedded models ramble whatever they are told. A server's model is trusted to end by itself.
EMBEDDED_SENTENCES = {Length.TERSE: 1, Length.SHORT: 2, Length.USUAL: 2, Length.FULL: 8}
SERVER_SENTENCES = {Length.TERSE: 1}
MAX_SENTENCES = 40
MAX_HELD_CHARACTERS = 200
SLIGHT_SENTENCE_BYTES = 12  # "Sure!" and "好的。" do not use up a reply's length
PREAMBLE_BYTES = 2 * SLIGHT_SENTENCE_BYTES


class Replies:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._open: dict[int, Exchange] = {}
        self._last_turn = 0

    def fork(self, situation: Situation) -> "Replies":
        twin = Replies(situation)
        twin._open = {turn: copy.copy(exchange) for turn, exchange in self._open.items()}
        twin._last_turn = self._last_turn
        return twin

    def open(self, heard: Heard | None) -> Exchange:
        situation = self._situation
        text = heard.text if heard else ""
        restraint, engine = situation.restraint, situation.engine
        if heard:
            situation.language = language_of(text, situation.language)
            situation.suggestion_credit = min(1.0, situation.suggestion_credit + restraint.suggestion_rate)
        may_suggest = restraint.suggestion_rate > 0 and situation.suggestion_credit >= 1
        criticised = situation.circumstances.count(Condition.CRITICISMS, situation.now_s) > 0
        tendency = tendency_for(
            engine.affect,
            engine.person_state(),
            restraint,
            heard.reading.signs if heard else (),
            may_suggest=may_suggest,
            criticised=criticised,
        )
        self._last_turn += 1
        exchange = Exchange(self._last_turn, heard, situation.language, tendency)
        self._open[exchange.turn] = exchange
        return exchange

    def respond(self, exchange: Exchange, responders: tuple[Responder, ...] = RESPONDERS) -> None:
        for called, responder in enumerate(responders, 1):
            if move := responder(exchange, self._situation):
                exchange.waiting = (move.then, *responders[called:]) if isinstance(move, Consult) else ()
                self.make(move, exchange)
                return

    def make(self, move: Move, exchange: Exchange) -> None:
        match move:
            case Consult(request):
                self._situation.emit(request)
            case Speak(text):
                self._say_preface(exchange)
                self._say(exchange, text)
                self._complete(exchange)
            case Generate():
                self._say_preface(exchange)
                self._ask_model(exchange)

    def take_answer(self, answer: StorageAnswer | SkillAnswer) -> None:
        if isinstance(answer, StorageFailed):
            self._situation.note_failure(answer)
        exchange = self._open.get(getattr(answer, "turn", 0))
        if exchange and exchange.waiting and not exchange.complete:
            exchange.answer = answer
            self.respond(exchange, exchange.waiting)

    def take_clause(self, clause: ModelClause) -> None:
        exchange = self._open.get(clause.turn)
        if exchange is None or not exchange.generating or self._has_said_enough(exchange):
            return
        text = exchange.held = join_clauses([*filter(None, [exchange.held]), clause.text])
        exchange.claim = clause.claim
        waits = IN_SUSPENSE(text) or is_in_doubt(
            f"{exchange.sentence_so_far} {text}", exchange, self._situation
        )
        if SENTENCE_END.search(text) or len(text) > MAX_HELD_CHARACTERS or not waits:
            self._screen_held(exchange)

    def _screen_held(self, exchange: Exchange) -> None:
        clause, exchange.held = exchange.held, ""
        verdict = Verdict(False) if exchange.dropping_sentence else screen(clause, exchange, self._situation)
        sentence = join_clauses([exchange.sentence_so_far.strip(), clause])
        if verdict.passed and not is_truthful(sentence, exchange, self._situation):
            verdict = Verdict(False, verdict.first)
        for text in filter(None, (verdict.first, clause if verdict.passed else "")):
            exchange.clauses_passed += 1
            self._say(exchange, text)
        if verdict.passed:
            exchange.sentence_so_far += f" {clause}"
            exchange.said_by_model = join_clauses([exchange.said_by_model, clause])
        ends_sentence = SENTENCE_END.search(clause) is not None
        exchange.dropping_sentence = not verdict.passed and not ends_sentence
        if ends_sentence:
            note_said(exchange.sentence_so_far, self._situation)
            exchange.sentences += not self._is_slight(exchange)
            exchange.sentence_so_far = ""
        may_yet_call = self._situation.prompter.has_tools and exchange.sentences < MAX_SENTENCES
        if verdict.ends_reply or (self._has_said_enough(exchange) and not may_yet_call):
            self._complete(exchange)

    def _is_slight(self, exchange: Exchange) -> bool:
        """A server's "Good question!" must not use up a terse reply before the answer has come."""
        sentence = exchange.sentence_so_far.strip()
        opens_an_answer = exchange.meaning.asks and exchange.said_by_model.strip() == sentence
        is_preamble = (
            opens_an_answer and exchange.claim in SMALL_TALK and not self._situation.prompter.small_model
        )
        return len(sentence.encode()) <= (PREAMBLE_BYTES if is_preamble else SLIGHT_SENTENCE_BYTES)

    def _has_said_enough(self, exchange: Exchange) -> bool:
        limits = EMBEDDED_SENTENCES if self._situation.prompter.small_model else SERVER_SENTENCES
        return exchange.sentences >= limits.get(exchange.tendency.length, MAX_SENTENCES)

    def take_model_end(self, ended: ModelEnded) -> None:
        exchange = self._open.get(ended.turn)
        if exchange and exchange.generating and exchange.held:
            self._screen_held(exchange)
        if exchange is None or not exchange.generating:
            return
        if ended.failure is not None:
            self._situation.emit(Notice(f"The language model failed: {ended.failure}"))
        exchange.generating = False
        has_tools, doubt = may_call(exchange, self._situation), exchange.meaning.doubt
        if ended.calls and has_tools:
            self.respond(exchange, (partial(take_calls, ended.calls), lambda *_: Speak("")))
        elif (
            has_tools
            and doubt
            and not exchange.receipts
            and (ended.failure or Claim.DEED in exchange.unsupported)
        ):
            self.respond(exchange, (offer_what_was_doubted, partial(_last_words, ended)))
        else:
            self.make(_last_words(ended, exchange, self._situation), exchange)

    def take_speech_end(self, ended: SpeechEnded) -> None:
        exchange, situation = self._open.pop(ended.turn, None), self._situation
        if exchange is None:
            return
        if exchange.asks_to_restart:
            situation.update_breaker(situation.breaker.asked(situation.now_s))
        if exchange.speaker in (None, situation.conversation.speaker):
            situation.note(last_said=exchange.said or situation.conversation.last_said)
            spoken = for_the_history(ended.spoken, exchange, situation)
            if not (exchange.private or _would_be_imitated(exchange, situation)):
                situation.add_to_history(exchange.text, spoken)
        situation.save_attitude()
        speaker = named_speaker(exchange, situation)
        close_turn(exchange, ended.spoken, situation)
        heard = exchange.really_heard or exchange.heard
        situation.emit(
            Turn(
                situation.now_s,
                heard.text if heard else "",
                ended.spoken,
                heard.reading.feedback if heard else Feedback.NONE,
                exchange.recalled,
                exchange.crisis,
                exchange.recall_reasons,
                exchange.emergency,
                exchange.receipts,
                speaker,
            )
        )

    def hush(self) -> None:
        """Cut off every open reply but one to a crisis or an emergency."""
        for exchange in self._open.values():
            if not exchange.gives_help:
                exchange.generating, exchange.complete = False, True
                self._situation.emit(Hush(exchange.turn))

    def _ask_model(self, exchange: Exchange) -> None:
        situation = self._situation
        history = () if exchange.may_be_stranger else situation.context(len(exchange.recalled))
        messages = situation.prompter.messages(
            situation.persona, history, exchange.text, exchange.tendency, exchange.notes
        )
        exchange.generating = True
        exchange.said_by_model, exchange.sentence_so_far, exchange.unsupported = "", "", ()
        exchange.sentences, exchange.dropping_sentence = 0, False
        affect, seed = situation.engine.affect, situation.seed_for(exchange)
        ask = AskModel(exchange.turn, messages, affect, seed, gentle=exchange.tendency.gentle)
        situation.emit(replace(ask, may_call=may_call(exchange, situation), rounds=exchange.rounds))

    def _say_preface(self, exchange: Exchange) -> None:
        self._say(exchange, exchange.preface)
        exchange.preface = ""

    def _say(self, exchange: Exchange, text: str) -> None:
        if text:
            if is_suggestion(text):
                self._situation.suggestion_credit = 0.0
            exchange.said = join_clauses([*filter(None, [exchange.said]), text])
            affect, delivery = self._situation.engine.affect, self._situation.delivery
            self._situation.emit(Say(exchange.turn, text, affect, delivery, grave=exchange.gives_help))

    def _complete(self, exchange: Exchange) -> None:
        self._say(exchange, untold_results(exchange))
        self._say(exchange, what_is_so(exchange))
        if self._situation.untold_loss and not exchange.gives_help:
            self._situation.untold_loss = False
            self._say(exchange, NOT_SAVED(exchange.chinese))
        self._say(exchange, exchange.postscript)
        exchange.generating, exchange.complete = False, True
        self._situation.emit(ReplyComplete(exchange.turn))


def _last_words(ended: ModelEnded, exchange: Exchange, situation: Situation) -> Speak:
    """Where the model failed, or nothing of its reply is left."""
    templates, meaning = situation.templates(exchange), exchange.meaning
    if ended.failure is not None:
        exchange.said_by_model = ""
        if exchange.sentence_so_far:
            return Speak(templates.say(Cue.MODEL_BROKE_OFF))
        return Speak(joined(untold_results(exchange), templates.say(Cue.MODEL_FAILED)))
    if exchange.clauses_passed or what_is_so(exchange) or (exchange.rounds and exchange.receipts):
        return Speak("")
    asked = meaning.act is Act.NEUTRAL and (meaning.asks or meaning.orders)
    return Speak(templates.say(Cue.NO_ANSWER) if asked else templates.reply(meaning))


def _would_be_imitated(exchange: Exchange, situation: Situation) -> bool:
    """A small model copies what it sees: it would claim a skill's deeds, or apologise for everything."""
    if not (situation.prompter.small_model and situation.opening.has_language_model):
        return False
    is_its_own = bool(exchange.said_by_model) and not exchange.receipts
    return not is_its_own or exchange.act in (Act.CRITICISM, Act.INSULT)
