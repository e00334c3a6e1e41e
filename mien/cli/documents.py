"""`mien documents`: shows what Mien makes of the lab's documents."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mien.cli import options
from mien.cli.output import print_json, show
from mien.signals import MienError

if TYPE_CHECKING:
    from mien.skills.documents.document import Document

app = typer.Typer(add_completion=False, no_args_is_help=True)

Places = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[FILE or DIR]...", help="By default, the documents of the settings."),
]


@app.callback()
def group() -> None:
    """Check protocols and other documents."""


@app.command()
def check(
    places: Places = None,
    documents: options.Documents = None,
    config: options.Config = None,
    json: options.Json = False,
) -> None:
    """Show each protocol's steps as Mien will read them, and what it will skip."""
    from mien.skills.documents.document import read_document
    from mien.skills.library import check_size, files_in

    faults = 0
    for place in places or [_configured(documents, config)]:
        if not place.exists():
            raise MienError(f"{place}: there is no such file or folder")
        if not (files := files_in(place)):
            raise MienError(f"{place}: it holds no documents")
        size = 0
        for file in files:
            try:
                document = read_document(file)
            except MienError as error:
                faults += 1
                show(f"mien: {error}", aside=True)
                continue
            size += document.size
            check_size(place, size)
            if json:
                print_json(_fields(file, document))
            else:
                show(*_summary(file, document), "")
    raise typer.Exit(1 if faults else 0)


def _configured(documents: str | None, config: Path | None) -> Path:
    from mien.config.loading import load_settings

    if not (place := documents or load_settings(config, {}).skills.documents):
        raise MienError("name a file or a folder, or set skills.documents")
    return Path(place)


def _fields(file: Path, document: "Document") -> dict[str, object]:
    steps = [
        {
            "number": step.number,
            "section": step.section,
            "text": step.text,
            "skipped": [skip.name.lower() for skip in step.skipped],
            "spoken": said,
        }
        for step, said in zip(document.steps, _readings(document), strict=True)
    ]
    return {"file": str(file), "title": document.title, "steps": steps, "left_out": document.left_out}


def _summary(file: Path, document: "Document") -> list[str]:
    count = f"{len(document.steps)} steps" if document.steps else "no steps, so it is only searched"
    lines = [f"{file}: {document.title}: {count}", *(f"  {said}" for said in _readings(document))]
    if document.steps and document.left_out:
        lines.append(f"  Not read as steps: {'; '.join(document.left_out)}")
    return lines


def _readings(document: "Document") -> list[str]:
    from mien.language.words import is_chinese
    from mien.skills.documents.saying import spoken

    steps = document.steps
    chinese = sum(is_chinese(step.text) for step in steps) > len(steps) / 2
    return [spoken(step, chinese, after=last) for last, step in zip([None, *steps], steps, strict=False)]
