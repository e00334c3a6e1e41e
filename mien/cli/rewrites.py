"""`mien rewrites`: changes proposed for skills that mostly fail."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mien.cli.flags import existing_state_folder
from mien.cli.options import Json, StateFolder
from mien.cli.output import print_json, show
from mien.signals import MienError

if TYPE_CHECKING:
    from mien.skills.notebook import Notebook, Rewrite

LONGEST_DESCRIPTION = 1000  # characters

SkillName = Annotated[str, typer.Argument(metavar="SKILL")]

app = typer.Typer(
    add_completion=False, no_args_is_help=True, help="Review changes to skills that mostly fail."
)


@app.command("list")
def list_(state: StateFolder = None, as_json: Json = False) -> None:
    """Print the proposed rewrites, and the approved ones."""
    from mien.skills.emotion_routing.rewrites import proposals

    pages = _notebook(state).read()
    proposed = proposals(pages)
    for one in proposed:
        if as_json:
            print_json({"status": "proposed", **asdict(one)})
        else:
            turns = f", {one.change_points} of them at a change point" if one.change_points else ""
            show(f"{one.skill} failed in {one.failures} of its last {one.uses} uses{turns}.")
            show(f"  Proposed: {_in_words(one.rewrite)}")
    for skill, rewrite in pages.rewrites.items():
        if as_json:
            print_json({"status": "approved", "skill": skill, "rewrite": asdict(rewrite)})
        else:
            show(f"{skill}, approved: {_in_words(rewrite)}")
    if not (proposed or pages.rewrites or as_json):
        print("No rewrite is proposed or approved.")


@app.command()
def approve(
    skill: SkillName,
    description: Annotated[
        str | None, typer.Option(metavar="TEXT", help="For a skill that you added: describe it anew as well.")
    ] = None,
    state: StateFolder = None,
) -> None:
    """Put a proposed rewrite into effect."""
    from mien.skills.emotion_routing.rewrites import decided, proposals

    if description is not None and not 0 < len(description.strip()) <= LONGEST_DESCRIPTION:
        raise MienError(f"--description must have 1 to {LONGEST_DESCRIPTION} characters")
    notebook = _notebook(state)
    proposal = next((one for one in proposals(notebook.read()) if one.skill == skill), None)
    if proposal is None:
        raise MienError(f"no rewrite is proposed for {skill}; see mien rewrites list")
    rewrite = replace(proposal.rewrite, description=description)
    notebook.change(lambda pages: decided(pages, skill, rewrite))
    show(f"{skill}, approved: {_in_words(rewrite)}")


@app.command()
def reject(skill: SkillName, state: StateFolder = None) -> None:
    """Turn down a proposal or, if there is none, undo an approved rewrite."""
    from mien.skills.emotion_routing.rewrites import decided, proposals

    notebook = _notebook(state)
    pages = notebook.read()
    proposed = any(one.skill == skill for one in proposals(pages))
    if not proposed and skill not in pages.rewrites:
        raise MienError(f"no rewrite is proposed or approved for {skill}; see mien rewrites list")
    kept = pages.rewrites.get(skill) if proposed else None
    notebook.change(lambda latest: decided(latest, skill, kept))
    show(f"{skill} stays as it is." if proposed else f"{skill} is as it was written.")


def _notebook(state: Path | None) -> "Notebook":
    from mien.storage.notebook_file import NotebookFile

    return NotebookFile(existing_state_folder(state))


def _in_words(rewrite: "Rewrite") -> str:
    order = f"where {rewrite.yields_to or 'another skill'} also fits the words, that goes first."
    return (
        f'{order} From the next start, it is described as "{rewrite.description}"'
        if rewrite.description
        else order
    )
