"""Dictated notes, each with its time."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import groupby

from mien.language.corrections import corrected
from mien.language.inert import inert
from mien.language.lines import Line, joined
from mien.language.terms import terms_of
from mien.language.times.saying import say_moment
from mien.signals import DEFAULT_PERSON, Intent, Link, Meaning, Request
from mien.skills.notebook import Note, Notebook, Pages
from mien.skills.skill import NAME_FIRST, Outcome, Plan, Setting, on_yes

MAX_NOTES = 10_000
READ_AT_ONCE = 5
READ_OF_A_DAY = 12

NOTED = Line("Noted at {time}: {text}.", "已记下，{time}：{text}。")
CORRECTED = Line("The note now says: {text}.", "笔记已改为：{text}。")
GO_AHEAD = Line("Go ahead. What's the note?", "请说，要记什么？")
SAY_IT_WHOLE = Line(
    "I can't tell which part to change. What should the whole note say?",
    "我不确定要改哪里。整条笔记应该怎么写？",
)
REPLACE_IT_WHOLE = Line(
    "The note still says: {old}. Shall I replace all of that with just: {text}?",
    "笔记现在还是：{old}。要把整条都换成“{text}”吗？",
)
ONE_NOTE = Line("At {time}: {text}.", "{time}：{text}。")
THE_LATEST = Line("There are {count}. These are the latest.", "一共有{count}条，下面是最近的。")
NO_NOTES = Line("You have no notes.", "还没有笔记。")
NONE_ABOUT = Line("You have no note about {topic}.", "没有关于{topic}的笔记。")
NOTHING_TODAY = Line("I have no note or timer of yours from today.", "今天没有你的笔记或计时记录。")
FULL = Line("The notebook is full. Export your notes, then delete them.", "笔记已满，请先导出再删除。")
DELETE_ALL = Line("Delete all your notes? There are {count}.", "要删除全部{count}条笔记吗？")
DELETE_THESE = Line("{notes} Shall I delete that?", "{notes}要删除吗？")
DELETED = Line("Deleted the note: {text}.", "已删除笔记：{text}。")
DELETED_MANY = Line("Deleted {count} notes.", "已删除{count}条笔记。")
RESTORED = Line("Undone: your notes are as they were.", "已撤销，笔记恢复原样。")
TAKEN_BACK = Line("I've deleted that note.", "已删除这条笔记。")
HOW_TO_EXPORT = Line(
    "Run mien notes in a terminal to get them as Markdown.", "在终端运行 mien notes 即可导出。"
)


@dataclass(frozen=True)
class Notes:
    notebook: Notebook
    name = "notes"
    description = "Take a dictated note with its time, read notes back, and delete them."
    intents = (Intent.NOTE_TAKE, Intent.NOTE_QUERY, Intent.NOTE_DELETE)
    slow = False

    def plan(self, request: Request, setting: Setting) -> Plan:
        subject, operation = request.arguments.subject, request.operation
        if request.intent is Intent.NOTE_TAKE:
            return (
                partial(self._write, subject, setting)
                if subject
                else partial(self._ask_for_note, GO_AHEAD, None, setting)
            )
        if setting.unsure_since_unix_s is not None:
            return partial(setting.refused, NAME_FIRST)
        if request.intent is Intent.NOTE_DELETE:
            return partial(self._choose_to_delete, operation, subject, setting)
        if operation == "export":
            return partial(setting.refused, HOW_TO_EXPORT)
        if operation == "day":
            return partial(self._read_day, setting)
        return partial(self._read, 1 if operation == "last" else READ_AT_ONCE, subject, setting)

    def _ask_for_note(self, line: Line, old: Note | None, setting: Setting) -> Outcome:
        def take(meaning: Meaning, later: Setting) -> Plan | None:
            text = meaning.fragment.verbatim
            if meaning.answer is not None or not text:
                return None
            return (
                partial(self._replace_whole, old, text, later) if old else partial(self._write, text, later)
            )

        return replace(setting.asks(line, take), takes_any_words=True)

    def _write(self, text: str, setting: Setting) -> Outcome:
        if len(self.notebook.read().notes) >= MAX_NOTES:
            return setting.refused(FULL)
        note = Note(setting.person, " ".join(text.split()), setting.now.isoformat())
        self._swap((), [note])

        def undo() -> Outcome:
            self._swap([note], ())
            return Outcome(TAKEN_BACK(setting.chinese), erased=True)

        said = _said(NOTED, note, setting)
        return Outcome(said, made=note, amend=partial(self._amend, note), undo=undo, kept=True)

    def _amend(self, note: Note, meaning: Meaning, setting: Setting) -> Plan | None:
        said = meaning.fragment
        if meaning.link is not Link.CORRECTS or not said.subject:
            return None
        if text := corrected(note.text, said.subject, said.replaces):
            return partial(self._rewrite, note, text, setting)
        return None if meaning.requests else partial(self._ask_for_note, SAY_IT_WHOLE, note, setting)

    def _replace_whole(self, old: Note, text: str, setting: Setting) -> Outcome:
        """Words that keep little of the note may be the tail of a correction that a pause cut in two."""
        terms = terms_of(old.text).keys()
        if 2 * len(terms & terms_of(text).keys()) >= len(terms) and len(terms_of(text)) > 1:
            return self._rewrite(old, text, setting)
        rewrite = on_yes(partial(self._rewrite, old, text))
        return setting.asks(REPLACE_IT_WHOLE, rewrite, old=old.text, text=text)

    def _rewrite(self, old: Note, text: str, setting: Setting) -> Outcome:
        new = replace(old, text=text)
        undo = self._undoable_swap([old], [new], setting)
        said = CORRECTED(setting.chinese, text=text)
        return Outcome(said, made=new, amend=partial(self._amend, new), undo=undo, kept=True)

    def _read(self, count: int, topic: str, setting: Setting) -> Outcome:
        if not (notes := self._theirs(setting, topic)):
            return setting.done(NONE_ABOUT if topic else NO_NOTES, topic=topic)
        heading = THE_LATEST(setting.chinese, count=len(notes)) if 1 < count < len(notes) else ""
        said = joined(heading, *(_said(ONE_NOTE, note, setting) for note in notes[-count:]))
        return Outcome(said, made=notes[-1] if count == 1 or len(notes) == 1 else None)

    def _read_day(self, setting: Setting) -> Outcome:
        deeds = [Note(deed.person, deed.text.rstrip(".。"), deed.at.isoformat()) for deed in setting.deeds]
        entries = sorted((*self._theirs(setting), *deeds), key=lambda one: _taken_at(one, setting))
        today = [one for one in entries if _taken_at(one, setting).date() == setting.now.date()]
        if not today:
            return setting.done(NOTHING_TODAY)
        heading = THE_LATEST(setting.chinese, count=len(today)) if len(today) > READ_OF_A_DAY else ""
        noted = [one for one in today if one not in deeds][-READ_OF_A_DAY:]  # notes matter more than timers
        room = READ_OF_A_DAY - len(noted)
        chosen = noted + ([one for one in today if one in deeds][-room:] if room else [])
        return Outcome(joined(heading, *(_said(ONE_NOTE, one, setting) for one in today if one in chosen)))

    def _choose_to_delete(self, operation: str, topic: str, setting: Setting) -> Outcome:
        """Only the last note goes without a yes."""
        if not (notes := self._theirs(setting, topic)):
            return setting.failed(NONE_ABOUT if topic else NO_NOTES, topic=topic)
        if operation == "last" and not topic:
            return self._delete(notes[-1:], setting)
        doomed = notes if operation == "all" or topic else notes[-1:]
        delete = on_yes(partial(self._delete, doomed))
        if len(doomed) > READ_AT_ONCE or (operation == "all" and not topic):
            line = Line("Delete all {count} notes about {topic}?", "要删除关于{topic}的全部{count}条笔记吗？")
            return setting.asks(line if topic else DELETE_ALL, delete, count=len(doomed), topic=topic)
        return setting.asks(
            DELETE_THESE, delete, notes=joined(*(_said(ONE_NOTE, one, setting) for one in doomed))
        )

    def _delete(self, notes: Sequence[Note], setting: Setting) -> Outcome:
        undo = self._undoable_swap(notes, (), setting)
        line = DELETED if len(notes) == 1 else DELETED_MANY
        return Outcome(line(setting.chinese, text=notes[0].text, count=len(notes)), undo=undo, erased=True)

    def _undoable_swap(self, old: Sequence[Note], new: Sequence[Note], setting: Setting) -> Plan:
        def undo() -> Outcome:
            self._swap(new, old)
            return setting.done(RESTORED)

        self._swap(old, new)
        return undo

    def _swap(self, old: Sequence[Note], new: Sequence[Note]) -> None:
        gone = set(old)

        def edit(pages: Pages) -> Pages:
            notes = (*(note for note in pages.notes if note not in gone), *new)
            return replace(
                pages, notes=tuple(sorted(notes, key=lambda note: datetime.fromisoformat(note.taken_at)))
            )

        self.notebook.change(edit)

    def _theirs(self, setting: Setting, topic: str = "") -> list[Note]:
        wanted = terms_of(topic).keys()
        notes = (note for note in self.notebook.read().notes if note.person == setting.person)
        return [note for note in notes if not wanted or wanted <= terms_of(note.text).keys()]


def as_markdown(notes: Iterable[Note]) -> str:
    lines = ["# Notes"]
    for day, of_that_day in groupby(notes, key=lambda note: note.taken_at[:10]):
        lines += ["", f"## {day}", ""]
        for note in of_that_day:
            author = "" if note.person == DEFAULT_PERSON else f" ({note.person})"
            literal = re.sub(r"[\\`*_\[\]<>]", r"\\\g<0>", inert(f"{author} {note.text}"))
            lines.append(f"- **{note.taken_at[11:19]}**{literal}")
    return "\n".join(lines) + "\n"


def _taken_at(note: Note, setting: Setting) -> datetime:
    return datetime.fromisoformat(note.taken_at).astimezone(setting.now.tzinfo)


def _said(line: Line, note: Note, setting: Setting) -> str:
    time = say_moment(datetime.fromisoformat(note.taken_at), setting.now, setting.chinese)
    return line(setting.chinese, time=time, text=note.text)
