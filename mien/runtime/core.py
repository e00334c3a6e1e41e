"""What every way of running Mien shares: the mind, its state folder, its latch and its models of words."""

import tempfile
from asyncio import AbstractEventLoop
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from mien.actuators.arm.arm import open_arm
from mien.config.sections.arm import ArmSettings
from mien.config.settings import Settings
from mien.config.soul.source import persona_name, read_soul
from mien.dialogue.tools import ARM, spec_of
from mien.language.patterns import compile_ahead
from mien.mind.mind import Mind
from mien.models.entailment.answers import open_answer_judge
from mien.models.language.choose import open_language_model
from mien.models.store import ModelStore
from mien.recording.parts import reserve_outputs
from mien.recording.recorder import MAX_BACKLOG, Recorder
from mien.runtime.lanes import InlineLane, ThreadLane
from mien.runtime.parts.latch_sync import LatchSync
from mien.runtime.parts.thinking.thinker import Thinker
from mien.runtime.parts.upkeep.logs import OperatorLog, PromptLog
from mien.runtime.parts.upkeep.persona_watch import PersonaWatch
from mien.runtime.reading import open_reader
from mien.runtime.routes import Parts
from mien.runtime.session import Session
from mien.runtime.skill_wiring import attach_skills
from mien.safety.latch import Latch
from mien.signals import Lane, Opening, Tick
from mien.skills.sight import Sight
from mien.storage.erasures import ErasureWatch
from mien.storage.store import Storage
from mien.storage.worker import StorageWorker


@dataclass(frozen=True, slots=True)
class RunOptions:
    """What belongs to one run, and not in a settings file."""

    state_folder: Path | None = None  # None keeps nothing
    seed: int = 0
    recording: Path | None = None
    record_raw: bool = False
    prompt_log: Path | None = None
    mind: type[Mind] = Mind


def arm_settings(settings: Settings) -> ArmSettings:
    """A bare `ros` means the usual controller in Mien's own namespace."""
    if settings.arm.device != "ros":
        return settings.arm
    return settings.arm.model_copy(update={"device": f"ros:{settings.ros.absolute('arm_controller')}"})


class Core:
    def __init__(
        self,
        cleanup: ExitStack,
        settings: Settings,
        options: RunOptions,
        *,
        now_s: Callable[[], float],
        start_date: Callable[[Storage], datetime] = lambda _: datetime.now().astimezone(),
        loop: AbstractEventLoop | None = None,
    ) -> None:
        """With a `loop`, slow work gets threads; without, it runs inline."""
        self.cleanup = cleanup
        self._loop = loop
        self.settings = settings
        reserve_outputs(cleanup, options.recording, options.prompt_log)
        self.store = ModelStore()
        soul_text, soul_file = read_soul(settings)
        self.name = persona_name(soul_text)

        self.folder = options.state_folder or Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        self.folder.mkdir(parents=True, exist_ok=True)
        self.arm = open_arm(arm_settings(settings), self.folder, seed=options.seed, inline=loop is None)
        if self.arm:
            cleanup.callback(self.arm.close)

        self.reader = open_reader(self.store, name=self.name)
        model = open_language_model(settings, self.store, behind=loop is not None)
        if model:
            cleanup.callback(model.close)
        judge = open_answer_judge(self.store, settings, fetch_now=loop is not None)
        self.storage = storage = Storage(options.state_folder, settings, self.reader.embed, judge)
        cleanup.callback(storage.close)
        for transcript in filter(None, (options.recording, options.prompt_log)):
            storage.note_transcript(transcript)

        self.latch = Latch(self.folder)
        self.opening = opening = Opening(
            seed=options.seed,
            started_at=start_date(storage).isoformat(),
            soul_text=soul_text,
            standing=storage.standing(settings.person),
            trips=self.latch.read(),
            has_arm=self.arm is not None,
            has_language_model=model is not None,
            has_skills=settings.skills.enabled,
            arm_can_go_limp=self.arm is None or self.arm.rig.can_go_limp,
        )
        if loop:
            compile_ahead(settings.language)
        self.session = session = Session(options.mind(settings, opening), now_s)

        self._latch_sync = LatchSync(session, self.latch, opening.trips)
        self.storage_worker = StorageWorker(storage, self.open_lane("storage"))
        self.thinker = (
            Thinker(session, model, self.reader.claim_of, self.open_lane("language")) if model else None
        )
        session.attach(
            Parts(
                arm=self.arm,
                latch_sync=self._latch_sync,
                operator_log=OperatorLog(),
                storage=self.storage_worker,
                erasure_watch=ErasureWatch(self.folder, session.post),
                thinker=self.thinker,
            )
        )
        if self.thinker:
            cleanup.callback(self.thinker.close)
        self.sight = Sight(now_s)
        self.skills = None
        self.own_texts: Callable[[], list[str]] = list  # of the user's documents, skills and tools
        if settings.skills.enabled:
            self.skills, self.own_texts = attach_skills(
                cleanup,
                settings,
                session,
                notebook=storage.notebook,
                reader=self.reader,
                model=model,
                sight=self.sight,
                started_at=datetime.fromisoformat(opening.started_at),
                open_lane=self.open_lane,
            )
            if self.thinker:
                self.thinker.tools = self.skills.tools + ((spec_of(ARM),) if self.arm else ())
        if soul_file:
            watch = PersonaWatch(settings, soul_file, self.reader, self.open_lane("persona"))
            session.attach(Parts(persona_watch=watch))
        if options.prompt_log:
            prompt_log = PromptLog(session, options.prompt_log, settings.upkeep.prompt_log_mb)
            cleanup.callback(prompt_log.close)
            session.attach(Parts(prompt_log=prompt_log))
        if options.recording:
            lane = self.open_lane("recorder", MAX_BACKLOG)
            recorder = Recorder(options.recording, settings, opening, now_s, lane, raw=options.record_raw)
            cleanup.callback(recorder.close)
            session.attach(Parts(recorder=recorder))

    def open_lane(self, name: str, capacity: int = 256) -> Lane:
        if self._loop is None:
            return InlineLane(self.session.run_inline)
        loop = self._loop
        lane = ThreadLane(name, capacity, lambda signal: loop.call_soon_threadsafe(self.session.post, signal))
        self.cleanup.callback(lane.close)
        return lane

    def tick(self, at_s: float) -> None:
        # In this order, so that the first state to show a trip shows the pose in which the arm halted.
        self._latch_sync.poll(at_s)
        if self.arm:
            for signal in self.arm.poll(self.session.now_s()):  # the arm's heartbeat, too
                self.session.post(signal)
            self._latch_sync.poll(at_s)  # the arm may have tripped meanwhile, or this process been frozen
        self.session.post(Tick(at_s))
