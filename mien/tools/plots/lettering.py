"""People's own words in a picture. OpenCV's font has only ASCII, so these take one of the system's."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mien.language.words import is_chinese
from mien.tools.plots.drawing import INK, LEFT, RIGHT, WIDTH

log = logging.getLogger(__name__)

SIZE, LINE_HEIGHT, MARGIN = 15, 22, 10
# Debian's and Fedora's, then those of macOS and Windows. Pillow looks for each in the system's folders.
CHINESE_FONTS = (
    "NotoSansCJK-Regular.ttc",
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
    "Hiragino Sans GB.ttc",
    "STHeiti Light.ttc",
    "msyh.ttc",
    "simsun.ttc",
)
LATIN_FONTS = ("DejaVuSans.ttf", "LiberationSans-Regular.ttf", "Arial.ttf", "arial.ttf")

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


def paragraphs(texts: Sequence[str]) -> np.ndarray:
    font = _font(chinese=any(map(is_chinese, texts)))
    lines = [line for text in texts for line in _wrapped(" ".join(text.split()), font)]
    picture = Image.new("RGB", (WIDTH, LINE_HEIGHT * len(lines) + 2 * MARGIN), "white")
    pen = ImageDraw.Draw(picture)
    for row, line in enumerate(lines):
        pen.text((LEFT, MARGIN + LINE_HEIGHT * row), line, INK, font)
    return np.asarray(picture)


def _font(*, chinese: bool) -> Font:
    for name in CHINESE_FONTS if chinese else LATIN_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, SIZE)
    if chinese:
        log.warning("The picture shows boxes for Chinese: install a font such as fonts-wqy-microhei")
    return ImageFont.load_default(SIZE)


def _wrapped(text: str, font: Font) -> Iterator[str]:
    line, width = "", 0.0
    for letter in text:
        line, width = line + letter, width + font.getlength(letter)
        if width > WIDTH - LEFT - RIGHT - SIZE:
            cut = line.rfind(" ", len(line) // 2) + 1 or len(line)
            yield line[:cut]
            line = line[cut:]
            width = font.getlength(line)
    yield line
