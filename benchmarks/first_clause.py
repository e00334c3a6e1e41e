"""Times small talk with the embedded model, from the person's words to the first clause that may be spoken.

It goes through a whole mind: memory, the prompt, steering, and the checks for truth and safety.
"""

import argparse
import json
import statistics
import sys
import time
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from mien.signals import AskModel, Heard, ModelClause, Say
from tests.skills.bench import bench
from training.text.examples import sections_in

SETS = sections_in(Path(__file__).with_name("small_talk"))


def measure(profile: str, threads: int, lines: list[str], pause_s: float, verbose: bool) -> dict[str, float]:
    clock = time.process_time if threads == 1 else time.perf_counter
    first_s: dict[type, float] = {}
    to_model_ms, to_speech_ms, from_templates = [], [], 0
    with bench(llm__source="embedded", llm__threads=threads, profile=profile) as lab:
        lab.core.session.subscribe(object, lambda signal: first_s.setdefault(type(signal), clock()))
        for line in lines:
            lab.wait(pause_s)
            lab.core.thinker.warm()
            heard = lab.heard(line)
            lab.signals.clear()
            first_s.clear()
            first_s[Heard] = clock()
            lab.core.session.post(heard)
            if not lab.seen(AskModel):
                continue
            clauses = [clause.text for clause in lab.seen(ModelClause)]
            from_templates += not any(say.text in " ".join(clauses) for say in lab.seen(Say))
            to_model_ms.append(1000 * (first_s.get(ModelClause, first_s[Say]) - first_s[Heard]))
            to_speech_ms.append(1000 * (first_s[Say] - first_s[Heard]))
            if verbose:
                print(f"{to_speech_ms[-1]:6.0f} ms  {line} -> {lab.reply}\n{'':11}{clauses}", file=sys.stderr)
    return {
        "turns_with_the_model": len(to_speech_ms),
        "of_which_from_templates": from_templates,
        "first_clause_made_ms": round(statistics.median(to_model_ms)),
        "first_clause_passed_ms": round(statistics.median(to_speech_ms)),
        "p90_ms": round(np.percentile(to_speech_ms, 90)),
        "worst_ms": round(max(to_speech_ms)),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="standard")
    parser.add_argument("--threads", type=int, default=2, help="with 1, the times are processor time")
    parser.add_argument("--set", choices=list(SETS), default="test")
    parser.add_argument("--pause", type=float, default=40, metavar="S", help="7200 makes each a new talk")
    parser.add_argument("--verbose", action="store_true", help="print each reply")
    options = parser.parse_args()
    lines = SETS[options.set]
    print(json.dumps(measure(options.profile, options.threads, lines, options.pause, options.verbose)))
