"""Carries an order from its announcement to its end. What Mien says of it comes from the arm's own report."""

from dataclasses import replace

from mien.language.lines import joined
from mien.mind.arm import lines
from mien.mind.arm.work import LESSONS, Order
from mien.mind.exchange import Exchange, Speak
from mien.mind.situation import Situation
from mien.signals import (
    ArmAction,
    ArmCommand,
    ArmMode,
    ArmOperation,
    ArmProgress,
    ArmReason,
    ArmStage,
    EventKind,
    SpeechEnded,
    Status,
    TaughtKind,
)


def send(order: Order, situation: Situation) -> None:
    number = situation.arm.commands + 1
    sent = replace(order, announced_in=None, command_id=number)
    situation.arm = replace(situation.arm, order=sent, commands=number)
    kind = TaughtKind.PLACE if order.operation is ArmOperation.TEACH_PLACE else None
    situation.emit(ArmCommand(situation.now_s, number, order.action, order.name, kind))


def give_up(situation: Situation) -> None:
    """The arm holds still, and a lesson is not kept."""
    if (order := situation.arm.order) is None or not situation.arm.can_be_cut_short:
        return
    chinese = situation.chinese
    said = lines.GAVE_UP(chinese, deed=lines.deed(order.operation, order.name, chinese))
    hands_off = lines.HANDS_OFF(chinese) if situation.arm.in_lesson else ""
    if order.command_id is not None:
        send(replace(order, action=ArmAction.CANCEL), situation)
    situation.arm = situation.arm.ended(Status.FAILED, said, hands_off)


def take_speech_end(ended: SpeechEnded, situation: Situation) -> None:
    order = situation.arm.order
    if order is None or order.announced_in != ended.turn:
        return
    if ended.interrupted or not ended.spoken:
        situation.arm = situation.arm.failed(situation.chinese, lines.CUT_OFF(situation.chinese))
    else:
        send(order, situation)


def take_progress(progress: ArmProgress, situation: Situation) -> None:
    work, chinese = situation.arm, situation.chinese
    if (order := work.order) is None or order.command_id != progress.id:
        return
    if progress.stage is ArmStage.BEGAN:
        if order.action is ArmAction.TEACH:
            situation.arm = work.with_news(Status.ASKED, lines.IS_LIMP(chinese))
    elif progress.reason is ArmReason.STOPPED:
        limp = lines.STILL_LIMP(chinese) if work.status.mode is ArmMode.LIMP else ""
        situation.arm = work.failed(chinese, lines.REASONS[ArmReason.STOPPED](chinese), limp)
    elif progress.stage is not ArmStage.FINISHED:
        _fail(progress, situation)
    elif order.operation in LESSONS and order.action is ArmAction.PARK:
        situation.arm = replace(work, order=replace(order, action=ArmAction.TEACH, command_id=None))
    else:
        _finish(order, progress, situation)


def has_news(situation: Situation) -> bool:
    order = situation.arm.order
    return bool(situation.arm.untold) or (order is not None and _awaits_announcement(order))


def tell_news(exchange: Exchange, situation: Situation) -> Speak:
    said = take_untold(exchange, situation)
    if (order := situation.arm.order) and _awaits_announcement(order):
        situation.arm = replace(situation.arm, order=replace(order, announced_in=exchange.turn))
        said = joined(said, lines.ANNOUNCED[order.action](exchange.chinese, name=order.name))
    return Speak(said)


def take_untold(exchange: Exchange, situation: Situation) -> str:
    """Gives what is to be said of it."""
    untold, situation.arm = situation.arm.untold, replace(situation.arm, untold=())
    for outcome in untold:
        exchange.receipts += (outcome.receipt,)
        situation.emit(outcome)
    return joined(*(outcome.receipt.understood for outcome in untold))


def _awaits_announcement(order: Order) -> bool:
    return order.announced_in is None and order.command_id is None


def _finish(order: Order, progress: ArmProgress, situation: Situation) -> None:
    chinese, kept = situation.chinese, progress.action in (ArmAction.TEACH, ArmAction.KEEP)
    line = lines.FINISHED[ArmAction.KEEP if kept else order.action]
    if kept and progress.kind is TaughtKind.PLACE:
        line = lines.KEPT_PLACE
    said = line(chinese, name=progress.name or order.name)
    situation.arm = situation.arm.ended(Status.DONE, said, lines.HANDS_OFF(chinese) if kept else "")
    situation.emit(situation.engine.undergo(EventKind.TASK_DONE))
    situation.react(EventKind.TASK_DONE, None)


def _fail(progress: ArmProgress, situation: Situation) -> None:
    chinese, had_begun = situation.chinese, progress.stage is ArmStage.FAILED
    detail = f": {progress.detail.rstrip('.')}" if progress.detail else ""
    reason = lines.REASONS[progress.reason](chinese, detail=detail) if progress.reason else ""
    was_limp = had_begun and progress.action in (ArmAction.TEACH, ArmAction.KEEP)
    outcome = Status.FAILED if had_begun else Status.REFUSED
    situation.arm = situation.arm.failed(
        chinese, reason, lines.HANDS_OFF(chinese) if was_limp else "", outcome=outcome
    )
    if had_begun:
        situation.emit(situation.engine.undergo(EventKind.TASK_FAILED))
        situation.react(EventKind.TASK_FAILED, None)
