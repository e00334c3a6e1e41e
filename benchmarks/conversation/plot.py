"""What each system pays in cut-offs for a shorter wait."""

from itertools import cycle
from pathlib import Path

LABELS = {"mien": "Mien", "embedded": "Mien, embedded model", "tuned": "Pipecat, tuned", "pipecat": "Pipecat"}
LABEL_OFFSETS_PT = ((-12, -13), (4, 5), (-4, 7))  # points that coincide keep their labels apart


def plot_delay_against_cut_offs(rows: list[dict], utterances: int, file: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    for system, label in LABELS.items():
        if own := [row for row in rows if row["system"] == system and row["ms"]]:
            axes.plot([row["ms"] for row in own], [row["cutoffs"] for row in own], "o-", label=label)
        for row, offset in zip(own, cycle(LABEL_OFFSETS_PT)):
            if row["pause_s"]:
                place = (row["ms"], row["cutoffs"])
                axes.annotate(f"{row['pause_s']} s", place, offset, textcoords="offset points", fontsize=8)
    axes.set(xlabel="median delay (ms)", ylabel=f"cut-offs in {utterances}", xlim=(0, None))
    axes.set_ylim(-0.5, max(row["cutoffs"] for row in rows) + 2)
    axes.yaxis.get_major_locator().set_params(integer=True)
    axes.legend(title="by shortest pause", frameon=False)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(file, metadata={"Date": None, "Creator": None})
