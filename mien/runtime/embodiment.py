"""The whole of Mien: the core, with its senses, its voice and its console."""

from asyncio import AbstractEventLoop
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from mien.actuators.arm.stop_button import watching_button
from mien.actuators.voice.speaker import open_speaker
from mien.config.settings import Settings
from mien.console.memory_page import answer_memory_page
from mien.console.people_page import PeoplePage
from mien.console.server import Console
from mien.models.behind import load_behind
from mien.models.language.late import LateModel
from mien.runtime.chat_wiring import attach_chat
from mien.runtime.core import Core, RunOptions
from mien.runtime.parts.hearing.hearing import Hearing
from mien.runtime.parts.hearing.typed_lines import TypedLines
from mien.runtime.parts.sensing.sensing import Sensing
from mien.runtime.parts.sensing.sources import SampleSources, open_sources
from mien.runtime.parts.speaking.playback import Playback
from mien.runtime.parts.speaking.voice import Voice
from mien.runtime.parts.thinking.drafting import Drafting
from mien.runtime.parts.upkeep.processors import processor_notices
from mien.runtime.parts.upkeep.shedding import Shedding
from mien.runtime.parts.upkeep.tidying import Tidying
from mien.runtime.parts.upkeep.watchdog import open_watchdog
from mien.runtime.routes import Parts
from mien.signals import AudioBlock, EcgBlock, Frame, MienError, SenseSwitch, WordsErased


class Embodiment:
    def __init__(
        self,
        cleanup: ExitStack,
        settings: Settings,
        options: RunOptions,
        now_s: Callable[[], float],
        loop: AbstractEventLoop | None,
        sources: SampleSources | None = None,
    ) -> None:
        """With a `loop`, each part gets a thread; without, all run inline."""
        # Devices come first, so that a mistyped name is refused before any model is fetched.
        sources = sources or open_sources(cleanup, settings, now_s)
        if loop is None and sources.any_live:
            raise MienError("--fast takes files only: a live device cannot be hurried")
        # Not beside the microphone: a card that one process is probing is missing from the other's list.
        opening = load_behind(partial(open_speaker, settings.voice.device, now_s))
        cleanup.callback(lambda: None if opening.exception() else opening.result().close(now_s()))
        if settings.voice.device != "default":
            opening.result()
        self.core = core = Core(cleanup, settings, options, now_s=now_s, loop=loop)
        self.session = session = core.session
        cleanup.enter_context(watching_button(settings.arm, core.latch))

        voice = None if settings.avatar.mirror else Voice(settings, core.store)
        self._notices = list(processor_notices(settings, voice))
        speaker = opening.result()
        self.playback = playback = Playback(session, voice, speaker, core.open_lane("voice"))
        # On a virtual clock work takes no time, so there is nothing to gain by starting early.
        drafting = Drafting(core, playback) if loop else None
        self.hearing = Hearing(core, sources, speaker, playback, drafting, record_raw=options.record_raw)
        self.sensing = Sensing(core, sources, record_raw=options.record_raw)
        intakes = (self.hearing.mic, self.sensing.camera, self.sensing.ecg)
        self.fitted = [intake for intake in intakes if intake.source]
        typed_lines = TypedLines(core, self.hearing, playback)
        public = attach_chat(core, lambda: self.hearing.idle and typed_lines.idle).public
        self.console = Console(
            settings,
            core.folder,
            seed=options.seed,
            now_s=now_s,
            submit=self.submit,
            report=session.post,
            public_chat=public,
        )
        self.console.arm.offer(core.arm)
        memory_page = partial(answer_memory_page, core.storage, on_erased=lambda: session.post(WordsErased()))
        self.console.add_requests("memory", memory_page)
        self.console.add_requests("people", PeoplePage(core.storage).answer)
        sheds_load = loop and settings.upkeep.shed_load
        session.attach(
            Parts(
                playback=playback,
                intakes=intakes,
                sensing=self.sensing,
                drafting=drafting,
                hearing=self.hearing,
                typed_lines=typed_lines,
                avatar=self.console.stage.animator,
                console=self.console,
                shedding=Shedding(core, self.hearing, self.sensing.camera) if sheds_load else None,
                tidying=Tidying(lambda: self.hearing.idle, core.open_lane("tidying", 1)) if loop else None,
                watchdog=open_watchdog(cleanup),
            )
        )
        if core.thinker and isinstance(core.thinker.model, LateModel):
            core.thinker.model.check()

    @property
    def finished(self) -> bool:
        """Whether there were only files, all have been played, and the last reply has been given."""
        only_files = bool(self.fitted) and not self.core.settings.chat.twitch
        return only_files and all(intake.ended for intake in self.fitted) and self.hearing.idle

    def begin(self) -> None:
        for notice in self._notices:
            self.session.post(notice)
        for intake in self.fitted:
            self.session.post(SenseSwitch(intake.name, on=True))
        if self.core.thinker:
            self.core.thinker.warm()

    def submit(self, signal: object) -> None:
        """Take what comes from the console, the keyboard or ROS."""
        match signal:
            case AudioBlock():
                self.hearing.mic.offer_remote(signal)
            case Frame():
                self.sensing.camera.offer_remote(signal)
            case EcgBlock():
                self.sensing.ecg.offer_remote(signal)
            case _:
                self.session.post(signal)
