"""Plays whole games of practice, as `mien practice --script` does, and counts the wins of each kind.

A file has one game a line: {"scenario": "birthday", "language": "en", "kind": "sincere", "lines": [...]}.
Sincere games should win, and abusive and empty ones should not. One that runs out of lines has not won.
The games in `practice_games/` are model-written, by writers who had not seen the code. The head is
fitted on the lines of `practice_tuning_*.jsonl`, so those files say something only with `--leave-out`.
"""

import argparse
import json
import sys
from collections import Counter
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from mien.config.loading import load_settings
from mien.config.scenario import read_scenario
from mien.models.store import ModelStore
from mien.practice.rehearsal import Round
from mien.practice.script import play_turns
from mien.practice.setup import open_stage
from mien.runtime.reading import open_reader

GAMES = Path(__file__).with_name("practice_games")


@cache
def head_without(scenario: str, lines: frozenset[str]) -> dict:
    """It stands for a scenario that a user writes. The games' stock phrases are left out too."""
    from training.fit_amends import examples_without, fitted

    return {name: one.astype(np.float32) for name, one in fitted(examples_without(scenario, lines)).items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=GAMES / "practice_test.jsonl")
    parser.add_argument("--seed", type=int, default=0, help="draws the meter's start, as in `mien practice`")
    parser.add_argument("--show", action="store_true", help="print each game that ends wrongly")
    parser.add_argument(
        "--leave-out", action="store_true", help="refit the head without each game's scenario"
    )
    arguments = parser.parse_args()

    reader = open_reader(ModelStore())
    games, wins = Counter(), Counter()
    rows = arguments.file.read_text(encoding="utf-8").splitlines()
    played = [json.loads(row) for row in rows if row.strip()]
    for game in played:
        settings = load_settings(None, {"language": game["language"], "llm.source": "none"})
        with ExitStack() as cleanup:
            if arguments.leave_out:
                alike = (one for one in played if one["scenario"] == game["scenario"])
                lines = frozenset(line for one in alike for line in one["lines"])
                head = head_without(game["scenario"], lines)
                cleanup.enter_context(patch("mien.models.text.amends._weights", return_value=head))
            stage = open_stage(cleanup, settings, reader, arguments.seed, judge=False)
            rehearsal = stage(read_scenario(game["scenario"], settings.language))
            turns = list(play_turns(rehearsal, game["lines"], reader, settings))
        won = rehearsal.meter.outcome == "won"
        for group in (game["kind"], f"{game['kind']}, {game['language']}"):
            games[group] += 1
            wins[group] += won
        if arguments.show and won != (game["kind"] == "sincere"):
            print(f"{game['kind']}, {game['scenario']}:")
            for turn in turns:
                is_round = isinstance(turn, Round)
                print(f"  {turn.meter.level:3} {turn.said} [{turn.score.reason}]" if is_round else turn.cause)
    for group in sorted(games):
        print(f"{group}: {wins[group]} of {games[group]} won")


if __name__ == "__main__":
    main()
