"""One game: each turn is scored first, and the reply follows the meter as that score left it."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from mien.config.scenario import Scenario
from mien.language.lines import Line
from mien.language.speakable.clauses import join_clauses, split_clauses
from mien.language.words import is_chinese, sentences_of
from mien.practice.meter import GOOD_SCORE, Meter
from mien.practice.prompts import OUT_OF_ROLE, judge_prompt, parse_judgement, reply_prompt
from mien.practice.reading import AmendsModel, TurnReading, read_turn
from mien.practice.scoring import Score, is_unforgivable, score_turn
from mien.signals import ChatMessage

Complete = Callable[[tuple[ChatMessage, ...]], str]  # a language model; empty where it fails

WARNING = Line("Three falls in a row: try something different.", "已经连续三次下降，换个说法试试。")
WOUNDED = Line("That went too far: they will not make up in this game.", "这话太重了，这一局对方不会和好了。")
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
        """The turn that put winning out of reach, if one did."""
        readings = [played.reading for played in self.rounds]
        wounds = (turn for turn in range(1, len(readings) + 1) if is_unforgivable(readings[:turn]))
        return next(wounds, self.meter.turning_point)

    def play(self, said: str) -> Round:
        earlier = [played.reading for played in self.rounds]
        reading = read_turn(said, [*self._story, *(last.reply for last in self.rounds[-1:])], self._model)
        judged = None if is_unforgivable([reading]) else self._judged(said)  # a model can be talked round
        score = judged or score_turn(reading, earlier, chinese=self.chinese)
        can_win = not is_unforgivable([*earlier, reading])
        meter = self.meter.after(score.total, can_win=can_win)
        wounded = not (can_win or is_unforgivable(earlier))
        warning = WOUNDED(self.chinese) if wounded else WARNING(self.chinese) if meter.falling else None
        reply = self._reply(said, meter, gained=score.total >= GOOD_SCORE)
        self.rounds = (*self.rounds, Round(said, score, meter, reply, warning, reading))
        return self.rounds[-1]

    def debrief(self) -> str | None:
        meter = self.meter
        if meter.outcome is None:
            return None
        turn = self.turning_point
        pivot = self.rounds[turn - 1]
        result = DEBRIEFS[meter.outcome](self.chinese, level=meter.level, turns=len(self.rounds))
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
