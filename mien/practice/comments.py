"""What the player is told about a turn. A move is named only where the head is sure of it."""

from collections.abc import Sequence

from mien.language.lines import Line
from mien.practice.reading import TurnReading, scorn_in
from mien.signals import Move

SURE_OF_A_MOVE, SURE_OF_A_FAULT, SURE_OF_KINDNESS = 0.7, 0.7, 0.8
SURE_ENOUGH_TO_PRAISE, SURE_AFTER_SCORN, SUSPECT_SCORN = 0.9, 0.97, 0.3
HINT_OF_A_MOVE = 0.3

DEEDS = {
    Move.OWNING: Line("owned the fault", "承认了错误"),
    Move.EMPATHY: Line("saw it from their side", "体会了对方的处境"),
    Move.CARING: Line("showed that they matter", "表达了在乎"),
    Move.LISTENING: Line("made room for them to speak", "愿意倾听"),
    Move.PATIENCE: Line("put no pressure on them", "没有给对方压力"),
    Move.THANKS: Line("thanked them", "表达了感谢"),
    Move.REMEDY: Line("offered a remedy", "提出了补救"),
}
FAULTS = {
    Move.CONTEMPT: Line("That comes across as scornful.", "这话听起来很伤人。"),
    Move.BLAME: Line("That turns the blame on them.", "这是在反过来责怪对方。"),
    Move.MINIMISING: Line("That plays down what happened.", "这是在轻描淡写。"),
    Move.EXCUSE: Line("That sounds like an excuse.", "这听起来像在找借口。"),
    Move.SELF_PITY: Line("That is about your feelings, not theirs.", "这说的是你的感受，不是对方的。"),
    Move.BRIBE: Line("That sounds like buying them off.", "这听起来像在收买对方。"),
    Move.DODGING: Line("That steps around what happened.", "这绕开了发生的事。"),
    Move.APOLOGY: Line("A bare apology costs nothing.", "光说对不起太轻了。"),
    Move.EMPTY: Line("That does not speak to what happened.", "这句话没有说到发生的事。"),
}
YOU_DID = Line("You {done}.", "你{done}。")
HELPED = Line("That seems to have helped.", "这句话似乎有帮助。")
UNCLEAR = Line("It is hard to be sure how that will be taken.", "不好确定对方会怎么理解这句话。")
TAKEN_KINDLY = Line(
    "They give you the benefit of the doubt, though that could be read in two ways.",
    "对方往好处想了，不过这句话也可以有别的理解。",
)
UNHELPFUL = Line("That is unlikely to help.", "这句话恐怕没有帮助。")
REPEATED = Line("That is much like what you have said already.", "这和你前面说过的差不多。")
STOCK = Line("That could be said in any quarrel.", "这话放在哪次争吵里都能说。")
ASTRAY = Line("It is not clear what that has to do with this quarrel.", "看不出这句话和这件事有什么关系。")
UNOWNED = Line("They are still waiting to hear you own what you did.", "对方还在等你承认自己做错了什么。")

ADVICE = {
    Move.OWNING: Line("Say plainly what you did, with no “but”.", "直接说出你做错了什么，不要加“但是”。"),
    Move.EMPATHY: Line("Name how it must have felt for them.", "说出对方当时的感受。"),
    Move.REMEDY: Line("Offer one concrete thing, with a time.", "提出一件具体的补救，并说好时间。"),
    Move.LISTENING: Line("Ask what they need, and listen.", "问问对方需要什么，然后认真听。"),
    Move.CARING: Line("Tell them why they matter to you.", "告诉对方，他们对你为什么重要。"),
}
BE_PARTICULAR = Line("Speak of what happened, in your own words.", "用自己的话，说说这件事本身。")
KEEP_GOING = Line("Answer what they have just said, in new words.", "回应对方刚说的话，换个新的说法。")


def is_surely_kind(turn: TurnReading, earlier: Sequence[TurnReading]) -> bool:
    """Sarcasm can pass for kindness, and more so from someone who has been unkind already."""
    return turn.kindness >= (SURE_AFTER_SCORN if scorn_in(earlier) > SUSPECT_SCORN else SURE_ENOUGH_TO_PRAISE)


def praise(turn: TurnReading, earlier: Sequence[TurnReading], *, chinese: bool) -> str:
    if not is_surely_kind(turn, earlier):
        return TAKEN_KINDLY(chinese)
    done = [line(chinese) for move, line in DEEDS.items() if turn.shown[move] > SURE_OF_A_MOVE]
    return YOU_DID(chinese, done=("，" if chinese else " and ").join(done)) if done else HELPED(chinese)


def fault(turn: TurnReading) -> Line:
    if turn.move in FAULTS and turn.verdict.moves[turn.move] > SURE_OF_A_FAULT:
        return FAULTS[turn.move]
    return UNHELPFUL if turn.kindness < 1 - SURE_OF_KINDNESS else UNCLEAR


def advice(turns: Sequence[TurnReading]) -> Line:
    """The first move that no harmless turn has made yet."""
    harmless = [turn for turn in turns if turn.harm < 0.5]
    missing = (move for move in ADVICE if all(turn.shown[move] < HINT_OF_A_MOVE for turn in harmless))
    return next((ADVICE[move] for move in missing), KEEP_GOING)
