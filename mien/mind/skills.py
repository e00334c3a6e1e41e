"""Hands a request to a skill, which runs outside the mind, and takes in how it went."""

from dataclasses import replace
from datetime import datetime
from functools import partial

from mien.dialogue.templates.book import Cue
from mien.language.lines import Line, joined
from mien.language.words import sentences_of
from mien.mind.exchange import Consult, Exchange, Move, Speak
from mien.mind.guarding import screen, screened_announcement
from mien.mind.rapport.doubt import say_whose_it_is
from mien.mind.situation import Situation
from mien.mind.truth import flag_figures
from mien.signals import (
    SKILL_INTENTS,
    ChooseSkill,
    EventKind,
    Intent,
    Link,
    Receipt,
    RunSkill,
    SkillCall,
    SkillChosen,
    SkillResult,
    Status,
)

OUTCOMES = {True: (EventKind.TASK_DONE, "nod"), False: (EventKind.TASK_FAILED, "shake")}
DEEDS = (Intent.ALERT_SET, Intent.ALERT_CANCEL, Intent.ALERT_CHANGE, Intent.LIST_CHANGE, Intent.NOTE_DELETE)
# What these say holds text that may be anyone's.
QUOTING = (Intent.DOCUMENT_SEARCH, Intent.PROTOCOL, Intent.NOTE_QUERY, Intent.LIST_QUERY, Intent.LOOK)
NO_SKILLS = Line("I can't do that here, since my skills are off.", "我的技能没有开启，做不了这个。")
WITHHELD = Line("That ran, but I can't read out its answer.", "已经运行了，但它的回答我不能念出来。")


def use_a_skill(exchange: Exchange, situation: Situation) -> Move | None:
    if _only_asks_memory(exchange):
        return None
    if not situation.opening.has_skills:
        return _refuse_deeds(exchange)
    call = call_for(exchange, situation)
    return Consult(ChooseSkill(exchange.turn, call), partial(_run, call))


def offer_what_was_doubted(exchange: Exchange, situation: Situation) -> Move:
    """The model only claimed to act, so Mien asks about the request that it half believed."""
    call = replace(call_for(exchange, situation), has_tools=False)
    return Consult(ChooseSkill(exchange.turn, call), partial(_run, call))


def call_for(exchange: Exchange, situation: Situation) -> SkillCall:
    conversation = situation.conversation
    return SkillCall(
        exchange.text,
        situation.presumed or situation.standing.person,
        situation.local_time.isoformat(),
        exchange.chinese,
        remembered=bool(exchange.found.answers),
        tripped=situation.breaker.tripped,
        still=situation.keeps_still,
        meaning=exchange.meaning,
        memory_in_focus=conversation.skill_on_turn < conversation.touched_on_turn,
        has_tools=situation.prompter.has_tools,
        unsure_since_unix_s=situation.departed_unix_s if situation.departed else None,
    )


def answer_a_skill(exchange: Exchange, situation: Situation) -> Move | None:
    """After an added skill's "What speed?", "slower" is first offered to it as an answer."""
    conversation = situation.conversation
    is_open = conversation.skill_asked and conversation.turns - conversation.skill_on_turn <= 1
    return use_a_skill(exchange, situation) if is_open and _may_be_an_answer(exchange) else None


def _only_asks_memory(exchange: Exchange) -> bool:
    """ "Remind me of the door code" sets nothing, and an answer is better than a doubt."""
    meaning = exchange.meaning
    if exchange.found.answers and meaning.doubt and not meaning.requests and meaning.link is Link.NONE:
        return True
    if not (exchange.found.answers and meaning.question and meaning.question.only_memory_knows):
        return False
    return [(one.intent, one.arguments.times) for one in meaning.requests] == [(Intent.ALERT_SET, ())]


def _may_be_an_answer(exchange: Exchange) -> bool:
    return [one.intent for one in exchange.meaning.requests] in ([Intent.VOICE], [Intent.NAME_GIVE])


def _refuse_deeds(exchange: Exchange) -> Move | None:
    """A language model would say that it had done them."""
    deeds = [request.intent for request in exchange.meaning.requests if request.intent in DEEDS]
    exchange.receipts += tuple(
        Receipt(intent, Status.REFUSED, NO_SKILLS(exchange.chinese)) for intent in deeds
    )
    return Speak(NO_SKILLS(exchange.chinese)) if deeds else None


def _run(call: SkillCall, exchange: Exchange, situation: Situation) -> Move | None:
    chosen = exchange.answer
    if not isinstance(chosen, SkillChosen):
        return None
    if chosen.skill is None:
        exchange.briefing = chosen.briefing
        return None
    return Consult(RunSkill(exchange.turn, chosen.skill, call), partial(_report, call))


def take_result(call: SkillCall, exchange: Exchange, situation: Situation) -> str:
    """Gives what is to be said of it."""
    result = exchange.answer
    assert isinstance(result, SkillResult)
    if result.succeeded is not None:
        event, gesture = OUTCOMES[result.succeeded]
        situation.emit(situation.engine.undergo(event))
        situation.react(event, result.gesture or gesture)
    if result.kept:  # so that "forget that" reaches it
        kept_unix_s = datetime.fromisoformat(call.now).timestamp()
        situation.note(kept_unix_s=kept_unix_s, recalled=(), touched_on_turn=situation.conversation.turns)
    if result.erased:
        exchange.private, situation.history = True, ()
    exchange.receipts += result.receipts
    say_whose_it_is(exchange, situation)
    by_added = {receipt.outcome for receipt in result.receipts if receipt.intent is Intent.SKILL}
    situation.note(skill_on_turn=situation.conversation.turns, skill_asked=Status.ASKED in by_added)
    exchange.quotes |= result.from_outside or any(receipt.intent in QUOTING for receipt in result.receipts)
    return _as_said(result, exchange, situation)


def _report(call: SkillCall, exchange: Exchange, situation: Situation) -> Move | None:
    said = take_result(call, exchange, situation)
    by_added = any(receipt.intent is Intent.SKILL for receipt in exchange.receipts)
    served = {receipt.intent for receipt in exchange.receipts} | SKILL_INTENTS
    was_an_answer = by_added and _may_be_an_answer(exchange)
    meaning = exchange.meaning
    tells_more = exchange.name or (meaning.requests and meaning.statements and meaning.link is Link.NONE)
    if was_an_answer or (not tells_more and all(request.intent in served for request in meaning.requests)):
        return Speak(said)
    exchange.preface = joined(exchange.preface, said)  # the rest is for memory
    return None


def _as_said(result: SkillResult, exchange: Exchange, situation: Situation) -> str:
    if result.by_model:
        return _screened(result.text, exchange, situation)
    if result.from_outside:
        return screened_announcement(result.text, situation) or WITHHELD(exchange.chinese)
    return result.text  # fixed lines, and quotations of the person's own notes and documents


def _screened(text: str, exchange: Exchange, situation: Situation) -> str:
    said = ""
    for sentence in sentences_of(text):
        verdict = screen(sentence, exchange, situation)
        said = joined(said, verdict.first, sentence if verdict.passed else "")
        if verdict.ends_reply:
            break
    flag_figures(said, exchange, situation)
    return said or situation.templates(exchange).say(Cue.NO_ANSWER)
