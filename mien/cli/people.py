"""`mien people`"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mien.cli import options
from mien.cli.flags import existing_state_folder
from mien.cli.output import print_json, show
from mien.config.folders import default_state_folder
from mien.config.loading import load_settings

if TYPE_CHECKING:
    from mien.storage.records import Records

app = typer.Typer(add_completion=False, no_args_is_help=True, help="Who is known, and their voices.")

Name = Annotated[str, typer.Argument(metavar="NAME", show_default=False)]


@app.command("list")
def list_people(
    state: options.StateFolder = None, config: options.Config = None, json: options.Json = False
) -> None:
    """List the people that Mien knows, and whether it knows their voices."""
    from mien.storage.people import listed

    with _opened(existing_state_folder(state), config) as records:
        rows = listed(records)
    for row in rows:
        _print(row, json)
    if not rows:
        typer.echo("Nobody is known by name.", err=True)


@app.command()
def enrol(
    name: Name,
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE...]", help="Sound files of this person alone.")
    ] = None,
    state: options.StateFolder = None,
    config: options.Config = None,
    json: options.Json = False,
) -> None:
    """Add a person and, if they have agreed to it, their voice. It replaces their earlier voice print."""
    from mien.sensors.audio_file import open_sound_file
    from mien.storage import people
    from mien.storage.voice_file import VoiceFile
    from mien.storage.voices import ENOUGH_SPEECH_S, Voices

    name = people.checked_name(name)
    recordings = [(str(file), open_sound_file(file).read()) for file in files or ()]
    voice = people.learned(Voices(VoiceFile(None)), name, recordings) if recordings else None
    with _opened(state or default_state_folder(), config, create=True) as records:
        _print(people.enrol(records, name, voice), json)
    if voice and voice.speech_s < ENOUGH_SPEECH_S:
        typer.echo(
            f"With {ENOUGH_SPEECH_S:.0f} s of speech or more, Mien would be sure more often.", err=True
        )


@app.command()
def forget(
    name: Name, state: options.StateFolder = None, config: options.Config = None, json: options.Json = False
) -> None:
    """Erase a person's voice print. Their memories and notes stay, until `mien memory forget`."""
    from mien.storage import people
    from mien.storage.notebook_file import NotebookFile

    folder = existing_state_folder(state)
    with _opened(folder, config) as records:
        row = people.forget(records, NotebookFile(folder), name)
    if json:
        print_json(row)
        return
    show(f"{row['name']}: " + ("the voice print is erased." if row["voice_forgotten"] else "no voice print."))
    if row["still_known"]:
        print("Their memories and notes stay. `mien memory forget --all --person NAME` erases those.")
    else:
        print("Mien held no memories or notes of theirs, and no longer knows the name.")


def _print(row: dict[str, Any], json: bool) -> None:
    if json:
        print_json(row)
        return
    voice = f"voice from {row['speech_s']} s of speech" if row["voice"] else "by name only"
    if row["enrolled_at"] and not row["voice"]:
        voice = "voice print out of date: enrol again"
    show(f"{row['name']:<20} {voice:<32} memories: {row['memories']}")


@contextmanager
def _opened(folder: Path, config: Path | None, *, create: bool = False) -> Iterator["Records"]:
    from mien.storage.database import FILE_NAME, Database
    from mien.storage.records import Records
    from mien.storage.voice_file import VoiceFile

    settings = load_settings(config)
    with closing(Database(folder if create or (folder / FILE_NAME).exists() else None)) as database:
        yield Records(database, settings.memory, VoiceFile(folder))
