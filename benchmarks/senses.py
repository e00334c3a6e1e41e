"""How right each sense is about real people, beside its peers.

The shipped smile head was fitted on these very portraits. For figures on people that it never saw, fit its
folds first (`python training/fit_smile.py --folds DIR`), and pass the same --folds here.
"""

import argparse
import json
import os
from importlib import import_module
from pathlib import Path

SENSES = ("heart", "face", "text", "voice")

# Peers that cannot be run here, as their papers or a trial of them reported.
REPORTED = {
    "text": "on the test split, that ridge has r 0.69, 0.46, 0.43, and a tuned RoBERTa 0.83, 0.57, 0.51",
    "voice": "whisper-base and a logistic head, from EmoDB to RAVDESS: AUC 0.87 arousal, 0.76 valence",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", action="append", choices=SENSES)
    parser.add_argument("--folds", type=Path, metavar="DIR")
    parser.add_argument("--profile", default="standard", help="for the voice")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    os.environ.setdefault("MIEN_MODELS", str(Path(__file__).resolve().parents[2] / "shared" / "models"))
    for sense in arguments.only or SENSES:
        options = {"face": [arguments.folds], "voice": [arguments.profile]}.get(sense, [])
        figures = import_module(f"sense_figures.{sense}").figures(*options)
        if arguments.json:
            print(json.dumps({"sense": sense, **figures}), flush=True)
            continue
        print(sense, *(f"  {name:36} {value:.4g}" for name, value in figures.items()), sep="\n", flush=True)
        if sense in REPORTED:
            print(f"  peers, as reported: {REPORTED[sense]}")


if __name__ == "__main__":
    main()
