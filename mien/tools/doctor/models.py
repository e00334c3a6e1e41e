"""Probes of the models. Each does its real work once, and none is fetched."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from mien.config.settings import Settings
from mien.models.store import ModelSpec, ModelStore
from mien.signals import CALM, HEARING_RATE_HZ, AskModel, ChatMessage, Intent, MienError, SpeechClip
from mien.tools.doctor.findings import Doubt

if TYPE_CHECKING:
    from mien.runtime.parts.speaking.voice import Voice

Result = TypeVar("Result")

SENTENCE = "The samples are in the cold room."


class ModelProbes:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._store = ModelStore()
        self._voice: Voice | None = None
        self._clip: SpeechClip | None = None

    def voice(self) -> str:
        from mien.models.synthesis.voices import voice_specs
        from mien.runtime.parts.speaking.voice import Voice

        name = self._at_hand(voice_specs(self._settings))
        self._voice = voice = Voice(self._settings, self._store)
        self._clip, took = _timed(lambda: voice.render(SENTENCE, CALM))
        return f"{name}: {self._clip.duration_s:.1f} s of speech in {took}"

    def hearing(self) -> str:
        import soxr

        from mien.models.hearing.specs import hearing_specs, open_whisper

        name = self._at_hand(hearing_specs(self._settings))
        whisper = open_whisper(self._settings.model_copy(update={"language": "en"}), self._store)
        sound = np.zeros(HEARING_RATE_HZ, np.float32)
        if self._clip:
            sound = soxr.resample(self._clip.samples, self._clip.rate_hz, HEARING_RATE_HZ)
        transcript, took = _timed(lambda: whisper.transcribe(whisper.encode(sound)))
        return f"{name}: heard “{transcript.text}” in {took}" if self._clip else f"{name}: ran in {took}"

    def processor(self) -> str:
        from mien.models.hearing.processor import choose_processor
        from mien.runtime.parts.upkeep.processors import processor_notices

        wanted = self._settings.hearing.processor
        processor, reason = choose_processor(wanted)
        others = list(processor_notices(self._settings, self._voice))
        places = [
            f"hearing on {processor.upper()}: {reason}",
            *(f"{one.part} {one.detail}" for one in others),
        ]
        if wanted not in ("auto", processor) or not all(one.working for one in others):
            raise Doubt(". ".join(places))
        return ". ".join(places)

    def text(self) -> str:
        from mien.models.text.encoder import ENCODER_SPEC
        from mien.models.text.reader import TextReader

        name = self._at_hand([ENCODER_SPEC])
        reader = TextReader(self._store)
        return f"{name}: a sentence in {_timed(lambda: reader.read(SENTENCE))[1]}"

    def face(self) -> str | None:
        from mien.models.face.estimator import FaceEstimator
        from mien.models.face.specs import FACE_MODEL
        from mien.signals import Frame

        if self._settings.camera.device == "none":
            return None
        if not self._store.find(FACE_MODEL):
            raise Doubt(f"{FACE_MODEL} is not here yet; without it, faces are read by OpenCV's cascades")
        estimator = FaceEstimator(self._settings.camera, self._store)
        frame = Frame(0.0, np.full((480, 640, 3), 128, np.uint8))
        return f"{FACE_MODEL}: a frame in {_timed(lambda: estimator.feed(frame, person_speaking=False))[1]}"

    def language_model(self) -> str | None:
        from mien.models.language.choose import language_specs, open_language_model

        name = self._at_hand(language_specs(self._settings)) or self._settings.llm.source
        if (model := open_language_model(self._settings, self._store)) is None:
            return None
        ask = AskModel(1, (ChatMessage("user", "Say hello."),), CALM, seed=0)
        with closing(model), closing(model.stream(ask)) as pieces:
            if "://" in self._settings.llm.source:
                list(model.warm(()))  # Ollama may first have to load its model
            return f"{name}: its first word in {_timed(lambda: next(filter(None, pieces), None))[1]}"

    def tool_calls(self) -> str | None:
        """The call is not run. A server that is down is the fault of the check before."""
        from mien.dialogue.tools import specs_of
        from mien.models.language.server import ServerModel

        if "://" not in self._settings.llm.source or not self._settings.llm.tools:
            return None
        order = ChatMessage("user", "Call the tool to set a timer for 5 minutes.")
        ask = AskModel(1, (order,), CALM, seed=0, tools=specs_of({Intent.ALERT_SET}))
        with closing(ServerModel(self._settings.llm)) as model:
            try:
                calls, took = _timed(lambda: model.calls_for(ask))
            except MienError as error:
                raise Doubt(f"not known: {error}") from None
            if any(call.name == "alert_set" for call in calls):
                return f"the server calls tools: it asked for a timer in {took}"
            cause = "called no tool when asked to" if model.takes_tools else "refuses tools"
        raise Doubt(f"the server {cause}. It can still converse, and Mien serves what it is sure of")

    def _at_hand(self, specs: Sequence[ModelSpec]) -> str:
        if missing := [spec.name for spec in specs if not self._store.find(spec.name)]:
            raise Doubt(f"{' and '.join(missing)} will be fetched at the first start")
        return ", ".join(spec.name for spec in specs)


def _timed(work: Callable[[], Result]) -> tuple[Result, str]:
    began_s = time.perf_counter()
    result = work()
    return result, f"{(time.perf_counter() - began_s) * 1000:.0f} ms"
