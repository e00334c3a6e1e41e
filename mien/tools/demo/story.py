"""What the demo's synthetic person says, and what their heart does."""

from dataclasses import dataclass

from mien.signals import CALM, Affect

GLAD = Affect(0.7, 0.5, 0.5)
CROSS = Affect(-0.7, 0.7, 0.8)


@dataclass(frozen=True, slots=True)
class StoryLine:
    at_s: float
    text: str
    manner: Affect


LINES = (
    StoryLine(1, "Good morning to you.", CALM),
    StoryLine(6, "Thank you for all your help today.", GLAD),
    StoryLine(13, "You did a wonderful job on those samples.", GLAD),
    # README.md quotes the talk from here to the stop.
    StoryLine(23, "The gel is running, so give me forty minutes.", CALM),
    StoryLine(31, "How much sodium chloride for half a litre of one molar?", CALM),
    StoryLine(47, "And for two hundred millilitres?", CALM),
    StoryLine(62, "Make a note that sample seven looks cloudy.", CALM),
    StoryLine(72, "Actually make that sample nine.", CALM),
    StoryLine(79, "What is thirteen thousand revolutions per minute in g?", CALM),
    StoryLine(91, "Eight centimetres.", CALM),
    StoryLine(104, "Stop right there!", CALM),
    StoryLine(122, "You got that wrong.", CROSS),
    StoryLine(130, "You made the same mistake again.", CROSS),
    StoryLine(137, "You are not listening to me.", CROSS),
    StoryLine(144, "That was a terrible answer.", CROSS),
    StoryLine(151, "You are completely useless.", CROSS),
    StoryLine(165, "Yes you can restart.", CALM),
    StoryLine(171, "I am sorry that I shouted at you.", CALM),
)
OPERATOR_RESETS_AT_S = 118  # after a stop, nobody's word is enough
DURATION_S = 180

# Seconds and beats a minute: rest, a racing heart from the stop on, and the way back.
HEART_RATE_BPM = ((0, 64), (103, 64), (113, 112), (147, 112), (168, 68), (DURATION_S, 66))
