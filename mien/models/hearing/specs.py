"""Which Whisper the settings ask for, and where it lies."""

import shutil
from functools import partial
from pathlib import Path

from mien.config.profiles import PROFILES
from mien.config.settings import Settings
from mien.models.hearing.conversion import CHECKPOINT_FILES, convert_whisper
from mien.models.hearing.whisper import Whisper
from mien.models.store import ModelSpec, ModelStore
from mien.signals import MienError

STOCK_SIZES = ("tiny", "base", "small", "medium")
CTRANSLATE2_FILES = ("config.json", "tokenizer.json", "vocabulary.txt", "model.bin")


def whisper_name(settings: Settings) -> str:
    """A folder, or a repository on the hub."""
    name = settings.hearing.model or PROFILES[settings.profile].whisper
    return f"openai/whisper-{name}" if name in STOCK_SIZES else name


def hearing_specs(settings: Settings) -> list[ModelSpec]:
    name = whisper_name(settings)
    if Path(name).is_dir():
        return []
    if name.startswith("openai/"):
        stock = ModelSpec(f"{name.removeprefix('openai/')}-int8", name, CHECKPOINT_FILES, convert_whisper)
        return [stock, ModelSpec(f"{stock.name}-graphs-v1", name, (), partial(_write_graphs, stock))]
    if name.count("/") != 1 or name.startswith(("/", ".", "~")):
        sizes = ", ".join(STOCK_SIZES)
        raise MienError(f"hearing.model: {name} is neither a folder, nor OWNER/NAME on the hub, nor {sizes}")
    return [ModelSpec(name.replace("/", "--"), name, CTRANSLATE2_FILES, _keep_as_published)]


def whisper_folder(settings: Settings, store: ModelStore) -> Path:
    specs = hearing_specs(settings)
    return store.get(specs[0]) if specs else Path(whisper_name(settings))


def open_whisper(settings: Settings, store: ModelStore) -> Whisper:
    folder = whisper_folder(settings, store)
    graphs = next((store.get(spec) for spec in hearing_specs(settings)[1:]), None)
    return Whisper(folder, settings.language, settings.hearing.processor, graphs)


def _write_graphs(stock: ModelSpec, _downloads: Path, destination: Path) -> None:
    from mien.models.hearing.graphs import convert_to_graphs

    convert_to_graphs(ModelStore().get(stock), destination)


def _keep_as_published(downloads: Path, destination: Path) -> None:
    for file in CTRANSLATE2_FILES:
        shutil.move(downloads / file, destination / file)
