"""Word's .docx, through python-docx. Word keeps an item's number out of its text, so it is counted here."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import docx
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from mien.signals import MienError
from mien.skills.documents.blocks import (
    BULLET,
    Block,
    Kind,
    Skip,
    blocks_of_lines,
    from_symbol_font,
    plain_spaces,
    raised,
    rows_of,
)
from mien.skills.documents.latex import fraction, grouped, subscript

MAX_UNPACKED_BYTES = 100 * 1024 * 1024
MAX_XML_BYTES = 20 * 1024 * 1024
TWIPS_PER_COLUMN = 120

Element = Any  # of lxml
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_NOT_TEXT = ("del", "moveFrom", "instrText", "Fallback")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_PLAIN_MATH = ("oMath", "oMathPara", "e", "num", "den", "sub", "sup", "func", "fName", "box", "r", "t")


def word_blocks(file: Path) -> list[Block]:
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
    xml_bytes = sum(one.file_size for one in members if one.filename.endswith(".xml"))
    if sum(one.file_size for one in members) > MAX_UNPACKED_BYTES or xml_bytes > MAX_XML_BYTES:
        raise MienError(
            f"{file}: unpacked, over the limit of {MAX_UNPACKED_BYTES >> 20} MB, "
            f"or {MAX_XML_BYTES >> 20} MB of XML"
        )
    document = docx.Document(str(file))
    return list(_Reader(document).blocks(document.element.body))


class _Reader:
    def __init__(self, document: Any) -> None:
        self._styles = {one.get(qn("w:styleId")): one for one in document.styles.element.iter(qn("w:style"))}
        parts = {one.reltype.rpartition("/")[2]: one for one in document.part.rels.values()}
        self._numbering = parts["numbering"].target_part.element if "numbering" in parts else None
        self._notes = {
            (f"{kind}Reference", note.get(qn("w:id"))): note
            for kind in ("footnote", "endnote")
            if f"{kind}s" in parts
            for note in parse_xml(parts[f"{kind}s"].target_part.blob)
        }
        self._counts: dict[str, dict[int, int]] = {}
        self._lists_begun: set[str] = set()

    def blocks(self, parent: Element) -> Iterator[Block]:
        for child in parent:
            match _name(child):
                case "p":
                    yield from self._paragraph(child)
                case "tbl":
                    yield from self._table(child)
                case "sdt" | "sdtContent" | "customXml" | "ins":
                    yield from self.blocks(child)
                case "altChunk":
                    yield Block(Skip.PAGE.value)

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        style = _value(self._styles.get(_value(paragraph, "pPr/pStyle")), "name").lower()
        is_deleted = _find(paragraph, "pPr/rPr/del") is not None
        marker, indent = ("", 0) if is_deleted else self._marker(paragraph)
        text = plain_spaces(self._text(paragraph)).strip("\n")
        if style.startswith("toc") or not text.strip():
            yield from [Block("", marker=marker)] if marker else ()  # it may number a table's row
            return
        outline = self._inherited(paragraph, "outlineLvl")
        level = 0 if style == "title" else int(outline) + 1 if outline.isdigit() and outline != "9" else None
        if level is not None and not text.rstrip().endswith((".", "。")):
            yield Block(f"{marker} {text}".strip(f" {BULLET}"), Kind.HEADING, depth=level)
            return
        lines = [" " * indent + line for line in text.split("\n")]
        first, *others = blocks_of_lines(
            [f"{BULLET} {text.splitlines()[0]}", *lines[1:]] if marker else lines
        )
        if marker:
            first = replace(first, marker=marker, depth=indent)
        elif (
            not first.marker
            and len(text) < 60
            and _is_bold(paragraph)
            and not re.search(r"[.!。:：]\s*$", text)
        ):
            first = replace(first, text=f"{first.text}:")
        yield from (first, *others)

    def _table(self, table: Element) -> Iterator[Block]:
        rows: list[list[str]] = []
        for row in (one for one in table.iter(qn("w:tr")) if next(one.iterancestors(qn("w:tbl"))) is table):
            cells: list[str] = []
            for cell in (one for one in row.iter(qn("w:tc")) if next(one.iterancestors(qn("w:tr"))) is row):
                blocks = list(self.blocks(cell))
                text = " ".join(f"{one.marker} {one.text}".strip(f" {BULLET}") for one in blocks)
                goes_on = _find(cell, "tcPr/vMerge") is not None and _value(cell, "tcPr/vMerge") != "restart"
                text = rows[-1][len(cells)] if goes_on and rows and len(cells) < len(rows[-1]) else text
                span = min(int(_value(cell, "tcPr/gridSpan") or 1), 63)
                cells += [text, *[text if not rows else ""] * (span - 1)]
            if _find(row, "trPr/del") is None:
                rows.append(cells)
        yield from rows_of(rows)

    def _marker(self, paragraph: Element) -> tuple[str, int]:
        """Its number as Word shows it, and its indent."""
        list_id, level = (
            self._inherited(paragraph, "numPr/numId"),
            int(self._inherited(paragraph, "numPr/ilvl") or 0),
        )
        indent = _find(paragraph, "pPr/ind")
        twips = indent.get(qn("w:left"), "0") if indent is not None else "0"
        instance = _with_id(self._numbering, "num", "numId", list_id)
        abstract_id = _value(instance, "abstractNumId")
        abstract = _with_id(self._numbering, "abstractNum", "abstractNumId", abstract_id)
        if abstract is None:
            return "", min(40, int(twips) // TWIPS_PER_COLUMN) if twips.isdigit() else 0
        overrides = [_with_id(instance, "lvlOverride", "ilvl", str(at)) for at in range(9)]
        levels = [
            own
            if (own := _find(overrides[at], "lvl")) is not None
            else _with_id(abstract, "lvl", "ilvl", str(at))
            for at in range(9)
        ]
        level = min(max(level, 0), 8)
        counts = self._counts.setdefault(abstract_id, {})
        if list_id not in self._lists_begun:
            self._lists_begun.add(list_id)
            counts |= {
                at: int(start) - 1 for at in range(9) if (start := _value(overrides[at], "startOverride"))
            }
        starts = [int(_value(one, "start") or 1) for one in levels]
        counts[level] = counts.get(level, starts[level] - 1) + 1
        for deeper in [at for at in counts if at > level]:
            del counts[deeper]

        def shown(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            return _numeral(counts.get(at, starts[at]), _value(levels[at], "numFmt"))

        is_bullet = _value(levels[level], "numFmt") == "bullet"
        marker = BULLET if is_bullet else re.sub("%([1-9])", shown, _value(levels[level], "lvlText")).strip()
        return marker, 4 * level + 2 * (is_bullet or not re.search(r"\d", marker))

    def _inherited(self, paragraph: Element, path: str) -> str:
        """A property of the paragraph, or else of its style, or of one that the style is based on."""
        owner, style_id = paragraph, _value(paragraph, "pPr/pStyle")
        for _ in range(10):
            if found := _value(owner, f"pPr/{path}"):
                return found
            owner = self._styles.get(style_id)
            style_id = _value(owner, "basedOn")
        return ""

    def _text(self, element: Element) -> str:
        parts, was_raised = [], False
        for child in element:
            text, is_raised = self._piece(child), _value(child, "rPr/vertAlign") == "superscript"
            if (
                text and is_raised and not text.startswith(" (")
            ):  # Word may cut one exponent into several runs
                text = text if was_raised else raised(text) if text not in "-−" else "^-"
            was_raised = is_raised if text else was_raised
            parts.append(text)
        return "".join(parts)

    def _piece(self, element: Element) -> str:
        name = _name(element)
        if name in _NOT_TEXT or name.endswith("Pr"):
            return ""
        if name == "t":
            return str(element.text or "")
        if name == "sym":
            is_known = element.get(qn("w:font")) == "Symbol"
            return (
                from_symbol_font(chr(int(element.get(qn("w:char")), 16))) if is_known else Skip.SYMBOL.value
            )
        if name in ("oMath", "oMathPara"):
            return Skip.FORMULA.value if Skip.FORMULA.value in (math := _math(element)) else math
        if name in ("drawing", "pict", "object"):
            boxed = " ".join(self._text(one) for box in element.iter(qn("w:txbxContent")) for one in box)
            return f" {boxed or (Skip.FORMULA if name == 'object' else Skip.PICTURE).value} "
        if (note := self._notes.pop((name, element.get(qn("w:id"))), None)) is not None:
            return f" ({' '.join(self._text(one).strip() for one in note)})"
        if name == "r" and any(
            _is_set(element, f"rPr/{hidden}") for hidden in ("strike", "dstrike", "vanish")
        ):
            return ""
        fonts = _find(element, "rPr/rFonts")
        text = _CHARACTERS.get(name) or self._text(element)
        return from_symbol_font(text) if fonts is not None and fonts.get(qn("w:ascii")) == "Symbol" else text


def _math(element: Element) -> str:
    name = _name(element)
    if name.endswith("Pr") or name in ("del", "bookmarkStart", "bookmarkEnd", "proofErr"):
        return ""
    parts = [(_name(child), _math(child)) for child in element]
    named = dict(parts)
    match name:
        case "t":
            return str(element.text or "").replace("*", "×")
        case "f":
            return fraction(named.get("num", ""), named.get("den", ""))
        case "sSup" | "sSub" | "sSubSup":
            power = f"^{grouped(named['sup'])}" if named.get("sup") else ""
            return named.get("e", "") + subscript(named.get("sub", "")) + power
        case "d":
            return f"({', '.join(text for kind, text in parts if kind == 'e')})"
        case "rad" if not named.get("deg"):
            return f"√{grouped(named.get('e', ''))}"
    is_plain = name in (*_PLAIN_MATH, "deg", "ins")
    return "".join(text for _, text in parts) if is_plain else Skip.FORMULA.value


def _numeral(count: int, style: str) -> str:
    if style.endswith("Letter") and 0 < count <= 26:
        letters = chr(ord("a") + count - 1)
    elif style.endswith("Roman") and 0 < count <= len(_ROMAN):
        letters = _ROMAN[count - 1]
    else:
        from cn2an import an2cn  # slow to import

        return str(an2cn(count) if "Counting" in style or "ideograph" in style else count)
    return letters.upper() if style.startswith("upper") else letters


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _find(element: Element, path: str) -> Element:
    return None if element is None else element.find("/".join(qn(f"w:{name}") for name in path.split("/")))


def _value(element: Element, path: str) -> str:
    found = _find(element, path)
    return "" if found is None else str(found.get(qn("w:val"), ""))


def _is_set(element: Element, path: str) -> bool:
    return _find(element, path) is not None and _value(element, path) not in ("0", "false", "off")


def _is_bold(paragraph: Element) -> bool:
    return all(_is_set(run, "rPr/b") for run in paragraph.iter(qn("w:r")) if _find(run, "t") is not None)


def _with_id(parent: Element, name: str, attribute: str, wanted: str) -> Element:
    children = () if parent is None else parent.findall(qn(f"w:{name}"))
    return next((one for one in children if one.get(qn(f"w:{attribute}")) == wanted), None)
