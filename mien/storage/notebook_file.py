"""Keeps alerts, notes and lists in the state folder. Each change replaces the whole file at once."""

import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from filelock import FileLock
from pydantic import BeforeValidator, TypeAdapter, ValidationError

from mien.engine.memory.recall import is_about
from mien.signals import Forget, MienError
from mien.skills.notebook import Alarm, NamedList, Note, Pages
from mien.storage.erasures import mark_erasure
from mien.storage.json_files import fault_in, replace_file

FILE_NAME = "notebook.json"
LOCK_TIMEOUT_S = 10.0


def _from_version_1(pages: Any) -> Any:
    """It had only timers and reminders, with no ids. What is damaged is left for the format to name."""
    if not isinstance(pages, dict) or pages.get("version", 1) != 1:
        return pages
    try:
        alarms = [
            alarm
            | {
                "id": place,
                "kind": "reminder" if alarm.get("reminder") else "timer",
                "length_s": alarm["due_unix_s"] - alarm["set_unix_s"],
            }
            for place, alarm in enumerate(pages.get("alarms", ()), 1)
        ]
    except (TypeError, KeyError, AttributeError):
        return pages | {"version": 2}
    return pages | {"version": 2, "alarms": alarms, "alarms_set": len(alarms)}


_FORMAT: TypeAdapter[Pages] = TypeAdapter(Annotated[Pages, BeforeValidator(_from_version_1)])


class NotebookFile:
    """Safe to share between threads and processes. With no folder, it keeps nothing beyond the run."""

    def __init__(self, folder: Path | None) -> None:
        self._file = folder / FILE_NAME if folder else None
        self._lock = threading.RLock()
        self._pages = Pages()
        self._read_as_of: tuple[int, int, int] | None = None

    def read(self) -> Pages:
        with self._lock:
            if self._file is None:
                return self._pages
            try:
                status = self._file.stat()
                if (stamp := (status.st_ino, status.st_mtime_ns, status.st_size)) != self._read_as_of:
                    self._pages, self._read_as_of = _FORMAT.validate_json(self._file.read_bytes()), stamp
            except FileNotFoundError:
                return Pages()
            except OSError as error:
                raise MienError(f"{self._file}: {error.strerror}") from None
            except ValidationError as errors:
                raise MienError(f"{self._file}: {fault_in(errors)}") from None
            return self._pages

    def change(self, edit: Callable[[Pages], Pages]) -> None:
        try:
            with self._lock, FileLock(f"{self._file}.lock", LOCK_TIMEOUT_S) if self._file else nullcontext():
                self._pages, self._read_as_of = edit(self.read()), None
                if self._file:
                    replace_file(self._file, _FORMAT.dump_json(self._pages, indent=1))
        except OSError as error:
            raise MienError(f"{self._file}: {error.strerror or error}") from None

    def export(self, person: str) -> dict[str, list[dict[str, Any]]]:
        pages = self.read()

        def theirs(entries: Sequence[Alarm | Note | NamedList]) -> list[dict[str, Any]]:
            return [asdict(entry) for entry in entries if entry.person.casefold() == person.casefold()]

        alarms = [alarm | {"reminder": alarm["kind"] == "reminder"} for alarm in theirs(pages.alarms)]
        return {
            "notes": theirs(pages.notes),
            "alarms": alarms,
            "rung": theirs(pages.rung),
            "lists": theirs(pages.lists),
        }

    def forget(self, request: Forget) -> int:
        """Erases the notes, alerts and items of lists that a request to forget covers, and counts them."""
        return self.erase(request.person, partial(_covers, request))

    def covered_by(self, request: Forget) -> tuple[str, ...]:
        """The words of what `forget` would erase."""
        covered = []

        def note(text: str, made_unix_s: float) -> bool:
            covered.extend([text] if _covers(request, text, made_unix_s) else [])
            return False

        _without(request.person, note, self.read())
        return tuple(covered)

    def erase(self, person: str | None, covers: Callable[[str, float], bool] = lambda *_: True) -> int:
        """`covers` is given each entry's words and time. With no person, everyone's are looked through."""
        without = partial(_without, person, covers)
        before = self.read()
        after = without(before)
        count = _entries(before) - _entries(after)
        if after != before:  # the trail names no topic or person, so all of it goes
            self.change(without)
        if count and self._file:
            mark_erasure(self._file.parent)
        return count


def _covers(request: Forget, text: str, made_unix_s: float) -> bool:
    recent = request.since_unix_s is not None and made_unix_s >= request.since_unix_s
    return request.everything or recent or is_about(request.about or "", text)


def _without(person: str | None, covers: Callable[[str, float], bool], pages: Pages) -> Pages:
    def stays(owner: str, text: str, made_unix_s: float) -> bool:
        theirs = person is None or owner.casefold() == person.casefold()
        return not (theirs and covers(text, made_unix_s))

    def kept(alarms: Sequence[Alarm]) -> tuple[Alarm, ...]:
        return tuple(alarm for alarm in alarms if stays(alarm.person, alarm.label, alarm.set_unix_s))

    notes = tuple(
        note
        for note in pages.notes
        if stays(note.person, note.text, datetime.fromisoformat(note.taken_at).timestamp())
    )
    # An item has no time of its own, so that "forget that" cannot take the older ones with it.
    lists = tuple(
        replace(one, items=tuple(item for item in one.items if stays(one.person, item, 0.0)))
        for one in pages.lists
        if stays(one.person, one.name, 0.0)
    )
    alarms, rung = kept(pages.alarms), kept(pages.rung)
    return replace(pages, alarms=alarms, rung=rung, notes=notes, lists=lists, trail=())


def _entries(pages: Pages) -> int:
    return len(pages.alarms) + len(pages.notes) + sum(len(one.items) for one in pages.lists)
