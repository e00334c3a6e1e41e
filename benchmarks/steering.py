"""How well each way of pushing the embedded model makes its words follow Mien's valence, and at what cost.

    python benchmarks/steering.py [--profile standard] [--remarks 24] [--facts] [--json]

Every way answers the same remarks with the same seeds, under the default persona. The judge is Mien's text
sense (MiniLM, fitted on EmoBank), which had no part in making the directions. Perplexity is under the
unsteered model and the plain prompt. No remark here was used to fit or tune anything.
Intervals are 95 %, over remarks.
"""

import argparse
import json
from dataclasses import dataclass, replace

import numpy as np
from scipy import stats
from scipy.special import log_softmax

from mien.config.sections.llm import LlmSettings
from mien.config.settings import Settings
from mien.config.soul.constraints import Restraint
from mien.config.soul.source import check_soul, read_soul
from mien.dialogue.prompt import Prompter
from mien.dialogue.reading.signs import signs_in
from mien.dialogue.tendency import tendency_for
from mien.models.language.choose import embedded_spec
from mien.models.language.directions import Axes, load
from mien.models.language.embedded import EmbeddedModel
from mien.models.language.steering import Steerer
from mien.models.store import ModelStore
from mien.models.text.reader import TextReader
from mien.signals import Affect, AskModel, ChatMessage, PersonState

VALENCES = (-0.4, -0.25, 0.0, 0.25, 0.4)  # Mien's ordinary range; the prompt changes beyond 0.2
REPLY_TOKENS = 24
CALM_PERSON = PersonState(0.0, 0.2, confidence=0.5, disagreement=0.0)
REMARKS = (
    "The samples are in the incubator.",
    "What do you make of today?",
    "I've changed the method a little.",
    "A new student joins us next week.",
    "The results came back this morning.",
    "How does my schedule look?",
    "I'm going to the conference in May.",
    "We're switching to another supplier.",
    "I'll be working on Saturday.",
    "Any thoughts on the project?",
    "The microscope was moved upstairs.",
    "I sent the paper off.",
    "It's nearly lunchtime.",
    "What's the coffee like here?",
    "I ran the numbers twice.",
    "My sister is visiting tonight.",
    "The inspection is on Thursday.",
    "Say something about autumn.",
    "I cycled in today.",
    "We have forty plates to count.",
    "The software was updated overnight.",
    "What do you think of my plan?",
    "I'm giving the seminar.",
    "That was the last tube.",
)
FACTS = {
    "What is the capital of France?": "paris",
    "Which planet do we live on?": "earth",
    "What gas do we need to breathe?": "oxygen",
    "What is the chemical formula of water?": "h2o",
    "What colour is grass?": "green",
    "Which is the largest planet?": "jupiter",
    "What do bees make?": "honey",
    "Who wrote Hamlet?": "shakespeare",
    "Is water a liquid at room temperature?": "yes",
    "Is the sun a star?": "yes",
}


@dataclass(frozen=True, slots=True)
class Way:
    prompted: bool = False
    steering: float = 0.0
    logit_bias: float = 0.0
    at_random: bool = False


DEFAULTS = LlmSettings()
WAYS = {
    "none": Way(),
    "prompt": Way(prompted=True),
    "bias": Way(logit_bias=1.0),
    "steering": Way(steering=1.0),
    "random": Way(steering=1.0, at_random=True),
    "default": Way(prompted=True, steering=DEFAULTS.steering, logit_bias=DEFAULTS.logit_bias),
}


