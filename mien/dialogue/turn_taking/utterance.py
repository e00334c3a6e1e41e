"""One turn of the person's while it is being spoken, transcribed phrase by phrase.

Earlier phrases are settled as the person goes on, so the work left at the end of a turn is one phrase,
however long the turn was.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from mien.signals import Sound, Transcribe, Transcription, VoiceReading

LEAD_IN_S = 0.3
# A phrase is settled by a pause. The longer the phrase, the shorter the pause that will do.
SETTLING_LENGTHS_S = (3.0, 6.0, 12.0)
SETTLING_PAUSES_S = (0.25, 0.09, 0.0)
SETTLES_FROM = 0.1  # of completeness: words that call for more are better transcribed with it
# Speech with no pause at all is cut at its quietest moment between these lengths.
CUT_FROM_S, CUT_BY_S = 12.5, 16.0


class Utterance:
    def __init__(self, lead_in: Iterable[Sound], first: Sound) -> None:
        self.start_s = first.at_s
        self.speech_end_s = first.end_s
        self.voiced_s = 0.0
        self.asked: Transcribe | None = None
        self.latest: Transcription | None = None  # of the sounds that are not settled
        self._sounds = list(lead_in)
        self.settled: Transcription | None = None  # the last such; its `turn_text` holds the others
        self._settled_voices: list[VoiceReading] = []
        self._guess = ""  # at the words of the sounds that are not settled
        self.add(first)

    @property
    def silence_s(self) -> float:
        return self._sounds[-1].end_s - self.speech_end_s

    @property
    def unsettled_s(self) -> float:
        return self._sounds[-1].end_s - self._sounds[0].at_s

    @property
    def whole(self) -> Transcription | None:
        """The latest phrase, unless something was said after it."""
        return self.latest if self.latest and _end_s(self.latest.job) >= self.speech_end_s else None

    @property
    def voice(self) -> VoiceReading | None:
        last = [self.latest.voice] if self.latest and self.latest.voice else []
        return combined_voice(self._settled_voices + last)

    def add(self, sound: Sound) -> None:
        self._sounds.append(sound)
        if sound.speech:
            self.speech_end_s = sound.end_s
            self.voiced_s += sound.end_s - sound.at_s

    def accept(self, transcription: Transcription) -> None:
        self.asked, self.latest = None, transcription
        self.note_words(transcription)

    def note_words(self, transcription: Transcription) -> None:
        """What was heard of the phrase so far need only be checked when it ends."""
        if transcription.written and transcription.job.sounds[0] is self._sounds[0]:
            self._guess = transcription.written

    def pause_after_s(self, transcription: Transcription) -> float:
        """How long the person was, or has been, silent after that phrase."""
        end_s = _end_s(transcription.job)
        resumed = (sound.at_s for sound in self._sounds if sound.speech and sound.end_s > end_s)
        spoken = (sound.end_s for sound in reversed(transcription.job.sounds) if sound.speech)
        return next(resumed, self._sounds[-1].end_s) - next(spoken, end_s)

    def ask(self, after_s: float, own_words: str, name: str, needs_name: bool) -> Transcribe | None:
        """The next job for the ears, if one is due. Only one is out at a time, so no queue builds up."""
        if self.asked or self.whole:
            return None
        self._settle()
        if self.unsettled_s > CUT_BY_S:
            sounds = self._until_quietest()
        elif self.silence_s >= after_s:
            sounds = [sound for sound in self._sounds if sound.at_s < self.speech_end_s + LEAD_IN_S]
        else:
            return None
        self.asked = replace(self.so_far(own_words, name), sounds=tuple(sounds), needs_name=needs_name)
        return self.asked

    def so_far(self, own_words: str, name: str) -> Transcribe:
        earlier_words = self.settled.turn_text if self.settled else ""
        return Transcribe(tuple(self._sounds), earlier_words, own_words, name, guess=self._guess)

    def rest(self) -> "Utterance":
        """What is not yet settled, as a turn of its own."""
        first = next(index for index, sound in enumerate(self._sounds) if sound.speech)
        rest = Utterance(self._sounds[:first], self._sounds[first])
        for sound in self._sounds[first + 1 :]:
            rest.add(sound)
        return rest

    def _settle(self) -> None:
        if self.latest is None:
            return
        end_s = _end_s(self.latest.job)
        length_s = end_s - self._sounds[0].at_s
        needed_s = np.interp(length_s, SETTLING_LENGTHS_S, SETTLING_PAUSES_S, left=np.inf)
        paused = self.pause_after_s(self.latest) >= needed_s and self.latest.completeness >= SETTLES_FROM
        if not paused and length_s < SETTLING_LENGTHS_S[-1]:
            return
        self.settled = self.latest
        self._settled_voices += [self.latest.voice] if self.latest.voice else []
        self.latest, self._guess = None, ""
        rest = [sound for sound in self._sounds if sound.end_s > end_s]
        resumed_s = next(sound.at_s for sound in rest if sound.speech)
        self._sounds = [sound for sound in rest if sound.at_s >= resumed_s - LEAD_IN_S]

    def _until_quietest(self) -> list[Sound]:
        start_s = self._sounds[0].at_s
        power = np.array([np.mean(sound.samples**2) for sound in self._sounds])
        # A gap between words is longer than the closure of a "p" or "t" inside one.
        lasting_power = np.convolve(power, np.ones(3), "same")
        allowed = [
            i for i, sound in enumerate(self._sounds) if CUT_FROM_S <= sound.at_s - start_s <= CUT_BY_S
        ]
        quietest = min(allowed[:-1], key=lambda index: lasting_power[index], default=len(power) - 1)
        return self._sounds[: quietest + 1]


def _end_s(job: Transcribe) -> float:
    return job.sounds[-1].end_s


def combined_voice(voices: list[VoiceReading]) -> VoiceReading | None:
    if not voices:
        return None
    lengths_s = [voice.duration_s for voice in voices]
    rows = [(v.valence, v.arousal, v.valence_precision, v.arousal_precision) for v in voices]
    valence, arousal, valence_precision, arousal_precision = np.average(rows, 0, lengths_s).tolist()
    return VoiceReading(
        voices[-1].at_s, valence, arousal, valence_precision, arousal_precision, sum(lengths_s)
    )
