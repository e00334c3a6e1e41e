"""The chain that decides each reply. A responder makes a move, or returns None to pass to the next."""

from dataclasses import replace

from mien.dialogue.templates.book import Cue
from mien.language.lines import Line
from mien.mind.arm.talk import notice_turn, serve_the_arm
from mien.mind.breaker_talk import answer_about_restart, paused_reminder, tell_of_breaker
from mien.mind.exchange import Exchange, Generate, Move, Responder, Speak
from mien.mind.guarding import answer_crisis, answer_emergency, decline
from mien.mind.itself import serve_own_requests
from mien.mind.rapport import (
    answers,
    colleagues,
    consent,
    doubt,
    forgetting,
    keeping,
    moves,
    repair,
    sharing,
    speakers,
    support,
    visits,
    voices,
)
from mien.mind.situation import Situation
from mien.mind.skills import answer_a_skill, use_a_skill
from mien.mind.tools import brief_the_model
from mien.signals import Act

ONLY_SMALL_TALK = Line(
    "I don't know, and I won't guess. My built-in language model is only good for small talk.",
    "这个我不知道，也不想乱猜。我内置的语言模型只适合闲聊。",
)


def keep_silent(exchange: Exchange, situation: Situation) -> Move | None:
    return Speak("") if exchange.act in (Act.STOP, Act.HUSH) or not exchange.text.strip() else None


def suggest_a_break(exchange: Exchange, situation: Situation) -> Move | None:
    circumstances, now_s = situation.circumstances, situation.now_s
    apt = exchange.act not in (Act.FAREWELL, Act.URGENCY) and not exchange.postscript
    if apt and circumstances.break_is_due(now_s, situation.local_time):
        situation.circumstances = replace(circumstances, break_suggested_s=now_s)
        exchange.postscript = situation.templates(exchange).say(Cue.BREAK)
    return None


def converse(exchange: Exchange, situation: Situation) -> Move:
    meaning = exchange.meaning
    wants_something = meaning.act is Act.NEUTRAL or meaning.asks or meaning.orders
    is_too_much = situation.prompter.small_model and meaning.needs_knowledge and wants_something
    if situation.opening.has_language_model and not is_too_much:
        return Generate()
    if situation.breaker.tripped and exchange.act is Act.NEUTRAL:
        return Speak(paused_reminder(exchange, situation))
    if situation.opening.has_language_model and meaning.act is Act.NEUTRAL and meaning.asks:
        return Speak(ONLY_SMALL_TALK(exchange.chinese))
    return Speak(situation.templates(exchange).reply(meaning))


RESPONDERS: tuple[Responder, ...] = (
    notice_turn,
    answer_emergency,
    answer_crisis,
    tell_of_breaker,
    keep_silent,
    answer_about_restart,
    visits.look_up,
    serve_the_arm,
    colleagues.keep_to_their_own_records,
    voices.ask_who_is_speaking,
    doubt.ask_if_unsure,
    answer_a_skill,
    serve_own_requests,
    answers.take_answer,
    speakers.greet_by_name,
    sharing.pass_on_messages,
    voices.learn_or_forget,
    sharing.change_audience,
    use_a_skill,
    # What the person asks of memory and of the relationship.
    forgetting.forget_on_request,
    forgetting.see_off,
    consent.change_on_request,
    consent.offer_to_start_over,
    consent.restore_persona,
    visits.disclose_changes,
    visits.ask_about_old_settings,
    consent.read_out,
    speakers.tell_name,
    repair.begin_repair,
    repair.end_repair,
    # What they tell, and what they ask about it.
    keeping.keep_what_was_told,
    decline,
    keeping.answer_from_memory,
    moves.end_if_settled,
    visits.say_goodbye,
    # Ordinary talk.
    suggest_a_break,
    support.take_initiative,
    support.volunteer_memories,
    support.colour_reply,
    brief_the_model,
    converse,
)
