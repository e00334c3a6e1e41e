"""`mien soul`: checks and shows personas."""

from typing import TYPE_CHECKING, Annotated

import typer

from mien.cli import output
from mien.cli.options import Json, Language
from mien.cli.output import print_json
from mien.language.inert import without_controls

if TYPE_CHECKING:
    from mien.config.soul.persona import Persona

app = typer.Typer(
    add_completion=False, no_args_is_help=True, help="Check a persona, or print one as a SOUL.md."
)

SoulFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A SOUL.md, a character card, or a bundled persona's name.")
]


@app.command()
def check(file: SoulFile, language: Language = None, as_json: Json = False) -> None:
    """Report errors and conflicts by line, and show what Mien makes of the file."""
    from mien.config.soul.source import find_soul, load_soul

    path = find_soul(file, language or "en")
    _, persona, problems = load_soul(path)
    warnings = [problem.describe(str(path)) for problem in problems]
    for warning in warnings:
        output.show(f"warning: {warning}", aside=True)
    if as_json:
        print_json({**_fields(persona), "warnings": warnings})
    else:
        output.show(*_summary(persona))


@app.command()
def show(file: SoulFile, language: Language = None) -> None:
    """Print a persona's text: `mien soul show tutor > SOUL.md` is a start for your own."""
    from mien.config.soul.source import find_soul, soul_text_of

    text, _ = soul_text_of(find_soul(file, language or "en"))
    typer.echo(without_controls(text).encode(), nl=False)


def _fields(persona: "Persona") -> dict[str, object]:
    temperament, lean = persona.temperament, persona.temperament.lean
    return {
        "name": persona.name,
        "values": persona.values,
        "traits": [
            {"name": trait.name, "degree": trait.degree, "remark": trait.remark, "level": trait.level}
            for trait in persona.traits
        ],
        "roles": persona.roles,
        "never": persona.never,
        "constraints": [
            {"when": constraint.when, "effects": constraint.effects, "enforced": constraint.enforced}
            for constraint in persona.constraints
        ],
        "memories": persona.memories,
        "temperament": {
            "lean": {"valence": lean.valence, "arousal": lean.arousal, "dominance": lean.dominance},
            "reactivity": temperament.reactivity,
            "recovery": temperament.recovery,
            "empathy": temperament.empathy,
            "attitude": temperament.attitude,
            "manner": temperament.manner.name.lower(),
        },
        "cool_down_s": persona.cool_down_s,
    }


def _summary(persona: "Persona") -> list[str]:
    temperament, lean = persona.temperament, persona.temperament.lean
    sections = {
        "Values": persona.values,
        "Traits": [f"{trait.name}: {trait.degree}" for trait in persona.traits],
        "Roles": persona.roles,
        "Never": persona.never,
        "Constraints": [
            f"{rule.when}: {'; '.join(rule.effects)}{'' if rule.enforced else ' (wording guidance only)'}"
            for rule in persona.constraints
        ],
        "Shared memories": persona.memories,
        "Temperament": [
            f"leans by valence {lean.valence:+.2f}, arousal {lean.arousal:+.2f},"
            f" dominance {lean.dominance:+.2f}, from a neutral persona",
            f"reactivity {temperament.reactivity:.2f}, recovery {temperament.recovery:.2f},"
            f" empathy {temperament.empathy:.2f}",
            f"speaks in a {temperament.manner.name.lower()} manner",
        ],
    }
    lines = [f"{persona.name} is ready to use."]
    for heading, items in sections.items():
        if items:
            lines += [heading, *(f"  - {item}" for item in items)]
    return lines
