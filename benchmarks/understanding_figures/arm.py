"""Requests to the arm, and talk that resembles them, on a frozen set that is model-written."""

import sys
from collections import Counter

from mien.language.words import is_chinese
from mien.mind.arm.names import same_names
from mien.mind.arm.talk import SURE_ENOUGH_TO_MOVE
from mien.models.store import ModelStore
from mien.runtime.reading import open_reader
from mien.signals import Intent, Meaning, Sign
from training.text.examples import FOLDER, sections_in


def _verdict(label: str, name: str, meaning: Meaning) -> str:
    """A request that is believed but not sure is asked about, and so moves nothing by itself."""
    request = next((one for one in meaning.requests if one.intent is Intent.ARM), None)
    if label == "none":
        return "left" if not request else "sure" if request.confidence > SURE_ENOUGH_TO_MOVE else "asked"
    if not request:
        return "right" if label == "arm:finish" and Sign.FINISHED in meaning.signs else "missed"
    if label != f"arm:{request.operation.removesuffix('_place')}":
        return "wrong"
    has_name = not name or same_names(request.arguments.subject, [name])
    return "right" if has_name else "name_missed"


def figures() -> dict[str, float]:
    reader, counts = open_reader(ModelStore()), Counter[str]()
    for label, lines in sections_in(FOLDER / "held_out" / "arm").items():
        for text, _, name in (line.partition(" = ") for line in lines):
            verdict = _verdict(label, name, reader.read(text))
            kind = (
                f"{'chinese' if is_chinese(text) else 'english'}_{'talk' if label == 'none' else 'requests'}"
            )
            counts.update([kind, f"{kind}_{verdict}"])
            if verdict not in ("right", "left"):
                print(f"{verdict}: {text}", file=sys.stderr)
    return dict(sorted(counts.items()))
