"""What a person's turn wants of the arm: it may answer a question, end a lesson, or make a request."""

from dataclasses import replace

from mien.language.lines import joined
from mien.mind.arm import lines
from mien.mind.arm.names import same_names, similar_names
from mien.mind.arm.progress import give_up, take_untold
from mien.mind.arm.requests import LONGEST_NAME, OF_WHAT_WAS_TAUGHT, serve, settle
from mien.mind.arm.work import LESSONS, Question
from mien.mind.exchange import Exchange, Move, Speak
from mien.mind.situation import Situation
from mien.signals import Act, ArmOperation, Intent, Meaning, Request, Sign, Status

QUESTION_LASTS_S = 120.0
USUAL_NAME_BYTES = 15  # two or three words, or five Chinese characters
SURE_ENOUGH_TO_MOVE = 0.8  # the odds of the intent; below them Mien asks first


def notice_turn(exchange: Exchange, situation: Situation) -> None:
    """Whoever answers this turn, the arm's question ends with it. So does its work, at a call for help."""
    question, meaning = situation.arm.question, exchange.meaning
    situation.arm = replace(situation.arm, question=None)
    if question and situation.now_s - question.at_s < QUESTION_LASTS_S:
        exchange.arm_question = question
    if (meaning.emergency or meaning.crisis) and not situation.arm.in_lesson:
        give_up(situation)


def serve_the_arm(exchange: Exchange, situation: Situation) -> Move | None:
    question, meaning = exchange.arm_question, exchange.meaning
    if question and question.for_memory and meaning.answer is False:
        exchange.really_heard, exchange.heard = exchange.heard, question.for_memory
        return None
    said = (
        (question and _take_answer(question, exchange, situation))
        or _end_what_is_under_way(exchange, situation)
        or _offer_to_forget(exchange, situation)
    )
    if said:
        return Speak(said)
    meaning = exchange.meaning
    requests = [one for one in meaning.requests if one.intent is Intent.ARM]
    if not requests:
        return _ask_about_a_doubt(exchange, situation)
    said = _serve_request(requests[0], exchange, situation)
    if requests[1:]:
        said = joined(
            said, settle(Status.REFUSED, lines.ONE_AT_A_TIME(exchange.chinese), exchange, situation)
        )
    others = tuple(one for one in meaning.requests if one not in requests)
    if not others or exchange.heard is None:
        return Speak(said)
    # The rest may wait for an answer and be served again, which must not move the arm twice.
    exchange.heard = replace(exchange.heard, reading=replace(meaning, requests=others))
    exchange.postscript = joined(exchange.postscript, said)  # a warning or a question comes last
    return None


def _serve_request(request: Request, exchange: Exchange, situation: Situation) -> str:
    if not request.operation and situation.opening.has_arm:
        return settle(Status.ASKED, lines.WHAT_TO_DO(exchange.chinese), exchange, situation)
    operation, arguments = ArmOperation(request.operation or ArmOperation.LIST), request.arguments
    name = arguments.subject if operation in (*LESSONS, *OF_WHAT_WAS_TAUGHT) else ""
    sure = request.confidence > SURE_ENOUGH_TO_MOVE and not exchange.may_be_echo
    if operation is ArmOperation.PERFORM:
        sure = sure and arguments.explicit
    if operation in LESSONS:  # the question for a name does as well as any other
        sure = not name or (sure and arguments.explicit)
    if not sure or arguments.unplaced:
        return _ask_first(request, operation, name, exchange, situation)
    return serve(operation, name, exchange, situation, sure=True)


def _ask_first(
    request: Request | None, operation: ArmOperation, name: str, exchange: Exchange, situation: Situation
) -> str:
    """A yes moves the arm at once, which someone who said "in five minutes" must be told."""
    said = serve(operation, name, exchange, situation, sure=False)
    is_put_off = request and request.arguments.unplaced and situation.arm.question
    return joined(lines.ONLY_AT_ONCE(exchange.chinese), said) if is_put_off else said


