"""A PDF as poppler reads it: each page's words, with their places."""

import html
import re
import subprocess
from typing import NamedTuple

MARGIN = 25 / 25.4 * 72
# Poppler's box round a word is its font's, which is a little taller than its ink.
SLACK_ACROSS, SLACK_DOWN = 2.5, 9


class Word(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float


class Sheet(NamedTuple):
    width: float
    height: float
    words: list
    number: str


def pdftotext(pdf, *options):
    command = ["pdftotext", *options, "-", "-"]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


def sheets(pdf):
    found = []
    pages = re.findall(
        r'<page width="(.*?)" height="(.*?)">(.*?)</page>', pdftotext(pdf, "-bbox"), re.S
    )
    for width, height, body in pages:
        boxes = re.findall(
            r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', body
        )
        words = [Word(html.unescape(text), *map(float, box)) for *box, text in boxes]
        lowest = max(words, key=lambda word: word.top)
        words.remove(lowest)
        found.append(Sheet(float(width), float(height), words, lowest.text))
    return found


def outside_margins(pages):
    return [
        (page.number, word)
        for page in pages
        for word in page.words
        if min(word.left, page.width - word.right) < MARGIN - SLACK_ACROSS
        or min(word.top, page.height - word.bottom) < MARGIN - SLACK_DOWN
    ]


def squeezed(text):
    return "".join(text.split())
