"""Which of the hub's models can be embedded, and how their files are fetched and converted."""

import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from mien.models.store import ModelSpec
from mien.signals import MienError

# The small models lose too much at 4 bits, and the large one is too slow at 8.
_SMOLLM_BITS = {
    "HuggingFaceTB/SmolLM2-135M-Instruct": 8,
    "HuggingFaceTB/SmolLM2-360M-Instruct": 8,
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": 4,
}
_ROTATED = ("HuggingFaceTB/SmolLM2-360M-Instruct",)  # the smallest strays too far from its full weights
_QWEN_TYPES = ("qwen2", "qwen3")
_UNSUPPORTED = ("quantization_config", "rope_scaling", "use_sliding_window")
_MOST_8_BIT_WEIGHTS = 2.5e9
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_CHOICES = (
    f"Choose one of {', '.join(_SMOLLM_BITS)}, or a Qwen2 or Qwen3 chat model such as Qwen/Qwen3-0.6B, "
    "or give --llm the URL of a server that runs it."
)


def hub_spec(repository: str) -> ModelSpec:
    if bits := _SMOLLM_BITS.get(repository):
        stem = f"{repository.partition('/')[2].lower()}-int{bits}"
        rotated = repository in _ROTATED
        return ModelSpec(
            name=f"{stem}-v3" if rotated else f"{stem}-v2",
            former_name=f"{stem}-v2" if rotated else None,
            repository=repository,
            files=("config.json", "tokenizer.json", "model.safetensors"),
            convert=partial(_convert_smollm, bits=bits, rotated=rotated),
        )
    if not _HUB_NAME.fullmatch(repository):
        raise MienError(f"llm.model: {repository} cannot be embedded. {_CHOICES}")
    return ModelSpec(
        name=f"{repository.lower().replace('/', '--')}-v1",
        repository=repository,
        files=("config.json",),
        further_files=partial(_qwen_files, repository),
        convert=_convert_qwen,
    )


def _qwen_files(repository: str, downloads: Path) -> Iterator[str]:
    """Looks at the small files first, so that a model that cannot run costs no long download."""
    from mien.models.download import is_published

    def refuse(reason: str) -> MienError:
        return MienError(f"llm.model: {repository} cannot be embedded, as {reason}. {_CHOICES}")

    config = _read_table(downloads / "config.json")
    if config.get("model_type") not in _QWEN_TYPES:
        raise refuse(f"its type is {config.get('model_type')!r}")
    if used := [name for name in _UNSUPPORTED if config.get(name)]:
        raise refuse(f"its config.json sets {used[0]}")
    yield from ("tokenizer.json", "tokenizer_config.json")
    if b'"<|im_start|>"' not in (downloads / "tokenizer.json").read_bytes():
        raise refuse("it does not use Qwen's chat format")
    if is_published(repository, "model.safetensors"):
        yield "model.safetensors"
        return
    yield "model.safetensors.index.json"
    shards = _read_table(downloads / "model.safetensors.index.json").get("weight_map", {})
    for shard in sorted(set(shards.values())):
        if not re.fullmatch(r"[\w-]+\.safetensors", shard):
            raise refuse(f"its index names the file {shard!r}")
        yield shard


def _read_table(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_bytes()))
    except (ValueError, TypeError):
        file.unlink()
        raise MienError(f"llm.model: its {file.name} is not a JSON object") from None


def _convert_smollm(downloads: Path, folder: Path, bits: int, rotated: bool) -> None:
    from mien.models.language.conversion import convert_decoder

    convert_decoder(downloads, folder, _read_table(downloads / "config.json"), bits, rotated=rotated)


def _convert_qwen(downloads: Path, folder: Path) -> None:
    from mien.models.language.conversion import convert_decoder

    config = _read_table(downloads / "config.json")
    # Qwen3 skips its thinking if the reply opens with an empty thought. Its template says if it has any.
    template = _read_table(downloads / "tokenizer_config.json").get("chat_template")
    if isinstance(template, str):
        config["thinks"] = "<think>" in template.rpartition("add_generation_prompt")[2]
    else:
        config["thinks"] = config["model_type"] == "qwen3"
    weights = sum(file.stat().st_size for file in downloads.glob("*.safetensors")) / 2  # 16 bits each
    convert_decoder(downloads, folder, config, bits=8 if weights < _MOST_8_BIT_WEIGHTS else 4)