def _take_answer(question: Question, exchange: Exchange, situation: Situation) -> str:
    meaning, operation = exchange.meaning, question.operation
    if meaning.withdraws or meaning.answer is False:
        return settle(Status.REFUSED, lines.LEFT_ALONE(exchange.chinese), exchange, situation)
    if meaning.answer:
        confirmed = not exchange.may_be_echo
        return serve(operation, question.name, exchange, situation, sure=False, confirmed=confirmed)
    if question.wants_name and (name := _name_given(meaning, operation, situation)):
        # "The gel looks very odd" is no name for a lesson, and a lesson begins with motion.
        is_odd = len(name.encode()) > USUAL_NAME_BYTES or _asks_for_something_else(meaning)
        is_a_remark = operation in LESSONS and is_odd
        sure = not exchange.may_be_echo and not is_a_remark
        return serve(operation, name, exchange, situation, sure=sure)
    return ""


def _name_given(meaning: Meaning, operation: ArmOperation, situation: Situation) -> str:
    name, names = meaning.fragment.title, situation.arm.names
    if operation not in LESSONS:
        is_known = same_names(name, names) or (not meaning.requests and similar_names(name, names))
        return name if is_known else ""
    elsewhere = _asks_for_something_else(meaning) and not meaning.fragment.explicit
    return "" if elsewhere or meaning.asks or len(name) > LONGEST_NAME else name


def _asks_for_something_else(meaning: Meaning) -> bool:
    return any(one.intent not in (Intent.ARM, Intent.NAME_GIVE) for one in meaning.requests)


def _end_what_is_under_way(exchange: Exchange, situation: Situation) -> str:
    meaning, work = exchange.meaning, situation.arm
    if work.can_be_cut_short and meaning.withdraws:
        give_up(situation)
        return take_untold(exchange, situation)
    # A bare "done" is read as for a protocol, since the reading knows no context.
    settles = meaning.answer and meaning.act is not Act.CONSENT  # 好了, but not a mere "okay"
    is_done = (
        settles
        or {Sign.FINISHED, Sign.LEAVES} & set(meaning.signs)
        or any(
            (one.intent, one.operation, one.arguments.explicit) == (Intent.PROTOCOL, "next", False)
            for one in (*meaning.requests, meaning.doubt)
            if one
        )
    )
    return (
        serve(ArmOperation.FINISH, "", exchange, situation, sure=True) if work.in_lesson and is_done else ""
    )


def _offer_to_forget(exchange: Exchange, situation: Situation) -> str:
    """ "Forget the handover" may be about the arm or about a memory, whichever way it was read."""
    heard, meaning = exchange.heard, exchange.meaning
    if heard is None or len(meaning.requests) != 1:
        return ""
    request = meaning.requests[0]
    if (request.intent, request.operation) == (Intent.ARM, ArmOperation.FORGET):
        if request.arguments.explicit:
            return ""
        request = replace(request, intent=Intent.FORGET, operation="about")
        exchange.heard = heard = replace(heard, reading=replace(meaning, requests=(request,)))
    name = request.arguments.subject
    if request.intent is not Intent.FORGET or not same_names(name, situation.arm.names):
        return ""
    said = serve(ArmOperation.FORGET, name, exchange, situation, sure=False)
    if question := situation.arm.question:
        situation.arm = replace(situation.arm, question=replace(question, for_memory=heard))
    return said


def _ask_about_a_doubt(exchange: Exchange, situation: Situation) -> Move | None:
    """No head knows the names that were taught, so an order that is little more than one is asked about."""
    meaning, work = exchange.meaning, situation.arm
    if meaning.requests or work.is_under_way or situation.breaker.tripped or not situation.opening.has_arm:
        return None
    doubt = meaning.doubt if meaning.doubt and meaning.doubt.intent in (Intent.ARM, Intent.FORGET) else None
    name = doubt.arguments.subject if doubt else meaning.fragment.title if meaning.orders else ""
    if not name and meaning.asks and same_names(meaning.fragment.title, work.status.motions):
        name = meaning.fragment.title  # "do the stir" has the form of a question
    if known := same_names(name, work.names):
        operation = ArmOperation.POINT if known[0] in work.status.places else ArmOperation.PERFORM
        if doubt and doubt.intent is Intent.FORGET:
            operation = ArmOperation.FORGET
        elif doubt and doubt.operation in (*LESSONS, ArmOperation.FORGET):
            operation = ArmOperation(doubt.operation)
        return Speak(_ask_first(doubt, operation, name, exchange, situation))
    plain = (ArmOperation.HOLD, ArmOperation.PARK, *[ArmOperation.GIVE] * work.status.gripping)
    if doubt and doubt.operation in plain and not meaning.statements:
        return Speak(_ask_first(doubt, ArmOperation(doubt.operation), "", exchange, situation))
    return None
