"""Finds and checks a user's Live2D model, its mapping file, and the scripts that draw it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, PositiveFloat, ValidationError
from pydantic.alias_generators import to_pascal

from mien.avatar_bridge.frames import PARAMETERS
from mien.avatar_bridge.lips import VOWELS
from mien.avatar_bridge.repertoire import MOOD_NAMES, MOTION_NAMES, Choice, choose
from mien.config.folders import default_state_folder
from mien.config.section import Section
from mien.config.sections.avatar import Mood
from mien.config.text_files import read_text, read_toml
from mien.signals import MienError

MODEL_SUFFIX = ".model3.json"
MAPPING_SUFFIX = ".mien.toml"
EXPRESSION_SUFFIX = ".exp3.json"
MOTION_SUFFIX = ".motion3.json"
MAX_UNLISTED_FILES = 500
MAX_WARNINGS = 3
MAX_TEXT_BYTES = 1024 * 1024
MAX_FILE_BYTES = 256 * 1024 * 1024
NEWEST_KNOWN_MOC = 5

GET_CORE = (
    "Download the Cubism SDK for Web (version 5-r.4 or older) from live2d.com, "
    "and copy Core/live2dcubismcore.min.js into {folder}"
)
GET_RENDERER = (
    'Run: npm install --prefix "{folder}" --ignore-scripts pixi.js@6.5.10 pixi-live2d-display@0.4.0'
)
# In the order that a page loads them: where npm puts each, and what to do without it.
SCRIPTS = {
    "live2dcubismcore/live2dcubismcore.min.js": GET_CORE,
    "pixi.js/dist/browser/pixi.min.js": GET_RENDERER,
    "pixi-live2d-display/dist/cubism4.min.js": GET_RENDERER,
}


class _Pascal(BaseModel):
    model_config = ConfigDict(alias_generator=to_pascal)


class _Listed(_Pascal):
    file: str = ""
    name: str = ""


class _FileReferences(_Pascal):
    moc: str
    textures: list[str]
    physics: str | None = None
    pose: str | None = None
    expressions: list[_Listed] | None = None
    motions: dict[str, list[_Listed]] | None = None


class _Group(_Pascal):
    name: str
    ids: list[str]


class _ModelFile(_Pascal):
    file_references: _FileReferences
    groups: list[_Group] | None = None


class _Link(Section):
    source: str
    range: tuple[float, float, float] | None = None  # the model's values at the source's low, rest and high


class _MappingFile(Section):
    version: Literal[1, 2] = 2
    zoom: PositiveFloat | None = None
    centre: tuple[float, float] | None = None
    parameters: dict[str, _Link] | None = None
    expressions: dict[Mood, str] | None = None
    motions: dict[str, str] | None = None  # by mood, by gesture, or for "idle"


@dataclass(frozen=True, slots=True)
class Live2dModel:
    files: dict[str, Path]  # all that may be served, by name
    description: dict[str, Any]  # for the page
    sources: tuple[Path, ...]  # what the description was made from
    summary: str
    warnings: list[str]


def open_model(path: Path, runtime_folder: Path | None) -> Live2dModel:
    file = _find_model_file(path)
    try:
        model = _ModelFile.model_validate_json(read_text(file, MAX_TEXT_BYTES))
    except ValidationError as errors:
        raise _refusal(file, "not a Cubism 3, 4 or 5 model", errors) from None
    references = model.file_references
    named = {"moc": references.moc, "physics": references.physics, "pose": references.pose}
    textures = {f"texture-{index}{Path(name).suffix}": name for index, name in enumerate(references.textures)}
    files = {role: _within_folder(file, name) for role, name in (named | textures).items() if name}
    if "moc" not in files or not textures:
        raise MienError(f"{file}: FileReferences must name a Moc and at least one of Textures")
    moc_version = _moc_version(files["moc"])
    scripts = _find_scripts(runtime_folder or default_state_folder() / "live2d")
    mapping_file = file.with_name(file.name.removesuffix(MODEL_SUFFIX) + MAPPING_SUFFIX)
    mapping = _read_mapping(mapping_file)
    warnings: list[str] = []
    listed = [(entry.name, entry.file) for entry in references.expressions or ()]
    on_hand = _by_name(file, listed, EXPRESSION_SUFFIX, warnings)
    wanted = {str(mood): name for mood, name in (mapping.expressions or {}).items()}
    expressions = choose(on_hand, MOOD_NAMES, wanted, f"{mapping_file}: expressions")
    listed = [(name, entry.file) for name, group in (references.motions or {}).items() for entry in group]
    on_hand = _by_name(file, listed, MOTION_SUFFIX, warnings)
    motions = choose(on_hand, MOTION_NAMES, mapping.motions or {}, f"{mapping_file}: motions")
    played = dict.fromkeys(
        path for choice in (*expressions.values(), *motions.values()) for path in choice.files
    )
    urls = {path: f"played-{index}" for index, path in enumerate(played)}
    description = {
        "name": file.name,
        "scripts": list(scripts),
        "files": {role.title(): role for role in named if role in files} | {"Textures": list(textures)},
        "moc_version": moc_version,
        "groups": {group.name: group.ids for group in model.groups or []},
        "spans": PARAMETERS,
        "mapping": mapping.model_dump(exclude_none=True),
        "expressions": _for_page(expressions, urls),
        "motions": _for_page(motions, urls),
    }
    files |= scripts | {url: path for path, url in urls.items()}
    summary = f"{file.name}; motions: {_in_words(motions)}; expressions: {_in_words(expressions)}"
    return Live2dModel(files, description, (file, mapping_file), summary, warnings[:MAX_WARNINGS])


def _by_name(
    model_file: Path, listed: Iterable[tuple[str, str]], suffix: str, warnings: list[str]
) -> dict[str, list[Path]]:
    """Also those that only lie in the folder: a model that was rigged for VTube Studio lists none."""
    folder = model_file.parent
    lying = islice(chain(folder.glob(f"*{suffix}"), folder.glob(f"*/*{suffix}")), MAX_UNLISTED_FILES)
    unlisted = [("", path.relative_to(folder).as_posix()) for path in sorted(lying)]
    groups: dict[str, list[Path]] = {}
    singles: dict[str, list[Path]] = {}
    for name, place in (*listed, *unlisted):
        try:
            file = _within_folder(model_file, place)
        except MienError as error:
            warnings.append(f"{error}. The model is shown without it")
            continue
        singles.setdefault(file.name.removesuffix(suffix), [file])
        if name:
            groups.setdefault(name, []).append(file)
    taken = {name.casefold() for name in groups}
    return groups | {name: files for name, files in singles.items() if name.casefold() not in taken}


def _for_page(choices: dict[str, Choice], urls: dict[Path, str]) -> dict[str, list[dict[str, str]]]:
    return {
        cue: [{"name": file.name, "url": urls[file]} for file in choice.files]
        for cue, choice in choices.items()
    }


def _in_words(choices: dict[str, Choice]) -> str:
    return ", ".join(f"{cue} = {choice.name}" for cue, choice in choices.items()) or "none"


def _find_model_file(path: Path) -> Path:
    if path.is_file() and path.suffix.lower() != ".json":
        beside = path.with_suffix(MODEL_SUFFIX)  # as beside a .moc3
        if not beside.is_file():
            raise MienError(f"{path}: name the model's {MODEL_SUFFIX} file, which is exported with its .moc3")
        return beside
    if not path.is_dir():
        return path
    found = sorted([*path.glob(f"*{MODEL_SUFFIX}"), *path.glob(f"*/*{MODEL_SUFFIX}")])
    if len(found) != 1:
        raise MienError(f"{path}: holds {len(found)} files that end in {MODEL_SUFFIX}; name one")
    return found[0]


def _within_folder(model_file: Path, name: str) -> Path:
    folder = model_file.resolve().parent
    try:
        file = (folder / name.replace("\\", "/")).resolve()
        if not file.is_relative_to(folder):
            raise MienError(f"{model_file}: {name} lies outside the model's folder; move it inside")
        if not file.is_file():
            raise MienError(f"{model_file}: it needs {name}, which is missing")
    except (OSError, ValueError, RuntimeError):
        raise MienError(f"{model_file}: {name[:80]!r} cannot be the name of a file") from None
    if file.stat().st_size > MAX_FILE_BYTES:
        raise MienError(f"{file}: larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    return file


def _moc_version(file: Path) -> int:
    try:
        with file.open("rb") as stream:
            header = stream.read(5)
    except OSError as error:
        raise MienError(f"{file}: {error.strerror}") from None
    if len(header) < 5 or not header.startswith(b"MOC3"):
        raise MienError(f"{file}: not a .moc3 file; export the model again from the Cubism Editor")
    if header[4] > NEWEST_KNOWN_MOC:
        raise MienError(
            f"{file}: moc3 version {header[4]} needs Cubism Core 6, which the renderer cannot use. "
            "Export the model for SDK 5.0 or older, or show it with --vtube-studio"
        )
    return header[4]


def _find_scripts(runtime_folder: Path) -> dict[str, Path]:
    """Never looks beside the model: a downloaded model must not bring code of its own."""
    found: dict[str, Path] = {}
    advice: dict[str, list[str]] = {}
    for npm_path, remedy in SCRIPTS.items():
        name = Path(npm_path).name
        places = (runtime_folder / name, runtime_folder / "node_modules" / npm_path)
        if script := next((place for place in places if place.is_file()), None):
            found[name] = script
        else:
            advice.setdefault(remedy.format(folder=runtime_folder), []).append(name)
    if advice:
        steps = "".join(f"\n- {' and '.join(names)}. {remedy}" for remedy, names in advice.items())
        raise MienError(f"Live2D needs Cubism Core and a renderer, which Mien may not ship. Missing:{steps}")
    return found


def _read_mapping(file: Path) -> _MappingFile:
    if not file.exists():
        return _MappingFile()
    try:
        mapping = _MappingFile.model_validate(read_toml(file, MAX_TEXT_BYTES))
    except ValidationError as errors:
        raise _refusal(file, "not a mapping", errors) from None
    sources = [*PARAMETERS, *VOWELS, "none"]
    for target, link in (mapping.parameters or {}).items():
        if link.source not in sources:
            raise MienError(f"{file}: {target}: no source {link.source!r}; choose from {', '.join(sources)}")
    return mapping


def _refusal(file: Path, verdict: str, errors: ValidationError) -> MienError:
    error = errors.errors()[0]
    place = ".".join(map(str, error["loc"]))
    return MienError(f"{file}: {verdict}: {place + ': ' if place else ''}{error['msg']}")
