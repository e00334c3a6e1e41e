"""What Mien says about its breaker, and how it takes the answer."""

from mien.dialogue.templates.book import Cue
from mien.language.lines import joined
from mien.mind.arm.progress import take_untold
from mien.mind.exchange import Exchange, Move, Speak
from mien.mind.situation import Situation
from mien.safety.breaker import Phase
from mien.signals import Act, TripCause

# How to go on from each phase, as told at the trip, and as a reminder later.
WAY_OUT = {
    Phase.COOLING: (Cue.COOLING, Cue.COOLING),
    Phase.WAITING: (Cue.ASK_RESTART, Cue.SAY_RESTART),
    Phase.ASKING: (Cue.ASK_RESTART, Cue.SAY_RESTART),
    Phase.LOCKED: (Cue.ASK_OPERATOR, Cue.ASK_OPERATOR),
}


def tell_of_breaker(exchange: Exchange, situation: Situation) -> Move | None:
    """Announces a trip or a reset that the person has not been told of."""
    cause, reset = situation.untold_cause, situation.untold_reset
    situation.untold_cause, situation.untold_reset = None, False
    if cause:
        exchange.preface = joined(exchange.preface, take_untold(exchange, situation))
        way_out, _ = WAY_OUT[situation.breaker.phase]
        exchange.asks_to_restart = way_out is Cue.ASK_RESTART
        noticed = () if cause is TripCause.STOP else (Cue.NOTICED,)
        return Speak(situation.templates(exchange).say(*noticed, cause, way_out))
    return Speak(situation.templates(exchange).say(Cue.RESTARTED)) if reset else None


def answer_about_restart(exchange: Exchange, situation: Situation) -> Move | None:
    breaker, act = situation.breaker, exchange.act
    if not breaker.tripped or act not in (Act.CONSENT, Act.REJECTION, Act.RESTART):
        return None
    say = situation.templates(exchange).say
    if breaker.phase in (Phase.LOCKED, Phase.COOLING) or (breaker.phase, act) == (Phase.WAITING, Act.CONSENT):
        return Speak(paused_reminder(exchange, situation))
    if act is Act.REJECTION:
        return Speak(say(Cue.STAYING_PAUSED, Cue.SAY_RESTART))
    if act is Act.RESTART or exchange.may_be_echo:
        exchange.asks_to_restart = True
        return Speak(say(Cue.ASK_RESTART))
    if breaker.still_strained:
        exchange.asks_to_restart = True
        return Speak(say(Cue.STILL_SETTLING, Cue.ASK_RESTART))
    situation.update_breaker(breaker.consent(), reset_by="consent")
    return tell_of_breaker(exchange, situation)


def paused_reminder(exchange: Exchange, situation: Situation) -> str:
    _, way_out = WAY_OUT[situation.breaker.phase]
    return situation.templates(exchange).say(Cue.PAUSED, way_out)
