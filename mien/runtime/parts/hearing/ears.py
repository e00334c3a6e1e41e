"""The ears: the microphone's blocks in, and sounds, words and the voice's affect out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from mien.config.settings import Settings
from mien.dialogue.turn_taking.taker import STOP
from mien.language.words import language_code
from mien.models.hearing.completeness import EndingHead
from mien.models.hearing.front_end import FrontEnd
from mien.models.hearing.mending import Mender
from mien.models.hearing.network import Abandoned, always
from mien.models.hearing.processor import has_nvidia_gpu
from mien.models.hearing.recogniser import Speech, recognise
from mien.models.hearing.specs import open_whisper, whisper_name
from mien.models.hearing.stop_spotter import StopSpotter
from mien.models.hearing.stops import stop_candidates, with_spotted_stop
from mien.models.hearing.vocabulary import Vocabulary
from mien.models.hearing.words import continued, without_echo, words_of
from mien.models.store import ModelStore
from mien.models.voice_affect.estimator import VoiceEstimator
from mien.signals import (
    Act,
    AudioBlock,
    Heard,
    Meaning,
    PartStatus,
    Samples,
    Transcribe,
    Transcription,
)

ECHO_SHARE = 0.5  # of a transcript's words, for all of it to be taken for an echo


class Ears:
    """`feed` and `transcribe` share nothing that changes, so each may have a thread of its own."""

    def __init__(
        self,
        settings: Settings,
        store: ModelStore,
        read_text: Callable[[str], Meaning],
        own_texts: Callable[[], Sequence[str]] = tuple,
    ) -> None:
        self._settings = settings.hearing
        self._whisper = open_whisper(settings, store)
        vocabulary = Vocabulary(self._settings.vocabulary, own_texts, self._whisper.count_tokens)
        self._mender = Mender(self._whisper, vocabulary, self._settings.names)
        self._voice = VoiceEstimator(whisper_name(settings))
        self._ending_head = EndingHead.load(whisper_name(settings))
        spotter = StopSpotter(settings.language) if settings.arm.device != "none" else None
        self._front_end = FrontEnd(self._settings.echo, spotter)
        self._read_text = read_text
        self._stop_word = STOP(language_code(settings.language) == "zh")
        self._untold = list(self._notices())

    def feed(self, block: AudioBlock, played: Samples) -> list[object]:
        notices, self._untold = self._untold, []
        return [
            *(replace(notice, at_s=block.at_s) for notice in notices),
            *self._front_end.feed(block, played),
        ]

    def transcribe(
        self,
        job: Transcribe,
        whose: Callable[[], str | None] = lambda: None,
        is_wanted: Callable[[], bool] = always,
    ) -> Transcription:
        try:
            speech = recognise(self._whisper, job, self._ending_head, is_wanted)
        except Abandoned:
            return Transcription(job)
        own_words = job.own_words if any(sound.echo for sound in job.sounds) else ""
        not_echo, echoed_share = without_echo(speech.text if speech else "", own_words)
        stop = self._stop_in(not_echo, job)
        if speech is None:
            return replace(self._wordless(job), stop=stop)
        # One shouted word is easily misheard, and a stop too many costs less than a stop missed.
        if len(words_of(speech.text)) == 1 and (job.spotted or not job.only_stop):
            stop = stop or next(filter(None, (self._stop_in(rival, job) for rival in speech.rivals)), None)
        if job.only_stop or echoed_share >= ECHO_SHARE:
            return replace(self._wordless(job), stop=stop, written=speech.text)
        text = speech.text if stop else self._mended(speech, job)
        turn_text = continued(job.earlier_words, text)
        reading = self._read_text(turn_text) if turn_text else None
        voice = self._voice.read(job.sounds, speech.states, speech.contour, whose())
        return Transcription(
            job, text, turn_text, reading, speech.completeness, voice, stop, written=speech.text
        )

    def start_over(self) -> None:
        """For another recording, of another speaker."""
        self._front_end = FrontEnd(self._settings.echo)
        self.forget_speaker()

    def forget_speaker(self) -> None:
        self._voice.forget_speaker()

    def _mended(self, speech: Speech, job: Transcribe) -> str:
        """A call for help stays as it was heard."""
        text = self._mender.mend(speech, job)
        return speech.text if text != speech.text and self._read_text(speech.text).emergency else text

    def _wordless(self, job: Transcribe) -> Transcription:
        reading = self._read_text(job.earlier_words) if job.earlier_words else None
        return Transcription(job, turn_text=job.earlier_words, reading=reading)

    def _stop_in(self, text: str, job: Transcribe) -> Heard | None:
        last = job.sounds[-1]
        unfinished = last.speech and not last.masked and not job.spotted
        wordings = with_spotted_stop(text, self._stop_word) if job.spotted and job.spotted.sure else [text]
        for wording in wordings:
            candidates = stop_candidates(wording, job.sounds, unfinished=unfinished)
            if any(self._read_text(candidate).act is Act.STOP for candidate in candidates):
                began_s = next((sound.at_s for sound in job.sounds if sound.speech), last.at_s)
                said = continued(job.earlier_words, wording)
                return Heard(began_s, said, replace(self._read_text(said), act=Act.STOP))
        return None

    def _notices(self) -> Iterator[PartStatus]:
        if self._front_end.echo.half_duplex:
            cause = "as set" if self._settings.echo == "half-duplex" else "since pywebrtc-audio is missing"
            detail = f"half duplex, {cause}: while Mien speaks, it hears only a stop"
            yield PartStatus(0.0, "echo cancelling", False, detail)
        wanted, used = self._settings.processor, self._whisper.processor
        if wanted == "cuda" or (wanted == "auto" and has_nvidia_gpu()):
            detail = f"on {used.upper()}: {self._whisper.processor_reason}"
            yield PartStatus(0.0, "speech recognition", wanted in ("auto", used), detail)
