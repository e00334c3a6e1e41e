"""Requests about Mien itself, which need no skill: say that again, its voice, what it is and can do."""

from collections.abc import Callable
from dataclasses import replace

from mien.config.soul.source import persona_name
from mien.language.lines import Line, joined, listed
from mien.mind.arm.lines import what_was_taught
from mien.mind.exchange import Exchange, Move, Speak
from mien.mind.situation import Situation
from mien.signals import Delivery, Intent, Receipt, Request, Status

VOLUME_STEP_DB = 4.0
VOLUMES_DB = (-24.0, 10.0)
USUAL_LEVEL, DB_PER_LEVEL = 7, 3.0  # on a scale from 1 to 10
SPEED_STEP = 1.15
SPEEDS = (0.6, 1.6)

NOTHING_SAID = Line("I haven't said anything yet.", "我还没说过什么。")
CHANGED = {
    "louder": Line("I'll speak louder.", "我会说大声一点。"),
    "softer": Line("I'll speak more softly.", "我会说小声一点。"),
    "faster": Line("I'll speak faster.", "我会说快一点。"),
    "slower": Line("I'll speak more slowly.", "我会说慢一点。"),
    "normal": Line("My voice is back to normal.", "声音已恢复正常。"),
}
AT_LEVEL = Line("My volume is now {level} out of 10.", "音量现在是{level}，最大是10。")
AT_LIMIT = Line("My voice can go no further that way.", "已经调到头了。")
WHICH_WAY = Line("Louder, softer, faster or slower?", "要大声、小声、快一点还是慢一点？")
MY_NAME = Line("I'm {name}, a machine that listens and talks.", "我是{name}，一个会听会说的机器。")
A_MACHINE = Line(
    "I'm {name}, a machine and not a person: a program that runs on this computer. "
    "I model emotion and show it, but I feel nothing, and have no life of my own.",
    "我是{name}，是机器，不是人：一个在这台电脑上运行的程序。我会模拟并表现情绪，但没有感觉，也没有自己的生活。",
)
I_CAN = Line("I can {things}.", "我可以{things}。")
TALK = Line("talk with you, and remember or forget what you tell me", "陪你聊天，记住或忘掉你告诉我的事")
BENCH = (
    Line("set timers and reminders", "设置计时和提醒"),
    Line("keep notes and lists", "记笔记和清单"),
    Line("tell the time and the date", "报时间和日期"),
    Line("do arithmetic, conversions and bench sums", "做算术、单位换算和配液计算"),
)
DOCUMENTS = Line("read your protocols and documents", "朗读实验方案和文档")
GESTURES = Line("make gestures", "做手势")
ARM_WORK = Line("hold things, and learn places and motions by hand", "拿东西，手把手地学位置和动作")
ADDED = Line("run the skills that you gave me", "运行你添加的技能")


def serve_own_requests(exchange: Exchange, situation: Situation) -> Move | None:
    """Where the turn holds other requests too, these answers come first."""
    requests, said = exchange.meaning.requests, []
    for request in requests:
        if (serve := _SERVERS.get(request.intent)) and (served := serve(request, exchange, situation)):
            text, status = served
            said.append(text)
            exchange.receipts += (Receipt(request.intent, status, text),)
    if said and len(said) == len(requests):
        situation.note(pending=exchange.pending)  # "say that again" leaves a question open
        return Speak(joined(*said))
    exchange.preface = joined(exchange.preface, *said)
    return None


def _repeat(request: Request, exchange: Exchange, situation: Situation) -> tuple[str, Status]:
    exchange.private = True  # the history has it already, or must not have it
    last = situation.conversation.last_said
    return (last, Status.DONE) if last else (NOTHING_SAID(exchange.chinese), Status.FAILED)


def _change_voice(request: Request, exchange: Exchange, situation: Situation) -> tuple[str, Status]:
    usual = Delivery(situation.settings.voice.volume_db, situation.settings.voice.speed)
    before, operation, number = situation.delivery or usual, request.operation, request.arguments.number
    if number is not None and operation == "level":
        level = round(_within(number / 10 if number > 10 else number, (1, 10)))
        situation.delivery = replace(before, volume_db=DB_PER_LEVEL * (level - USUAL_LEVEL))
        return AT_LEVEL(exchange.chinese, level=level), Status.DONE
    if operation not in CHANGED:
        return WHICH_WAY(exchange.chinese), Status.ASKED
    after = usual if operation == "normal" else _stepped(before, operation)
    if after == before and operation != "normal":
        return AT_LIMIT(exchange.chinese), Status.REFUSED
    situation.delivery = after
    return CHANGED[operation](exchange.chinese), Status.DONE


def _stepped(delivery: Delivery, way: str) -> Delivery:
    sign = 1 if way in ("louder", "faster") else -1
    if way in ("faster", "slower"):
        return replace(delivery, speed=_within(delivery.speed * SPEED_STEP**sign, SPEEDS))
    limits_db = (min(VOLUMES_DB[0], delivery.volume_db), VOLUMES_DB[1])
    return replace(delivery, volume_db=_within(delivery.volume_db + sign * VOLUME_STEP_DB, limits_db))


def _within(value: float, limits: tuple[float, float]) -> float:
    return min(max(value, limits[0]), limits[1])


def _tell_about(request: Request, exchange: Exchange, situation: Situation) -> tuple[str, Status] | None:
    capable = situation.opening.has_language_model and not situation.prompter.small_model
    if request.operation == "other" and capable:
        return None  # its tastes and its story are the persona's to tell
    line = MY_NAME if request.operation == "name" else A_MACHINE
    return line(exchange.chinese, name=persona_name(situation.soul_text)), Status.DONE


def _tell_abilities(request: Request, exchange: Exchange, situation: Situation) -> tuple[str, Status]:
    settings, lines = situation.settings, []
    if situation.opening.has_skills:
        optional = {
            DOCUMENTS: settings.skills.documents,
            GESTURES: situation.opening.has_arm and not situation.breaker.tripped,
            ARM_WORK: situation.opening.has_arm and not situation.breaker.tripped,
            ADDED: settings.skills.folder or settings.mcp.servers,
        }
        lines = [*BENCH, *(line for line, at_hand in optional.items() if at_hand)]
    things = listed((line(exchange.chinese) for line in (*lines, TALK)), exchange.chinese)
    taught = what_was_taught(situation.arm.status, exchange.chinese)
    return joined(I_CAN(exchange.chinese, things=things), taught), Status.DONE


_SERVERS: dict[Intent, Callable[[Request, Exchange, Situation], tuple[str, Status] | None]] = {
    Intent.REPEAT: _repeat,
    Intent.VOICE: _change_voice,
    Intent.ABOUT: _tell_about,
    Intent.HELP: _tell_abilities,
}
