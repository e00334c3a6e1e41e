"""`mien memory`"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mien.cli import options
from mien.cli.flags import existing_state_folder
from mien.cli.output import print_json, show
from mien.config.loading import load_settings
from mien.language.inert import inert_json
from mien.signals import DEFAULT_PERSON, MienError

if TYPE_CHECKING:
    from mien.storage.records import Records

app = typer.Typer(
    add_completion=False, no_args_is_help=True, help="See, delete or export what Mien holds about people."
)

Whose = Annotated[
    str | None,
    typer.Option("--person", metavar="NAME", help="Only this person. Unnamed speakers are 'default'."),
]


@app.command("list")
def list_memories(
    state: options.StateFolder = None,
    person: Whose = None,
    retired: Annotated[
        bool, typer.Option("--retired", help="Also show facts that newer ones replaced.")
    ] = False,
    config: options.Config = None,
    json: options.Json = False,
) -> None:
    """List the memories in use."""
    from mien.storage.records import described

    with _opened(state, person, config) as (records, people):
        rows = [{"person": name, **described(memory)} for name in people for memory in records.memories(name)]
    shown = [row for row in rows if retired or row["status"] != "retired"]
    for row in shown:
        if json:
            print_json(row)
        else:
            show("{id:>5}  {person:<12} {said_at:.10}  {kind:<10} {status:<9}  {text}".format(**row))
    if len(shown) < len(rows):
        typer.echo(f"{len(rows) - len(shown)} retired, which --retired shows.", err=True)
    elif not rows:
        typer.echo("Nothing is stored.", err=True)


@app.command()
def forget(
    words: Annotated[
        list[str] | None, typer.Argument(help="Forget every memory that holds these words.")
    ] = None,
    ids: Annotated[list[int] | None, typer.Option("--id", help="Forget this memory, as listed.")] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Forget the person altogether; with no --person, everyone.")
    ] = False,
    state: options.StateFolder = None,
    person: Whose = None,
    config: options.Config = None,
    json: options.Json = False,
) -> None:
    """Delete memories, with their earlier versions, so that no trace is left in the state folder."""
    from mien.engine.memory.revision import text_holds
    from mien.storage.notebook_file import NotebookFile

    if sum(map(bool, (words, ids, everything))) != 1:
        raise MienError("memory forget: say what to forget, with some of its words, or --id, or --all")
    about = " ".join(words or ())
    erased = []
    with _opened(state, person, config) as (records, people):
        for name in people:
            if everything:
                erased.append(records.forget_person(name))
            else:
                holding = [one.id for one in records.memories(name) if text_holds(one.text, about)]
                erased.append(records.forget(name, ids or holding))
    count, copies = sum(one.count for one in erased), sorted({path for one in erased for path in one.copies})
    notebook = NotebookFile(existing_state_folder(state))
    count += notebook.erase(person, lambda text, _: everything or text_holds(text, about))
    if json:
        print_json({"forgotten": count, "still_in": copies})
        return
    print(f"Memories forgotten: {count}.")
    if copies:
        show("These files still hold the words:", *(f"  {copy}" for copy in copies))
    elif count:
        print("No recording or prompt log that Mien knows of holds the words.")


@app.command()
def export(
    state: options.StateFolder = None,
    person: Whose = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write it here instead.")] = None,
    config: options.Config = None,
    json: options.Json = False,
) -> None:
    """Print all that is held about each person: memories, notes, attitude, permissions and voice print."""
    from mien.storage.notebook_file import NotebookFile

    notebook = NotebookFile(existing_state_folder(state))
    with _opened(state, person, config) as (records, people):
        exports = [records.export(name) | notebook.export(name) for name in people or [DEFAULT_PERSON]]
    if out:
        out.write_text(inert_json(exports, indent=2) + "\n", encoding="utf-8")
    elif json:
        for one in exports:
            print_json(one)
    else:
        print(inert_json(exports, indent=2))


@contextmanager
def _opened(
    state: Path | None, person: str | None, config: Path | None
) -> Iterator[tuple["Records", list[str]]]:
    """The records, and the people meant. Looking creates nothing."""
    from mien.storage.database import FILE_NAME, Database
    from mien.storage.records import Records
    from mien.storage.voice_file import VoiceFile

    settings = load_settings(config, {"person": person})
    folder = existing_state_folder(state)
    with closing(Database(folder if (folder / FILE_NAME).exists() else None)) as database:
        records = Records(database, settings.memory, VoiceFile(folder))
        yield records, [settings.person] if settings.person else records.people()