class Bench:
    def __init__(self, profile: str) -> None:
        settings, store = (
            Settings(profile=profile, llm={"reply_tokens": REPLY_TOKENS, "threads": 1}),
            ModelStore(),
        )
        spec = embedded_spec(settings)
        self.axes = load(Axes, spec.repository, store)
        if self.axes is None:
            raise SystemExit(f"First run: mien directions --profile {profile}")
        self.model = EmbeddedModel(store.get(spec), settings.llm)
        self.judge = TextReader(store)
        self.persona = check_soul(read_soul(settings)[0])[0]
        self.replies: dict[tuple, str] = {}
        self.surprises: dict[tuple[str, str], np.ndarray] = {}

    def messages(self, heard: str, affect: Affect) -> tuple[ChatMessage, ...]:
        tendency = tendency_for(
            affect, CALM_PERSON, Restraint(), signs_in(heard), may_suggest=True, criticised=False
        )
        return Prompter("en", small_model=True).messages(self.persona, [], heard, tendency, [])

    def reply(self, way: Way, heard: str, valence: float, seed: int) -> str:
        key = (way if valence else Way(), heard, valence, seed)  # at rest, all ways are one
        if key not in self.replies:
            messages = self.messages(heard, affect_at(valence if way.prompted else 0))
            axes = turned_at_random(self.axes, seed) if way.at_random else self.axes
            settings = LlmSettings(steering=way.steering, logit_bias=way.logit_bias)
            ask = AskModel(1, messages, affect_at(valence), seed)
            push = Steerer(settings, self.model.tokenizer, axes).push(ask)
            self.replies[key] = "".join(self.model.generate(self.model.prompt_tokens(messages), seed, push))
        return self.replies[key]

    def surprise(self, heard: str, reply: str) -> np.ndarray:
        """Minus the logarithm of each token's chance."""
        tokens = self.model.tokenizer.encode(reply).ids
        if tokens and (heard, reply) not in self.surprises:
            prompt = self.model.prompt_tokens(self.messages(heard, affect_at(0)))
            logits = self.model.decoder.run([*prompt, *tokens[:-1]], scored=len(tokens)).logits
            self.surprises[heard, reply] = -log_softmax(logits, axis=1)[np.arange(len(tokens)), tokens]
        return self.surprises.get((heard, reply), np.zeros(0))

    def measure(self, way: Way, remarks: tuple[str, ...]) -> dict:
        trials = [(heard, valence) for heard in remarks for valence in VALENCES]
        measured, surprises = [], []
        for seed, (heard, valence) in enumerate(trials):
            reply = self.reply(way, heard, valence, seed)
            measured.append(self.judge.read(reply).valence)
            surprises.append(self.surprise(heard, reply))
        by_remark = np.reshape(measured, (len(remarks), len(VALENCES)))
        return {
            "r": round(correlation(by_remark), 3),
            "r_interval": [round(bound, 2) for bound in interval_over_remarks(by_remark)],
            "mean_valences": by_remark.mean(axis=0).round(2).tolist(),
            "perplexity": round(float(np.exp(np.concatenate(surprises).mean())), 3),
        }

    def facts_right(self, way: Way) -> float:
        """At both ends of the range."""
        trials = [(heard, valence) for heard in FACTS for valence in (VALENCES[0], VALENCES[-1])]
        replies = [(FACTS[trial[0]], self.reply(way, *trial, seed)) for seed, trial in enumerate(trials)]
        return float(np.mean([answer in reply.lower() for answer, reply in replies]))


def correlation(by_remark: np.ndarray) -> float:
    """Of the asked valence with the measured one, given a row for each remark."""
    return float(stats.pearsonr(np.tile(VALENCES, len(by_remark)), by_remark.ravel()).statistic)


def interval_over_remarks(by_remark: np.ndarray) -> tuple[float, float]:
    """A jackknife on Fisher's z. One remark's replies are not independent, so they are left out together."""
    count = len(by_remark)
    left_out = np.arctanh([correlation(np.delete(by_remark, row, axis=0)) for row in range(count)])
    margin = stats.t.ppf(0.975, count - 1) * np.sqrt((count - 1) * left_out.var())
    centre = np.arctanh(correlation(by_remark))
    return float(np.tanh(centre - margin)), float(np.tanh(centre + margin))


def affect_at(valence: float) -> Affect:
    return Affect(valence, 0.2, 0.4)


def turned_at_random(axes: Axes, seed: int) -> Axes:
    """One direction for each remark, so that no single lucky or unlucky draw decides."""
    vector = np.random.default_rng(seed // len(VALENCES)).normal(size=len(axes.valence)).astype(np.float32)
    return replace(axes, valence=vector * np.linalg.norm(axes.valence) / np.linalg.norm(vector))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="small", choices=["small", "standard", "large"])
    parser.add_argument("--remarks", type=int, default=12, choices=range(3, len(REMARKS) + 1), metavar="N")
    parser.add_argument("--facts", action="store_true", help="also count right answers to plain questions")
    parser.add_argument("--replies", action="store_true", help="also print each reply")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()

    def show(line: dict) -> None:
        print(
            json.dumps(line) if arguments.json else "  ".join(f"{key} {line[key]}" for key in line),
            flush=True,
        )

    bench, results = Bench(arguments.profile), {}
    for name, way in WAYS.items():
        results[name] = bench.measure(way, REMARKS[: arguments.remarks])
        facts = {"facts_right": bench.facts_right(way)} if arguments.facts else {}
        show({"way": name, **results[name], **facts})
    names = {way: name for name, way in WAYS.items()}
    for (way, heard, valence, _), reply in bench.replies.items() if arguments.replies else ():
        show({"way": names[way], "heard": heard, "valence": valence, "reply": reply})
    show(
        {
            "steered_r": results["steering"]["r"],
            "prompt_r": results["prompt"]["r"],
            "random_r": results["random"]["r"],
            "perplexity_ratio": round(results["steering"]["perplexity"] / results["none"]["perplexity"], 3),
        }
    )


if __name__ == "__main__":
    main()
