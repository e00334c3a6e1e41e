"""`mien reset`: the operator's reset, whether or not Mien is running."""

import typer

from mien.cli.options import Json, StateFolder
from mien.cli.output import print_json, show
from mien.config.folders import default_state_folder
from mien.safety.latch import Latch

app = typer.Typer(add_completion=False)


@app.command()
def reset(state: StateFolder = None, as_json: Json = False) -> None:
    """Clear the breaker. A running arm returns slowly to its posture, so stand clear."""
    folder = state or default_state_folder()
    cleared = Latch(folder).reset("operator")
    if as_json:
        causes = [{"cause": trip.cause.value, "detail": trip.detail} for trip in cleared]
        print_json({"breaker": "ok", "cleared": causes})
    elif cleared:
        show(f"Reset. What had tripped the breaker: {'; '.join(trip.detail for trip in cleared)}.")
    else:
        show(f"The breaker in {folder} was not tripped.")
