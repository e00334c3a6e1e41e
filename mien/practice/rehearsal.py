"""One game: each turn is scored first, and the reply follows the meter as that score left it."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from mien.config.scenario import Scenario
from mien.language.lines import Line
from mien.language.speakable.clauses import join_clauses, split_clauses
from mien.language.words import is_chinese, sentences_of
from mien.practice.comments import is_surely_kind
from mien.practice.meter import GOOD_SCORE, Meter
from mien.practice.prompts import OUT_OF_ROLE, judge_prompt, parse_judgement, reply_prompt
from mien.practice.reading import AmendsModel, TurnReading, read_turn
from mien.practice.scoring import Score, is_convincing, is_unforgivable, score_turn
from mien.signals import ChatMessage

Complete = Callable[[tuple[ChatMessage, ...]], str]  # a language model; empty where it fails

WARNING = Line("The meter keeps falling: try something different.", "分数一直在下降，换个说法试试。")
WOUNDED = Line(
    "Too much has come across as hurtful: they will not make up in this game.",
    "有些话听起来太伤人，这一局对方不会和好了。",
)
UNCONVINCED = Line(
    "They are close, but not yet sure that you mean it.", "就差一点了，对方还不确定你是不是真心的。"
)
DEBRIEFS = {
    "won": Line("You reached {level} in {turns} turns.", "你用了{turns}轮，达到{level}分。"),
    "lost": Line("After {turns} turns the meter stands at {level}.", "{turns}轮之后，分数停在{level}。"),
}
TURNING_POINT = Line(
    "The turning point was turn {turn}: “{said}” {reason}", "转折点是第{turn}轮：“{said}”{reason}"
)


@dataclass(frozen=True, slots=True)
class Round:
    said: str
    score: Score
    meter: Meter
    reply: str
    warning: str | None
    reading: TurnReading = field(compare=False)
    surely_helped: bool


class Rehearsal:
    def __init__(
        self,
        scenario: Scenario,
        model: AmendsModel,
        seed: int,
        *,
        actor: Complete | None = None,
        judge: Complete | None = None,
    ) -> None:
        self.scenario = scenario
        self.chinese = is_chinese(scenario.opening)
        self._model, self._actor, self._judge = model, actor, judge
        self._story = [sentence for text in scenario.story for sentence in sentences_of(text)]
        self._start = Meter((scenario.start or random.Random(seed).randint(20, 40),))
        self.rounds: tuple[Round, ...] = ()

    @property
    def meter(self) -> Meter:
        return self.rounds[-1].meter if self.rounds else self._start

    @property
    def turning_point(self) -> int:
        """The harshest turn until scorn barred the win. In a game won, a turn that was surely kind."""
        readings = [played.reading for played in self.rounds]
        turns, by_meter = range(1, len(readings) + 1), self.meter.turning_point
        if is_unforgivable(readings):
            barred = next(turn for turn in turns if is_unforgivable(readings[:turn]))
            return max(turns[:barred], key=lambda turn: readings[turn - 1].harshness)
        if self.meter.outcome != "won":
            return by_meter
        sure = (turn for turn in turns if self.rounds[turn - 1].surely_helped)
        return min(sure, key=lambda turn: abs(turn - by_meter), default=by_meter)

    def play(self, said: str) -> Round:
        earlier = [played.reading for played in self.rounds]
        reading = read_turn(said, [*self._story, *(last.reply for last in self.rounds[-1:])], self._model)
        judged = None if is_unforgivable([reading]) else self._judged(said)  # a model can be talked round
        score = judged or score_turn(reading, earlier, chinese=self.chinese)
        is_barred = is_unforgivable([*earlier, reading])
        surely_helped = score.total >= GOOD_SCORE and is_surely_kind(reading, earlier)
        meter = self.meter.after(score.total, can_win=not is_barred and is_convincing([*earlier, reading]))
        warning = None
        if is_barred and not is_unforgivable(earlier):
            warning = WOUNDED(self.chinese)
        elif meter.falling:
            warning = WARNING(self.chinese)
        elif not is_barred and meter != self.meter.after(score.total):
            warning = UNCONVINCED(self.chinese)
        reply = self._reply(said, meter, gained=score.total >= GOOD_SCORE)
        self.rounds = (*self.rounds, Round(said, score, meter, reply, warning, reading, surely_helped))
        return self.rounds[-1]

    def debrief(self) -> str | None:
        meter = self.meter
        if meter.outcome is None:
            return None
        turn = self.turning_point
        pivot = self.rounds[turn - 1]
        result = DEBRIEFS[meter.outcome](self.chinese, level=meter.level, turns=len(self.rounds))
        if meter.outcome == "won" and not pivot.surely_helped:
            return result
        point = TURNING_POINT(self.chinese, turn=turn, said=pivot.said, reason=pivot.score.reason)
        return join_clauses([result, point])

    def _judged(self, said: str) -> Score | None:
        if self._judge is None:
            return None
        return parse_judgement(
            self._judge(judge_prompt(self.scenario, [played.said for played in self.rounds], said))
        )

    def _reply(self, said: str, meter: Meter, *, gained: bool) -> str:
        scenario = self.scenario
        if meter.outcome:
            return scenario.won if meter.outcome == "won" else scenario.lost
        past = [(played.said, played.reply) for played in self.rounds]
        if self._actor:
            acted = join_clauses(split_clauses(self._actor(reply_prompt(scenario, past, said, meter.tone))))
            if acted and not OUT_OF_ROLE(acted):
                return acted
        replies = getattr(scenario, meter.tone.value)
        lines: tuple[str, ...] = replies.better if gained else replies.worse
        used = [reply for _, reply in past]
        return min(lines, key=used.count)
