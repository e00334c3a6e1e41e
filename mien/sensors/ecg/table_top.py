"""The top of a text file, parted into what its headers say and its first rows of numbers."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import numpy as np

from mien.sensors.ecg.cells import LEADS_OFF, Dialect, guess_dialect
from mien.signals import MienError

Line = tuple[int, str]  # its number, and its text
Row = tuple[int, list[str]]  # its line's number, and its cells

COMMENT_MARKS = ("#", "%", "//")
MIN_ROWS = 20
TYPICAL_ROWS = 200  # this many, taken from well below the headers, show what a row of data is like
MAX_COLUMNS = 512

# A watch writes its export in its owner's language.
_RATE_NAMES = (
    r"sampl\w{0,3}[ _]?(?:rate|fre[qk][a-z]*)|\bfs\b|(?:mess|abtast)(?:rate|frequenz)|[ée]chantillonnage"
    r"|muestreo|campionamento|amostragem|дискретизации|[采採取][样樣][速频頻]?率|サンプ(?:ル|リング)(?:レート|周波数)"
)
_STATED_RATE = re.compile(
    rf"(?:{_RATE_NAMES})\W{{0,8}}(?:hz\W{{0,8}})?(\d+(?:[.,]\d+)?) ?(khz)?", re.IGNORECASE
)
_SPLIT_NUMBER = re.compile(r"[-−]?(?:0|[1-9]\d*)(?:,\d+)?(?:[eE][-+]?\d+)?")
_NO_TWO_INTEGERS = re.compile(r"^[-−]0,\d|,0\d")


@dataclass(frozen=True, slots=True)
class TableTop:
    dialect: Dialect
    rows: list[Row]
    values: np.ndarray  # rows by columns; NaN where a cell is not a number or a time
    names: list[str]  # one for each column, perhaps empty
    stated_rate_hz: float | None


def read_top(file: Path, lines: Sequence[Line]) -> TableTop:
    body = [(number, text) for number, text in lines if not text.startswith(COMMENT_MARKS)]
    dialect = guess_dialect([text for _, text in body[-TYPICAL_ROWS:]])
    if dialect.separator == "," and _is_one_column_of_decimal_commas([text for _, text in lines]):
        dialect = Dialect(";", decimal_comma=True)
    rows, width = _data_rows(file, [(number, dialect.split(text)) for number, text in body], dialect)
    values = np.array([[dialect.value(cell) for cell in _fitted(cells, width)] for _, cells in rows], float)
    headers = [text for number, text in lines if number < rows[0][0]]
    names, rate_hz = _opensignals(file, headers) or (_names(headers, dialect, width), _stated_rate(headers))
    return TableTop(dialect, rows, values, _fitted(names, width), rate_hz)


def _is_one_column_of_decimal_commas(lines: Sequence[str]) -> bool:
    """Under a header that has commas between its own cells, "57,092" looks like two columns."""
    headers = list(takewhile(lambda line: not _SPLIT_NUMBER.fullmatch(line), lines))
    rows = lines[len(headers) : -1]  # the last may be cut short
    if not (headers and rows and all(map(_SPLIT_NUMBER.fullmatch, rows))):
        return False
    wholes = [float(row.replace("−", "-").partition(",")[0]) for row in rows]
    if wholes == sorted(wholes) and wholes[0] < wholes[-1]:
        return False  # times or row numbers
    return _states_the_unit(Dialect(",").split(headers[-1])) or any(map(_NO_TWO_INTEGERS.search, rows))


def _states_the_unit(cells: list[str]) -> bool:
    """As "Unit,µV" does, which is no row of column names."""
    return [cell in ("μV", "uV", "mV") for cell in cells[:2]] == [False, True]


def _fitted(cells: list[str], width: int) -> list[str]:
    return (cells + [""] * width)[:width]


def _data_rows(file: Path, rows: list[Row], dialect: Dialect) -> tuple[list[Row], int]:
    """From the first row that has numbers where the typical one does; and how many columns are filled."""

    def shape(cells: list[str]) -> tuple[int, frozenset[int]]:
        filled = max((index + 1 for index, cell in enumerate(cells) if cell), default=0)
        return filled, frozenset(index for index, cell in enumerate(cells) if dialect.value(cell) is None)

    typical = [cells for _, cells in rows if cells != [LEADS_OFF]][-TYPICAL_ROWS:]
    shapes = Counter(shape(cells) for cells in typical if any(map(dialect.is_number, cells)))
    if shapes.total() <= len(typical) / 2:
        raise MienError(f"{file}: not an ECG; it holds no column of numbers")
    width, worded = shapes.most_common(1)[0][0]
    if width > MAX_COLUMNS:
        raise MienError(f"{file}: {width} columns, and the limit is {MAX_COLUMNS}; save one sample a line")

    def is_data(cells: list[str]) -> bool:
        filled, words = shape(cells)
        return filled >= min(width, 2) and words <= worded and any(map(dialect.is_number, cells))

    start = next(index for index, (_, cells) in enumerate(rows) if cells == [LEADS_OFF] or is_data(cells))
    if len(rows) - start < MIN_ROWS:
        raise MienError(f"{file}: only {len(rows) - start} rows of samples; too short for an ECG")
    return rows[start:], width


def _opensignals(file: Path, headers: Sequence[str]) -> tuple[list[str], float] | None:
    """Each device lists its columns, of which the last are its sensors."""
    if len(headers) < 2 or "opensignals" not in headers[0].lower():
        return None
    try:
        devices = sorted(
            json.loads(headers[1].lstrip("# ")).values(), key=lambda each: each.get("position", 0)
        )
        names = []
        for device in devices:
            sensors = dict(zip(device["column"][::-1], device["sensor"][::-1], strict=False))
            names += ["ECG" if sensors.get(name) == "ECG" else str(name) for name in device["column"]]
        return names, float(devices[0]["sampling rate"])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise MienError(f"{file}, line 2: not the JSON header of an OpenSignals file") from None


def _names(headers: Sequence[str], dialect: Dialect, width: int) -> list[str]:
    """From the last two lines that have the table's width, since units may stand under the names."""
    rows = [dialect.split(line.lstrip("#%/ ")) for line in headers[-2:] if not _STATED_RATE.search(line)]
    if rows and _stated_rate(headers) and _states_the_unit(rows[-1]):
        return []
    fitting = [cells for cells in rows if len(cells) >= width and all(cells[1:width])]
    return [" ".join(parts).strip() for parts in zip(*fitting, strict=False)]


def _stated_rate(headers: Sequence[str]) -> float | None:
    for line in headers:
        if stated := _STATED_RATE.search(line):
            return float(stated[1].replace(",", ".")) * (1000 if stated[2] else 1)
    return None
