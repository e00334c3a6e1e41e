"""Pipecat's standard voice pipeline, with files for its microphone and speaker.

Runs in Pipecat's own environment. Turn detection is Pipecat's default: Silero and Smart Turn.
With --pauses it is tuned for speed: those two timeouts, and Whisper's quickest decoding.
Prints each transcript as a line of JSON.
"""

import argparse
import asyncio
import json
import time
from functools import partial
from pathlib import Path

import numpy as np
import soundfile
from pipecat.audio.turn.smart_turn.base_smart_turn import SmartTurnParams
from pipecat.audio.turn.smart_turn.local_smart_turn_v3 import LocalSmartTurnAnalyzerV3
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.audio.vad.vad_analyzer import VADParams
from pipecat.frames.frames import InputAudioRawFrame, TranscriptionFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.transports.base_input import BaseInputTransport
from pipecat.transports.base_output import BaseOutputTransport
from pipecat.transports.base_transport import TransportParams
from pipecat.turns.user_stop import TurnAnalyzerUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies
from pipecat.workers.runner import WorkerRunner

IN_RATE_HZ, OUT_RATE_HZ = 16_000, 22_050
BLOCK_SAMPLES = 320  # as in Pipecat's own local transport
PARAMS = TransportParams(audio_in_enabled=True, audio_out_enabled=True)


class FileMicrophone(BaseInputTransport):
    def __init__(self) -> None:
        super().__init__(PARAMS)
        self.ready = asyncio.Event()
        self.began_s = 0.0

    async def start(self, frame) -> None:
        await super().start(frame)
        await self.set_transport_ready(frame)
        self.ready.set()

    async def play(self, samples: np.ndarray) -> None:
        await self.ready.wait()
        self.began_s = time.perf_counter()
        for end in range(BLOCK_SAMPLES, len(samples), BLOCK_SAMPLES):
            await asyncio.sleep(self.began_s + end / IN_RATE_HZ - time.perf_counter())
            block = samples[end - BLOCK_SAMPLES : end].tobytes()
            await self.push_audio_frame(InputAudioRawFrame(block, IN_RATE_HZ, 1))


class FileSpeaker(BaseOutputTransport):
    """Each sample sounds the moment it is handed over, or straight after the one before."""

    def __init__(self, microphone: FileMicrophone, duration_s: float) -> None:
        super().__init__(PARAMS)
        self.played = np.zeros(round((duration_s + 30) * OUT_RATE_HZ), np.int16)
        self._microphone = microphone
        self._position = 0

    async def start(self, frame) -> None:
        await super().start(frame)
        await self.set_transport_ready(frame)

    async def write_audio_frame(self, frame) -> bool:
        now = round((time.perf_counter() - self._microphone.began_s) * OUT_RATE_HZ)
        samples, start = np.frombuffer(frame.audio, np.int16), max(now, self._position)
        self._position = start + len(samples)
        self.played[start : self._position] = samples
        await asyncio.sleep((start - now) / OUT_RATE_HZ)
        return True


class TranscriptPrinter(FrameProcessor):
    def __init__(self, microphone: FileMicrophone) -> None:
        super().__init__()
        self._microphone = microphone

    async def process_frame(self, frame, direction) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, TranscriptionFrame):
            print(
                json.dumps({"t": time.perf_counter() - self._microphone.began_s, "heard": frame.text}),
                flush=True,
            )
        await self.push_frame(frame, direction)


class GreedyWhisper(WhisperSTTService):
    """The service has no setting for its decoding."""

    async def run_stt(self, audio: bytes):
        if not isinstance(self._model.transcribe, partial):
            quickest = {"beam_size": 1, "temperature": 0, "without_timestamps": True}
            self._model.transcribe = partial(self._model.transcribe, **quickest)
        async for frame in super().run_stt(audio):
            yield frame


def turn_taking(pauses_s: list[float] | None) -> LLMUserAggregatorParams:
    if pauses_s is None:
        return LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    shortest_s, longest_s = pauses_s
    smart_turn = LocalSmartTurnAnalyzerV3(params=SmartTurnParams(stop_secs=longest_s - shortest_s))
    return LLMUserAggregatorParams(
        vad_analyzer=SileroVADAnalyzer(params=VADParams(stop_secs=shortest_s)),
        user_turn_strategies=UserTurnStrategies(
            stop=[TurnAnalyzerUserTurnStopStrategy(turn_analyzer=smart_turn)]
        ),
    )


async def converse(arguments: argparse.Namespace) -> None:
    samples, _ = soundfile.read(arguments.mic, dtype="int16")
    microphone = FileMicrophone()
    speaker = FileSpeaker(microphone, len(samples) / IN_RATE_HZ)
    whisper = WhisperSTTService.Settings(model=arguments.whisper)
    voice = PiperTTSService.Settings(voice=arguments.voice.stem)
    user, assistant = LLMContextAggregatorPair(LLMContext(), user_params=turn_taking(arguments.pauses))
    recogniser = GreedyWhisper if arguments.pauses else WhisperSTTService
    stages = [
        microphone,
        recogniser(device="cpu", compute_type="int8", settings=whisper),
        TranscriptPrinter(microphone),
        user,
        OpenAILLMService(
            api_key="none", base_url=arguments.llm, settings=OpenAILLMService.Settings(model="mock")
        ),
        PiperTTSService(download_dir=arguments.voice.parent, settings=voice),
        speaker,
        assistant,
    ]
    rates = PipelineParams(audio_in_sample_rate=IN_RATE_HZ, audio_out_sample_rate=OUT_RATE_HZ)
    worker = PipelineWorker(Pipeline(stages), params=rates)
    runner = WorkerRunner()
    await runner.add_workers(worker)
    running = asyncio.create_task(runner.run())
    await microphone.play(samples)
    soundfile.write(arguments.speaker, speaker.played, OUT_RATE_HZ)
    await worker.cancel()
    await running


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag in ("--mic", "--speaker", "--voice"):
        parser.add_argument(flag, type=Path, required=True)
    for flag in ("--whisper", "--llm"):
        parser.add_argument(flag, required=True)
    parser.add_argument("--pauses", type=float, nargs=2, metavar=("SHORTEST", "LONGEST"))
    asyncio.run(converse(parser.parse_args()))
