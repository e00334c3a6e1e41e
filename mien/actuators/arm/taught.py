"""What the arm was taught: a file for each name, in the state folder's `taught`.

A file's first line of JSON describes it, and each further line is a pose, 50 to the second.
"""

import hashlib
import json
import logging
import os
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from mien.config.text_files import read_text
from mien.safety.gate import TICK_S
from mien.safety.kinematics import Floats
from mien.signals import MienError, TaughtKind

FORMAT_VERSION = 1
MAX_NAME_CHARACTERS = 60
MAX_NAMES = 200
LONGEST_LESSON_S = 180.0
MAX_HEADER_BYTES, MAX_FILE_BYTES = 4096, 2 * 1024 * 1024

_POSE = TypeAdapter(list[Annotated[float, Field(ge=-360, le=360, strict=True)]])
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Taught:
    name: str
    kind: TaughtKind
    joints: tuple[str, ...]
    path_deg: Floats  # (poses, joints); a place is the last pose


def tidy_name(name: str) -> str:
    """ValueError if it cannot be a name."""
    name = " ".join(name.split())
    if not name or len(name) > MAX_NAME_CHARACTERS or not name.isprintable():
        raise ValueError(f"a name has 1 to {MAX_NAME_CHARACTERS} printable characters")
    return name


class Header(BaseModel):
    version: int
    name: Annotated[str, AfterValidator(tidy_name)]
    kind: TaughtKind
    joints: tuple[str, ...]
    poses: int = Field(ge=1, le=round(2 * LONGEST_LESSON_S / TICK_S))


class TaughtStore:
    def __init__(self, state_folder: Path) -> None:
        self.folder = state_folder / "taught"
        self._headers: list[Header] = []
        self._listed_ns: int | None = None

    def headers(self) -> list[Header]:
        """By name. Cheap while the folder is unchanged. A damaged file is logged, and left alone."""
        try:
            changed_ns = self.folder.stat().st_mtime_ns
        except OSError:
            return []
        if changed_ns != self._listed_ns:
            found = map(self._listed, sorted(filter(Path.is_file, self.folder.glob("*.jsonl")))[:MAX_NAMES])
            self._listed_ns, self._headers = changed_ns, sorted(filter(None, found), key=lambda one: one.name)
        return self._headers

    def read(self, name: str) -> Taught | None:
        file = self._file(name)
        if not os.path.lexists(file):
            return None
        first, *lines = read_text(file, MAX_FILE_BYTES).splitlines() or [""]
        header, poses = _header(file, first), []
        for number, line in enumerate(lines, start=2):
            try:
                poses += [_POSE.validate_json(line)] if line.strip() else []
            except ValidationError as errors:
                raise MienError(f"{file}: line {number}: {errors.errors()[0]['msg']}") from None
        if len(poses) != header.poses or any(len(pose) != len(header.joints) for pose in poses):
            raise MienError(f"{file}: it should hold {header.poses} poses of {len(header.joints)} joints")
        return Taught(header.name, header.kind, header.joints, np.array(poses))

    def keep(self, taught: Taught) -> None:
        """It replaces what had that name, whole or not at all."""
        file, path_deg = self._file(taught.name), taught.path_deg.round(2).tolist()
        header = Header(
            version=FORMAT_VERSION,
            name=taught.name,
            kind=taught.kind,
            joints=taught.joints,
            poses=len(path_deg),
        )
        draft = file.with_suffix(f".{os.getpid()}.tmp")
        try:
            if len(self.headers()) >= MAX_NAMES and not file.exists():
                raise MienError(f"{self.folder}: it holds {MAX_NAMES} names already; forget one")
            self.folder.mkdir(parents=True, exist_ok=True)
            with draft.open("w", encoding="utf-8") as stream:
                stream.write("\n".join([header.model_dump_json(), *map(json.dumps, path_deg), ""]))
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
        except OSError as error:
            raise MienError(f"{file}: it could not be written: {error.strerror}") from None
        self._listed_ns = None

    def forget(self, name: str) -> bool:
        file, self._listed_ns = self._file(name), None
        try:
            file.unlink()
        except (FileNotFoundError, NotADirectoryError):
            return False
        except OSError as error:
            raise MienError(f"{file}: it could not be removed: {error.strerror}") from None
        return True

    def _file(self, name: str) -> Path:
        """Named by a digest, since a name may hold anything."""
        folded = unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
        return self.folder / f"{hashlib.sha256(folded.encode(errors='replace')).hexdigest()[:16]}.jsonl"

    def _listed(self, file: Path) -> Header | None:
        try:
            with file.open("rb") as stream:
                header = _header(file, stream.readline(MAX_HEADER_BYTES).decode("utf-8-sig", "replace"))
            if file == self._file(header.name):
                return header
            log.warning("%s: it is skipped, since it should be called %s", file, self._file(header.name).name)
        except (OSError, MienError) as error:
            log.warning("%s", error)
        return None


def _header(file: Path, line: str) -> Header:
    try:
        header = Header.model_validate_json(line)
    except ValidationError as errors:
        first = errors.errors()[0]
        raise MienError(f"{file}: line 1: {'.'.join(map(str, first['loc']))} {first['msg']}") from None
    if header.version != FORMAT_VERSION:
        raise MienError(f"{file}: version {header.version} is not known; this Mien reads {FORMAT_VERSION}")
    return header
