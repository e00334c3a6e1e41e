"""Follows a spoken sentence from the microphone to `Heard`. The methods stand in that order."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from mien.actuators.voice.speaker import Speaker
from mien.config.settings import Settings
from mien.dialogue.turn_taking import Action, Draft, DropDraft, PauseVoice, ResumeVoice, TurnTaker
from mien.models.hearing.specs import whisper_name
from mien.runtime.core import Core
from mien.runtime.parts.sensing.intake import SAMPLE_BACKLOG, Intake
from mien.runtime.parts.sensing.sources import SampleSources
from mien.runtime.parts.speaking.playback import Playback
from mien.runtime.parts.thinking.drafting import Drafting
from mien.signals import (
    Answered,
    AudioBlock,
    Heard,
    Job,
    Latency,
    PushToTalk,
    Sound,
    StopSpotted,
    Tick,
    Transcribe,
    Transcription,
    Turn,
    Voicing,
)

if TYPE_CHECKING:
    from mien.runtime.parts.hearing.ears import Ears


class Hearing:
    """Without a microphone, it loads its models only once a browser or ROS starts to feed it."""

    def __init__(
        self,
        core: Core,
        sources: SampleSources,
        speaker: Speaker,
        playback: Playback,
        drafting: Drafting | None = None,
        *,
        record_raw: bool = False,
    ) -> None:
        self._core = core
        self._session = core.session
        self._speaker = speaker
        self._playback = playback
        self._drafting = drafting
        mic_lane = core.open_lane("mic", SAMPLE_BACKLOG)
        self.mic = Intake("mic", sources.mic, self._find_sounds, mic_lane, share_samples=record_raw)
        self.turn_taker = TurnTaker(core.settings, core.name)
        self._speech_lane = core.open_lane("speech")
        self.voices = core.storage.voices
        if sources.mic and not sources.mic_is_absent:
            self._ears = self._open_ears(core.settings)
            self.voices.warm()
        self._other_ears: Ears | None = None
        self._latest_job = Transcribe(())
        self._fell_silent_s = 0.0
        self._answering_since_s: float | None = None
        self._unanswered_turns = 0

    def _find_sounds(self, block: AudioBlock) -> Iterable[object]:
        """On the microphone's lane."""
        return self._ears.feed(block, self._speaker.played(block.at_s, len(block.samples)))

    def hear(self, sound: Sound) -> None:
        if sound.speech:
            self._fell_silent_s = min(sound.end_s, self._session.now_s())  # a sender's clock may run ahead
        self._carry_out(self.turn_taker.hear(sound))

    def _transcribe(self, job: Transcribe) -> Job:
        """On the speech lane, at each pause."""
        try:
            ears, match = self._other_ears or self._ears, self.voices.listen(job)
            transcription = ears.transcribe(
                job,
                lambda: self.voices.likely_speaker(match.result()),
                lambda: not self._latest_job.outdates(job),
            )
            yield replace(transcription, match=match.result())
        except Exception:
            yield Transcription(job)  # the turn taker waits for an answer to every job
            raise

    def accept(self, transcription: Transcription) -> None:
        self._carry_out(self.turn_taker.accept(transcription))

    def _end_turn(self, heard: Heard) -> None:
        self._playback.interrupt()
        self._session.post(heard)
        self._answering_since_s = self._fell_silent_s
        self._note_latency("hearing", self._session.now_s() - self._fell_silent_s)

    # What else can move a turn on.

    def check_stop(self, spotted: StopSpotted) -> None:
        self._carry_out(self.turn_taker.check_stop(spotted))

    def push_to_talk(self, key: PushToTalk) -> None:
        self._carry_out(self.turn_taker.push_to_talk(key))

    def tick(self, _: Tick) -> None:
        self._carry_out(self.turn_taker.tick())

    def _carry_out(self, actions: list[Action]) -> None:
        for action in actions:
            match action:
                case Transcribe():
                    self._latest_job = action
                    self._speech_lane.submit(self._transcribe(action))
                case Heard():
                    self._end_turn(action)
                case Draft(heard):
                    if self._drafting:
                        self._drafting.begin(heard)
                case DropDraft():
                    if self._drafting:
                        self._drafting.drop()
                case PauseVoice():
                    self._playback.pause()
                case ResumeVoice():
                    self._playback.resume()
                case _:
                    self._session.post(action)

    # Who has the floor.

    @property
    def replying(self) -> bool:
        """Whether Mien owes an answer, or is speaking."""
        return self._unanswered_turns > 0 or not self._playback.idle

    @property
    def idle(self) -> bool:
        return self.turn_taker.idle and not self.replying

    def owe_answer(self, _: Heard) -> None:
        self._unanswered_turns += 1

    def note_answer(self, answer: Turn | Answered) -> None:
        if isinstance(answer, Answered) or answer.heard:  # otherwise Mien spoke unasked
            self._unanswered_turns -= 1

    def time_first_sound(self, voicing: Voicing) -> None:
        if self._answering_since_s is not None:
            self._note_latency("first_sound", voicing.start_s - self._answering_since_s)
            self._answering_since_s = None

    def _note_latency(self, stage: str, duration_s: float) -> None:
        self._session.post(Latency(self._session.now_s(), stage, duration_s * 1000))

    # The models.

    def transcribe_with(self, settings: Settings) -> None:
        """Change the Whisper model. The echo canceller stays, with all that it has learned of the room."""
        differs = whisper_name(settings) != whisper_name(self._core.settings)
        self._other_ears = self._open_ears(settings) if differs and self.mic.offered else None

    @cached_property
    def _ears(self) -> "Ears":
        return self._open_ears(self._core.settings)

    def _open_ears(self, settings: Settings) -> "Ears":
        from mien.runtime.parts.hearing.ears import Ears

        return Ears(settings, self._core.store, self._core.reader.read, self._core.own_texts)
