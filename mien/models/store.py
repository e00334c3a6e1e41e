"""Fetches each model from its publisher, converts it once, and keeps the result."""

import json
import logging
import os
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from mien.config.folders import cache_folder
from mien.signals import MienError

log = logging.getLogger(__name__)

SIZES_FILE = ".sizes.json"  # by which a copy that was cut short is noticed


@dataclass(frozen=True, slots=True)
class ModelSpec:
    name: str  # of the finished folder; it changes whenever the conversion does
    repository: str
    files: tuple[str, ...]
    convert: Callable[[Path, Path], None]  # from the folder of downloads into an empty one
    # Those that only the downloads can name. Each is fetched before the next is asked for.
    further_files: Callable[[Path], Iterable[str]] = lambda _: ()
    former_name: str | None = None  # of an earlier conversion, which serves where this one cannot be fetched


class ModelStore:
    """Searches the folder that MIEN_MODELS names, which it never writes, and then the cache."""

    def __init__(self) -> None:
        self.cache = cache_folder() / "models"
        self._searched = [self.cache]
        if offline := os.environ.get("MIEN_MODELS"):
            folder = Path(offline).expanduser()
            if not folder.is_dir():
                log.warning("MIEN_MODELS: %s is not a folder", folder)
            self._searched.insert(0, folder)

    def find(self, name: str) -> Path | None:
        """A whole model or file of that name. It never uses the network."""
        paths = (folder / name for folder in self._searched)
        return next((path for path in paths if path.exists() and not damage(path)), None)

    def get(self, spec: ModelSpec) -> Path:
        if found := self.find(spec.name):
            return found
        for path in (folder / spec.name for folder in self._searched):
            if path.exists():
                log.warning("%s: %s, so it will be fetched again", path, damage(path))
        self.cache.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.cache / f".{spec.name}.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            log.info("Waiting for %s, which is being fetched already", spec.repository)
            lock.acquire()
        try:
            return self.find(spec.name) or self._build(spec)
        except (MienError, OSError) as error:
            if not (spec.former_name and (former := self.find(spec.former_name))):
                raise
            log.info("Going on with the slower %s: %s", former.name, error)
            return former
        finally:
            lock.release()

    def _build(self, spec: ModelSpec) -> Path:
        from mien.models.download import download

        downloads = self.cache / ".downloads" / spec.name
        if spec.files:
            log.info("Fetching %s from %s, once", spec.name, spec.repository)
        for file in spec.files:
            download(spec.repository, file, downloads)
        for file in spec.further_files(downloads):
            download(spec.repository, file, downloads)
        log.info("Converting %s", spec.name)
        unfinished = _unfinished(self.cache / spec.name)
        unfinished.mkdir()
        try:
            spec.convert(downloads, unfinished)
        except Exception as error:
            _remove(unfinished)
            if isinstance(error, OSError) and error.errno:
                raise  # a full disk is no reason to download again
            _remove(downloads)
            if isinstance(error, MienError):
                raise
            raise MienError(f"cannot convert {spec.repository}: {error!r}") from error
        sizes = {file.relative_to(unfinished).as_posix(): file.stat().st_size for file in _files(unfinished)}
        (unfinished / SIZES_FILE).write_text(json.dumps(sizes), encoding="utf-8")
        _remove(self.cache / spec.name)
        finished = unfinished.rename(self.cache / spec.name)
        _remove(downloads)
        return finished


def damage(model: Path) -> str | None:
    """What is wrong with a model's folder, if anything."""
    if not (model / SIZES_FILE).exists():
        return None if model.is_file() or any(model.iterdir()) else "it is empty"
    try:
        sizes = dict(json.loads((model / SIZES_FILE).read_bytes()))
    except (ValueError, TypeError):
        return f"{SIZES_FILE} is unreadable"
    for name, size in sizes.items():
        if not (model / name).is_file() or (model / name).stat().st_size != size:
            return f"{name} is missing or cut short"
    return None


def size_bytes(model: Path) -> int:
    return sum(file.stat().st_size for file in _files(model))


def copy_model(model: Path, folder: Path) -> Path:
    """Puts a finished model in a folder that MIEN_MODELS can name."""
    target = folder / model.name
    if target.exists() and size_bytes(target) == size_bytes(model):
        return target
    folder.mkdir(parents=True, exist_ok=True)
    unfinished = _unfinished(target)
    if model.is_dir():
        shutil.copytree(model, unfinished)
    else:
        shutil.copyfile(model, unfinished)
    _remove(target)
    return unfinished.rename(target)


def _files(model: Path) -> list[Path]:
    return [path for path in (model, *model.rglob("*")) if path.is_file()]


def _unfinished(target: Path) -> Path:
    """A free name to write under, so that the real name only ever holds a whole model."""
    path = target.with_name(f".{target.name}.unfinished")
    _remove(path)
    return path


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
