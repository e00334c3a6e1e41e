"""The one table of which part takes which signal, and in what order.

A signal goes down the table from top to bottom, so the arm halts before anything slower runs. An input of
the mind's goes down it twice: inside a `Step`, and then bare, followed by its effects. Only what a part's
own lane sends back to it is left out, since no other part can see that.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, get_args

from mien import signals as s
from mien.recording.format import SURROUNDINGS
from mien.runtime.router import Router
from mien.viewers.errands import ErrandDone

if TYPE_CHECKING:  # a run loads only the parts that it has
    from mien.actuators.arm.base import Arm
    from mien.avatar_bridge.animator import FaceAnimator
    from mien.console.server import Console
    from mien.integrations.mcp_server import BodyTools
    from mien.integrations.ros.bridge import RosBridge
    from mien.recording.recorder import Recorder
    from mien.runtime.parts.hearing.hearing import Hearing
    from mien.runtime.parts.hearing.typed_lines import TypedLines
    from mien.runtime.parts.latch_sync import LatchSync
    from mien.runtime.parts.sensing.intake import Intake
    from mien.runtime.parts.sensing.sensing import Sensing
    from mien.runtime.parts.speaking.playback import Playback
    from mien.runtime.parts.speaking.written_replies import WrittenReplies
    from mien.runtime.parts.thinking.drafting import Drafting
    from mien.runtime.parts.thinking.thinker import Thinker
    from mien.runtime.parts.upkeep.logs import OperatorLog, PromptLog
    from mien.runtime.parts.upkeep.persona_watch import PersonaWatch
    from mien.runtime.parts.upkeep.shedding import Shedding
    from mien.runtime.parts.upkeep.tidying import Tidying
    from mien.runtime.parts.upkeep.watchdog import Watchdog
    from mien.skills.alerts.alarm_clock import AlarmClock
    from mien.skills.runner import SkillRunner
    from mien.storage.erasures import ErasureWatch
    from mien.storage.worker import StorageWorker
    from mien.viewers.desk import Desk

STORAGE_REQUESTS: tuple[type[s.StorageRequest], ...] = get_args(s.StorageRequest)
SHOWN: tuple[type[s.Shown], ...] = get_args(s.Shown)


@dataclass(frozen=True, kw_only=True)
class Parts:
    """Any of them can be missing."""

    arm: Arm | None = None
    latch_sync: LatchSync | None = None
    operator_log: OperatorLog | None = None
    storage: StorageWorker | None = None
    thinker: Thinker | None = None
    alarm_clock: AlarmClock | None = None
    skills: SkillRunner | None = None
    persona_watch: PersonaWatch | None = None
    erasure_watch: ErasureWatch | None = None
    prompt_log: PromptLog | None = None
    recorder: Recorder | None = None
    written_replies: WrittenReplies | None = None
    playback: Playback | None = None
    intakes: tuple[Intake, ...] = ()
    sensing: Sensing | None = None
    drafting: Drafting | None = None
    hearing: Hearing | None = None
    typed_lines: TypedLines | None = None
    desk: Desk | None = None
    avatar: FaceAnimator | None = None
    console: Console | None = None
    shedding: Shedding | None = None
    tidying: Tidying | None = None
    watchdog: Watchdog | None = None
    agent: BodyTools | None = None
    ros: RosBridge | None = None


def route(parts: Parts) -> Router:  # noqa: C901
    router = Router()
    on = router.on

    if arm := parts.arm:
        on(s.Trip, arm.take)
        on(s.Reset, arm.take)
        on(s.ArmPause, arm.take)
        on(s.ArmCommand, arm.take)
        on(s.Gesture, arm.take)
        on(s.FaceReading, arm.take)
        on(s.VoiceActivity, arm.take)
        on(s.VoiceCut, arm.take)
        on(s.State, arm.express)
        on(s.Voicing, arm.beat_time)
        on(s.Event, arm.react)
    if latch_sync := parts.latch_sync:
        on(s.Trip, latch_sync.write_trip)
        on(s.Reset, latch_sync.write_reset)
    if operator_log := parts.operator_log:
        on(s.Trip, operator_log.log_trip)
        on(s.Reset, operator_log.log_reset)
        on(s.Notice, operator_log.log_notice)
        on(s.PartStatus, operator_log.log_status)

    # What the mind asks for.
    if storage := parts.storage:
        for request in STORAGE_REQUESTS:
            on(request, storage.submit)
    if thinker := parts.thinker:
        on(s.AskModel, thinker.answer)
        on(s.ReplyComplete, thinker.cancel_turn)
        on(s.Hush, thinker.cancel_turn)
        on(s.SpeechEnded, thinker.cancel_turn)
        on(s.Turn, thinker.warm)
    if alarm_clock := parts.alarm_clock:
        on(s.Tick, alarm_clock.tick)
        on(s.VoiceActivity, alarm_clock.note_speech)
        on(s.Step, alarm_clock.note_announcement)
        on(s.Hush, alarm_clock.hush)
        on(s.SpeechEnded, alarm_clock.repeat_if_unheard)
    if skills := parts.skills:
        on(s.Step, skills.watch_for_stop)
        on(s.ChooseSkill, skills.choose)
        on(s.RunSkill, skills.run)
        on(s.RunTool, skills.run_tool)
        on(s.Forgotten, skills.forget)
        on(s.Turn, skills.tidy)

    # Files.
    if persona_watch := parts.persona_watch:
        on(s.Tick, persona_watch.look)
    if erasure_watch := parts.erasure_watch:
        on(s.Tick, erasure_watch.look)
    if prompt_log := parts.prompt_log:
        on(s.Tick, prompt_log.create)
        on(s.AskModel, prompt_log.write)
    if recorder := parts.recorder:
        on(s.Step, recorder.record)
        for surrounding in SURROUNDINGS:
            on(surrounding, recorder.record)
        on(s.Voicing, recorder.record_lips)
        on(s.AudioBlock, recorder.record_raw)
        on(s.Frame, recorder.record_raw)
        on(s.EcgBlock, recorder.record_raw)

    # Speaking.
    if written_replies := parts.written_replies:
        on(s.Say, written_replies.add)
        on(s.ReplyComplete, written_replies.end)
        on(s.Hush, written_replies.end)
    if playback := parts.playback:
        on(s.AskModel, playback.expect)
        on(s.Say, playback.say)
        on(s.ReplyComplete, playback.complete)
        on(s.Hush, playback.hush)
        on(s.Tick, playback.tick)

    # Sensing and hearing.
    for intake in parts.intakes:
        on(s.SenseSwitch, intake.switch)
        on(s.FileEnded, intake.note_end)
    if sensing := parts.sensing:
        on(s.SenseSwitch, sensing.switch)
        on(s.VoiceActivity, sensing.note_speech)
    if drafting := parts.drafting:
        on(s.DraftResult, drafting.go_on)
        on(s.Heard, drafting.hand_over)
        on(s.Turn, drafting.drop_unclaimed)
    if hearing := parts.hearing:
        on(s.Sound, hearing.hear)
        on(s.StopSpotted, hearing.check_stop)
        on(s.Transcription, hearing.accept)
        on(s.PushToTalk, hearing.push_to_talk)
        on(s.Tick, hearing.tick)
        on(s.Heard, hearing.owe_answer)
        on(s.Turn, hearing.note_answer)
        on(s.Turn, hearing.voices.note_speaker)
        on(s.Answered, hearing.note_answer)
        on(s.Voicing, hearing.time_first_sound)
        on(s.Voicing, hearing.turn_taker.note_voicing)
        on(s.VoiceCut, hearing.turn_taker.note_cut)
        on(s.SpeechEnded, hearing.turn_taker.note_speech_end)
        on(s.Thinking, hearing.turn_taker.note_thinking)
        on(s.FaceReading, hearing.turn_taker.note_face)
    if typed_lines := parts.typed_lines:
        on(s.Typed, typed_lines.read)
        on(s.ChatLine, typed_lines.queue_chat)
        on(s.Step, typed_lines.watch_for_stop)
        on(s.Tick, typed_lines.admit_next)
    if desk := parts.desk:
        on(s.ViewerLine, desk.take_line)
        on(s.SupportGiven, desk.take_support)
        on(s.Moderation, desk.moderate)
        on(s.Trip, desk.pause)
        on(s.State, desk.note_state)
        on(s.Tick, desk.tick)
        on(s.VetReply, desk.vet)
        on(s.ViewerTurn, desk.note_reply)
        on(ErrandDone, lambda done: done.then())
        on(s.Typed, desk.floor.give_way)
        on(s.ChatLine, desk.floor.give_way)
        on(s.Turn, desk.floor.note_turn)

    # Showing.
    if (avatar := parts.avatar) and avatar.is_mirror:
        on(s.State, avatar.mirror)
    elif avatar:
        on(s.State, avatar.feel)
        on(s.Say, avatar.note_tone)
        on(s.Voicing, avatar.speak)
        on(s.Unvoiced, avatar.caption)
        on(s.VoiceCut, avatar.fall_silent)
        on(s.VoiceActivity, avatar.listen)
        on(s.Thinking, avatar.think)
        on(s.FaceReading, avatar.look_at)
        on(s.Event, avatar.react)
        on(s.Gesture, avatar.gesture)
    if console := parts.console:
        for shown in SHOWN:
            on(shown, console.operator.show)
        on(s.Reset, console.operator.forget_stop)
        on(s.ChatBacklog, console.chat.note_backlog)
        on(s.LineFate, console.chat.note_fate)
        on(s.ChatQueue, console.show_queue)
        on(s.Voicing, console.media.play)
        on(s.VoiceCut, console.media.cut)

    # Upkeep, and other programs.
    if shedding := parts.shedding:
        on(s.Tick, shedding.note_lag)
        on(s.FaceReading, shedding.note_lag)
    if tidying := parts.tidying:
        on(s.Tick, tidying.tick)
    if watchdog := parts.watchdog:
        on(s.Tick, watchdog.report)
    if agent := parts.agent:
        on(s.Step, agent.note_announcement)
        on(s.SpeechEnded, agent.end_speech)
        on(s.Turn, agent.note_turn)
        on(s.ArmOutcome, agent.end_arm_request)
    if ros := parts.ros:
        on(s.State, ros.outbound.publish_state)
        on(s.Heard, ros.outbound.publish_transcript)
        on(s.Turn, ros.outbound.publish_reply)
        on(s.PartStatus, ros.outbound.note_status)
        on(s.Tick, ros.watch_link)
    return router
