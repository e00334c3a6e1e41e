"""The turn taker: signals in, actions out. Pauses are timed by the microphone's own clock."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from mien.config.profiles import ProfileName
from mien.config.settings import Settings
from mien.dialogue.turn_taking.actions import Action, Draft, DropDraft, PauseVoice, ResumeVoice
from mien.dialogue.turn_taking.own_voice import OwnVoice
from mien.dialogue.turn_taking.stop_check import StopCheck
from mien.dialogue.turn_taking.utterance import LEAD_IN_S, Utterance
from mien.dialogue.turn_taking.wording import calls_by_name, is_backchannel, is_hesitation, readiness
from mien.language.lines import Line
from mien.language.words import language_code
from mien.signals import (
    HEARING_RATE_HZ,
    UNREAD,
    Act,
    FaceReading,
    Heard,
    PushToTalk,
    Sound,
    SpeechEnded,
    StopSpotted,
    Thinking,
    Transcribe,
    Transcription,
    VoiceCut,
    Voicing,
)

TRANSCRIBE_AFTER_S = 0.03  # of silence
# Where nobody waits, only a long pause ends a phrase, or a short one once the phrase is long.
UNHURRIED_LENGTHS_S, UNHURRIED_PAUSES_S = (8.0, 13.0), (1.2, 0.2)
# The "p" of a lone "stop" comes after a silence of its own, and without it Whisper hears "star".
LONE_WORD_S, LONE_WORD_AFTER_S = 0.6, 0.15
GIVE_WAY_AFTER_S = 0.06  # of speech
RESUME_AFTER_S = 0.45  # of silence, after a cough or a "mm-hm"
STOP_AFTER_S = 0.12  # of silence, so that "stop the timer" is heard out
# About as long as each profile needs to have its answer ready, so the wait costs next to nothing.
SHORTEST_PAUSES_S = {ProfileName.SMALL: 0.22, ProfileName.STANDARD: 0.28, ProfileName.LARGE: 0.5}
# The pause that ends a turn, from the shortest (0) to the longest (1), by the chance that it is complete.
COMPLETENESS = (0.05, 0.15, 0.25, 0.45, 0.7)
PATIENCE = (1.0, 0.55, 0.3, 0.2, 0.0)
MAX_TURN_S = 120.0
# Speech that does not pause is searched for a stop this often, this far back.
SEARCH_EVERY_S, SEARCH_BACK_S = 0.9, 2.0
FOLLOWED_S = 6.0  # a phrase up to this long is searched whole, which leaves little to do when it ends
PRESS_LAG_S, RELEASE_LAG_S = 0.5, 0.25  # the key goes down after speech begins, and up before it ends
LOOKING_SHARE = 0.4
DEAF_TICKS = 15
STOP = Line("Stop.", "停。")
STOP_READING = replace(UNREAD, act=Act.STOP)


class TurnTaker:
    def __init__(self, settings: Settings, name: str, *, urgent: bool = True) -> None:
        """Where nobody waits for an answer, `urgent=False` gives Whisper longer phrases, and fewer."""
        self._urgent = urgent
        self._shortest_pause_s = settings.hearing.shortest_pause_s or SHORTEST_PAUSES_S[settings.profile]
        self._settings = settings.hearing
        self._names = (name, *settings.hearing.names)
        self._stop_word = STOP(language_code(settings.language) == "zh")
        self._own = OwnVoice()
        self._stop_check = StopCheck(self._own)
        self._cut_short: Transcribe | None = None  # what was being said when a stop came
        self._recent: deque[Sound] = deque()
        self._looks: deque[FaceReading] = deque(maxlen=1000)
        self._utterance: Utterance | None = None
        self._drafted = self._paused = self._thinking = self._searching = False
        self._unsearched_s = 0.0
        self._deaf_ticks = 0
        self._taken_s = -math.inf  # sounds before this belong to an earlier turn
        self._released_s = -math.inf  # infinite while the push-to-talk key is down

    @property
    def idle(self) -> bool:
        return self._utterance is None and self._stop_check.idle and not (self._searching or self._cut_short)

    def hear(self, sound: Sound) -> list[Action]:
        self._deaf_ticks = 0
        return self._hear(sound)

    def accept(self, transcription: Transcription) -> list[Action]:
        if transcription.job is self._cut_short:
            self._cut_short = None
            urgent = transcription.reading and transcription.reading.emergency
            return (
                [
                    Heard(
                        self._now_s, transcription.turn_text, transcription.reading, match=transcription.match
                    )
                ]
                if transcription.reading and urgent
                else []
            )
        if transcription.job.spotted:
            return self._accept_check(transcription)
        if transcription.job.only_stop:
            self._searching = False
            if self._utterance:
                self._utterance.note_words(transcription)
            fresh = transcription.job.sounds[0].at_s >= self._taken_s
            return self._stop(transcription.stop, transcribed=False) if transcription.stop and fresh else []
        if self._utterance is None or transcription.job is not self._utterance.asked:
            return []
        self._utterance.accept(transcription)
        return self._advance()

    def check_stop(self, spotted: StopSpotted) -> list[Action]:
        if self._stop_check.is_lone_stop(spotted):
            return self._stop(Heard(spotted.at_s, self._stop_word, STOP_READING), transcribed=False)
        return [*self._stop_check.doubt(spotted)]

    def push_to_talk(self, key: PushToTalk) -> list[Action]:
        return self._press() if key.pressed else self._release()

    def tick(self) -> list[Action]:
        """A microphone that is lost in mid-turn counts as silent, so the turn still ends."""
        self._deaf_ticks += 1
        if (self._utterance is None and self._stop_check.idle) or self._deaf_ticks < DEAF_TICKS:
            return []
        return self._hear(Sound(self._now_s, np.zeros(HEARING_RATE_HZ // 10, np.float32), speech=False))

    def note_voicing(self, voicing: Voicing) -> None:
        self._own.schedule(voicing)

    def note_cut(self, cut: VoiceCut) -> None:
        self._own.cut(cut.at_s)

    def note_speech_end(self, _: SpeechEnded) -> None:
        self._paused = False

    def note_thinking(self, thinking: Thinking) -> None:
        self._thinking = thinking.active

    def note_face(self, face: FaceReading) -> None:
        self._looks.append(face)

    @property
    def _now_s(self) -> float:
        return self._recent[-1].end_s if self._recent else 0.0

    def _hear(self, sound: Sound) -> list[Action]:
        if self._utterance:
            # Once the key is up, the room's talk must not prolong the turn.
            cut_off = self._utterance.start_s < self._released_s < sound.at_s - RELEASE_LAG_S
            self._utterance.add(replace(sound, speech=False) if cut_off else sound)
        elif sound.speech and not sound.masked:
            since_s = max(sound.at_s - LEAD_IN_S, self._taken_s)
            self._utterance = Utterance((s for s in self._recent if s.at_s >= since_s), sound)
        self._recent.append(sound)
        while sound.at_s - self._recent[0].at_s > SEARCH_BACK_S:
            self._recent.popleft()
        self._unsearched_s += (sound.end_s - sound.at_s) * sound.speech
        actions: list[Action] = [*self._stop_check.hear(sound), *self._advance()]
        return actions + (self._search_for_stop() if self._urgent else [])

    def _press(self) -> list[Action]:
        utterance = self._utterance
        unkeyed = utterance and self._settings.answer == "push-to-talk" and not self._by_key(utterance)
        if utterance and unkeyed and self._now_s - utterance.start_s > PRESS_LAG_S:
            self._utterance, self._taken_s = None, self._now_s  # others were talking
        self._released_s = math.inf
        return self._give_way()

    def _release(self) -> list[Action]:
        if self._released_s != math.inf:
            return []
        self._released_s = self._now_s
        return self._advance() if self._utterance else self._resume()

    def _accept_check(self, transcription: Transcription) -> list[Action]:
        if not self._stop_check.answers(transcription):
            return []
        if transcription.stop:
            return self._stop(transcription.stop, transcribed=False)
        return [*self._stop_check.dismiss(), *self._advance()]

    def _advance(self) -> list[Action]:
        utterance = self._utterance
        if utterance is None:
            return []
        latest = utterance.latest
        if latest and latest.stop and utterance.pause_after_s(latest) >= STOP_AFTER_S:
            return self._stop(latest.stop, transcribed=True)
        if transcription := utterance.whole:
            return self._during_pause(utterance, transcription)
        actions = self._drop_draft()
        may_interrupt = self._settings.answer != "push-to-talk" and utterance.silence_s == 0
        if may_interrupt and utterance.voiced_s >= GIVE_WAY_AFTER_S:
            actions += self._give_way()
        after_s = self._transcribe_after_s(utterance)
        own_words = self._own.echoed_words(utterance.start_s, self._now_s)
        if job := utterance.ask(after_s, own_words, self._names[0], self._needs_name(utterance)):
            self._unsearched_s = 0.0
            actions.append(job)
        if self._now_s - utterance.start_s > MAX_TURN_S:
            actions += self._end_overlong(utterance)
        return actions

    def _transcribe_after_s(self, utterance: Utterance) -> float:
        if not self._urgent:
            return float(np.interp(utterance.unsettled_s, UNHURRIED_LENGTHS_S, UNHURRIED_PAUSES_S))
        return LONE_WORD_AFTER_S if utterance.voiced_s < LONE_WORD_S else TRANSCRIBE_AFTER_S

    def _during_pause(self, utterance: Utterance, transcription: Transcription) -> list[Action]:
        heard = self._as_turn(utterance, transcription)
        # Until a spotted word is settled, the transcript may be a misheard stop.
        if self._stop_check.idle and utterance.silence_s >= self._pause_needed_s(utterance, transcription):
            return self._end(utterance, heard)
        if heard is None or self._drafted:
            return []
        self._drafted = True
        return [Draft(heard)]

    def _pause_needed_s(self, utterance: Utterance, transcription: Transcription) -> float:
        shortest_s, longest_s = self._shortest_pause_s, self._settings.longest_pause_s
        if self._by_key(utterance):
            key_is_down = self._released_s == math.inf and self._now_s - utterance.start_s < MAX_TURN_S
            return math.inf if key_is_down else 0.0
        if not self._urgent:
            return UNHURRIED_PAUSES_S[0]
        if not self._says_something(utterance, transcription):
            return RESUME_AFTER_S
        odds = readiness(transcription.reading) * transcription.completeness
        chance = odds / (odds + 1 - transcription.completeness)
        patience = float(np.interp(chance, COMPLETENESS, PATIENCE))
        return shortest_s + patience * max(0.0, longest_s - shortest_s)

    def _as_turn(self, utterance: Utterance, transcription: Transcription) -> Heard | None:
        if not (
            transcription.reading
            and self._says_something(utterance, transcription)
            and self._for_mien(utterance, transcription)
        ):
            return None
        overlapped = self._own.overlaps(utterance.start_s, utterance.speech_end_s)
        text, reading = transcription.turn_text, transcription.reading
        return Heard(self._now_s, text, reading, utterance.voice, overlapped, transcription.match)

    def _says_something(self, utterance: Utterance, transcription: Transcription) -> bool:
        text = transcription.turn_text
        over_reply = self._paused and not self._by_key(utterance)
        if over_reply and is_backchannel(text):
            return self._own.has_just_asked(utterance.start_s)
        return bool(text) and not is_hesitation(text)

    def _for_mien(self, utterance: Utterance, transcription: Transcription) -> bool:
        if self._settings.answer == "always" or self._by_key(utterance):
            return True
        if self._settings.answer == "push-to-talk":
            return False
        if transcription.reading and transcription.reading.emergency:
            return True
        return not self._needs_name(utterance) or calls_by_name(transcription.turn_text, self._names)

    def _needs_name(self, utterance: Utterance) -> bool:
        if self._settings.answer != "addressed" or self._by_key(utterance):
            return False
        in_exchange = self._paused or utterance.start_s <= self._own.end_s + self._settings.follow_up_s
        looks = [look.looking for look in self._looks if look.at_s >= utterance.start_s - LEAD_IN_S]
        looked = bool(looks) and sum(looks) >= LOOKING_SHARE * len(looks)
        called = utterance.settled and calls_by_name(utterance.settled.turn_text, self._names)
        return not (in_exchange or looked or called)

    def _by_key(self, utterance: Utterance) -> bool:
        return utterance.start_s < self._released_s

    def _end(self, utterance: Utterance, heard: Heard | None) -> list[Action]:
        self._utterance, self._taken_s = None, utterance.speech_end_s
        if heard:
            self._drafted = self._paused = False
            return [heard]
        voice = utterance.voice
        return self._drop_draft() + self._resume() + ([voice] if voice else [])

    def _end_overlong(self, utterance: Utterance) -> list[Action]:
        """Talk that never ends, such as a radio's, is handed on in parts."""
        settled = utterance.settled
        if settled is None:
            return []
        actions = self._end(utterance, self._as_turn(utterance, settled))
        self._utterance = utterance.rest()
        return actions

    def _stop(self, stop: Heard, *, transcribed: bool) -> list[Action]:
        """The turn under way is dropped, unless its transcript then shows an emergency."""
        utterance, now_s = self._utterance, self._now_s
        self._utterance, self._paused, self._taken_s = None, False, now_s
        heard = replace(stop, at_s=now_s, over_own_voice=self._own.overlaps(stop.at_s, now_s))
        actions: list[Action] = [*self._drop_draft(), heard, *self._stop_check.stopped(now_s)]
        if utterance and utterance.voiced_s > LONE_WORD_S and not (transcribed or stop.reading.emergency):
            own_words = self._own.echoed_words(utterance.start_s, now_s)
            self._cut_short = utterance.so_far(own_words, self._names[0])
            actions.append(self._cut_short)
        return actions

    def _search_for_stop(self) -> list[Action]:
        """Covers "stop stop stop" with no pause, and a stop over Mien's voice in half duplex."""
        busy = self._searching or (self._utterance and (self._utterance.asked or self._utterance.silence_s))
        unmasked = len(self._recent) > 1 and self._recent[-2].masked and not self._recent[-1].masked
        if busy or not self._unsearched_s or (self._unsearched_s < SEARCH_EVERY_S and not unmasked):
            return []
        sounds = tuple(sound for sound in self._recent if sound.at_s >= self._taken_s)
        self._searching, self._unsearched_s = bool(sounds), 0.0
        if not sounds:
            return []
        utterance = self._utterance
        if utterance and not unmasked and utterance.unsettled_s <= FOLLOWED_S:
            own_words = self._own.echoed_words(utterance.start_s, self._now_s)
            return [replace(utterance.so_far(own_words, self._names[0]), only_stop=True)]
        own_words = self._own.echoed_words(self._now_s - SEARCH_BACK_S, self._now_s)
        return [Transcribe(sounds, own_words=own_words, only_stop=True)]

    def _give_way(self) -> list[Action]:
        if self._paused or not (self._thinking or self._own.end_s > self._now_s):
            return []
        self._paused = True
        return [PauseVoice()]

    def _resume(self) -> list[Action]:
        was_paused, self._paused = self._paused, False
        return [ResumeVoice()] if was_paused else []

    def _drop_draft(self) -> list[Action]:
        had_draft, self._drafted = self._drafted, False
        return [DropDraft()] if had_draft else []
