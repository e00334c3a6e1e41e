"""Checks each request to the arm, whether a person, a language model or an agent made it."""

from dataclasses import replace

from mien.language.lines import joined
from mien.mind.arm import lines
from mien.mind.arm.names import same_names, similar_names
from mien.mind.arm.progress import send
from mien.mind.arm.work import LESSONS, Order, Question
from mien.mind.exchange import Exchange
from mien.mind.situation import Situation
from mien.signals import ArmAction, ArmMode, ArmOperation, ArmOutcome, ArmReason, Intent, Receipt, Status

LONGEST_NAME = 60  # characters
FIRST_ACTIONS = {
    ArmOperation.TEACH: ArmAction.PARK,
    ArmOperation.TEACH_PLACE: ArmAction.PARK,
    ArmOperation.POINT: ArmAction.POINT,
    ArmOperation.PERFORM: ArmAction.PLAY,
    ArmOperation.HOLD: ArmAction.GRIP,
    ArmOperation.GIVE: ArmAction.RELEASE,
    ArmOperation.PARK: ArmAction.PARK,
    ArmOperation.WAKE: ArmAction.WAKE,
}
OF_WHAT_WAS_TAUGHT = (ArmOperation.POINT, ArmOperation.PERFORM, ArmOperation.FORGET)


def serve(
    operation: ArmOperation,
    name: str,
    exchange: Exchange,
    situation: Situation,
    *,
    sure: bool,
    confirmed: bool = False,
) -> str:
    """Gives what is to be said. Unless it is `sure`, Mien asks first; forgetting always needs a yes."""
    sure = confirmed or (sure and operation is not ArmOperation.FORGET)
    outcome, said = _answer(operation, name, sure, exchange, situation)
    return settle(outcome, said, exchange, situation)


def settle(outcome: Status, said: str, exchange: Exchange, situation: Situation) -> str:
    exchange.receipts += (Receipt(Intent.ARM, outcome, said),)
    if outcome is not Status.BEGUN:
        situation.emit(ArmOutcome(exchange.turn, exchange.receipts[-1]))
    return said


def _answer(
    operation: ArmOperation, name: str, sure: bool, exchange: Exchange, situation: Situation
) -> tuple[Status, str]:
    work, chinese = situation.arm, exchange.chinese
    if not situation.opening.has_arm:
        return Status.REFUSED, lines.NO_ARM(chinese)
    if operation is ArmOperation.LIST:
        nothing = joined(lines.NOTHING_TAUGHT(chinese), lines.HOW_TO_TEACH(chinese))
        return Status.DONE, lines.what_was_taught(work.status, chinese) or nothing
    if hindrance := _hindrance(operation, name, situation):
        cannot = lines.CANNOT(chinese, deed=lines.deed(operation, name[:LONGEST_NAME], chinese))
        return Status.REFUSED, joined(cannot, hindrance)
    if operation in OF_WHAT_WAS_TAUGHT:
        same = same_names(name, work.names)
        meant = same or (similar_names(name, work.names) if name else _all_for(operation, situation))
        if not meant:
            return Status.FAILED, _not_taught(operation, name, situation)
        if len(meant) > 1:
            _ask(operation, "", situation, wants_name=True)
            return Status.ASKED, lines.WHICH(chinese, names=lines.some_of(meant, chinese, "or"))
        name, sure = meant[0], sure and bool(same)
    if not sure:
        _ask(operation, name, situation, wants_name=False)
        return Status.ASKED, lines.SHALL_I(chinese, deed=lines.deed(operation, name, chinese))
    if operation in LESSONS and not name:
        _ask(operation, "", situation, wants_name=True)
        return Status.ASKED, lines.WHAT_TO_CALL_IT(chinese)
    return Status.BEGUN, _begin(operation, name, exchange, situation)


def _hindrance(operation: ArmOperation, name: str, situation: Situation) -> str:
    """The arm has the last word. But what it is sure to refuse is not announced."""
    work, reason = situation.arm, None
    if situation.breaker.tripped and operation is not ArmOperation.FORGET:
        return lines.PAUSED(situation.chinese)
    if operation is ArmOperation.FINISH:
        reason = None if work.in_lesson else ArmReason.NOT_TEACHING
    elif operation in LESSONS and not situation.opening.arm_can_go_limp:
        reason = ArmReason.CANNOT_GO_LIMP
    elif work.status.mode is ArmMode.CLIENT and operation is not ArmOperation.FORGET:
        reason = ArmReason.CLIENT
    elif work.order or work.status.mode is ArmMode.BUSY:
        reason = ArmReason.BUSY
    elif work.status.gripping and operation in (ArmOperation.HOLD, *LESSONS):
        reason = ArmReason.GRIPPING
    elif operation in LESSONS and len(name) > LONGEST_NAME:
        reason = ArmReason.BAD_NAME
    return lines.REASONS[reason](situation.chinese) if reason else ""


def _all_for(operation: ArmOperation, situation: Situation) -> tuple[str, ...]:
    status = situation.arm.status
    of_its_kind = {ArmOperation.POINT: status.places, ArmOperation.PERFORM: status.motions}
    return of_its_kind.get(operation) or situation.arm.names


def _not_taught(operation: ArmOperation, name: str, situation: Situation) -> str:
    chinese = situation.chinese
    return joined(
        lines.NOT_TAUGHT(chinese, name=name[:LONGEST_NAME]) if name else lines.NOTHING_TAUGHT(chinese),
        "" if operation is ArmOperation.FORGET else lines.HOW_TO_TEACH(chinese),
    )


def _ask(operation: ArmOperation, name: str, situation: Situation, *, wants_name: bool) -> None:
    situation.arm = replace(situation.arm, question=Question(situation.now_s, operation, name, wants_name))


def _begin(operation: ArmOperation, name: str, exchange: Exchange, situation: Situation) -> str:
    work, chinese = situation.arm, exchange.chinese
    if operation is ArmOperation.FINISH and work.order:
        send(replace(work.order, turn=exchange.turn, action=ArmAction.KEEP), situation)
        return lines.ONE_MOMENT(chinese)
    if operation is ArmOperation.FORGET:
        send(Order(exchange.turn, operation, name, ArmAction.FORGET), situation)
        return lines.ONE_MOMENT(chinese)
    action, replaces = FIRST_ACTIONS[operation], ""
    line = lines.ANNOUNCED[action]
    if operation in LESSONS:
        line = lines.PARKS_FIRST
        if known := same_names(name, work.names):
            name = known[0]
            replaces = lines.WILL_REPLACE(chinese, name=name)
    elif operation is ArmOperation.GIVE and not work.status.gripping:
        line = lines.OPENS_ANYWAY
    situation.arm = replace(work, order=Order(exchange.turn, operation, name, action, exchange.turn))
    return joined(replaces, line(chinese, name=name))
