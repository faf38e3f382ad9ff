"""Taking off what a phone, a forum or a PDF has put on a text."""

import html
import re
from itertools import pairwise

from rules.names import plain

_UNPRINTABLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_LINE_BREAK = re.compile(r"⏎|<br ?/?>|</(?:p|li|tr)>", re.IGNORECASE)
_MARKUP = re.compile(
    r"\[/?(?:[biu]|size|color|font|center|spoiler|quote|code|list|\*)(?:=[^\]\n]{0,30})?\]"
    r"|</?(?:[biup]|strong|em|li|ul|span|div)>|```|\*{2,}|\|\|",
    re.IGNORECASE,
)
_EMPHASISED_LABEL = re.compile(r"(?<!\w)([*_])([^\n*_]{1,60})\1(?=:| ?[-\d(]|\n|(?<=:.))")
_LEADERS = re.compile(r"\.{2,}|_{2,}")
_BULLET = re.compile(r"^(?:[-•▶►▪◦·>]|#{1,4}) (?!of\b|att?\b|attacks)", re.IGNORECASE)
_DASHED = re.compile(r"\b(?:hd|hit dice|str(?:ength)?|dex(?:terity)?|level|damage|dmg) ?- ?\d", re.IGNORECASE)
_DASH_AFTER_LABEL = re.compile(
    r"\b(ac|class|hd|dice|hp|points|thac[0o]|level|mv|move|damage|dmg|xp|name|race|str|int|wis|dex|con|cha|strength"
    r"|intelligence|wisdom|dexterity|constitution|charisma) ?- ?(?=-?\w)",
    re.IGNORECASE,
)
_HYPHENATED = re.compile(r"(?<=[a-z])(?<!half)-(?:\n| (?!and\b|or\b))(?=[a-z])|(?<=[A-Z]{2})-\n(?=[A-Z]{2})")
_BROKEN_AT_A_SIGN = re.compile(r"(?<=[\w\"'][-/+])\n(?=\w)|(?<=\d)\n(?=[-/+]\d)")
_MAIN_LABEL = re.compile(r"(?<![a-z])(?:ac|hd|hp|armou?r class)(?![a-z])", re.IGNORECASE)
_CARRIES_ON = re.compile(
    r"(?:hp|hit points?|points|damage|ft|feet|each|flying)\b(?![ :]{1,2}\d)|[(\[]|\+\d"
    r"|\d[\dd/+-]*+(?:['\",;]|$| (?![A-Za-z]{3}|[x×]))"
)
"""What no creature's name begins with."""
_FULL_LINE = 24


def _runs_on(line: str, following: str) -> bool:
    """Whether a line was broken only because it was full."""
    if len(line) < _FULL_LINE or not following or following.startswith('"'):
        return False
    if line[-1] in ",;(&" or line.endswith((" -", " area", " room")) or _CARRIES_ON.match(following):
        return True
    if set(_MAIN_LABEL.findall(line.lower())) & set(_MAIN_LABEL.findall(following.lower())):
        return False
    in_a_sentence = re.search(r"(?:[a-z]{2} |\. [^;:]*|^[^;:]*)[a-z]+$", line[-80:], re.IGNORECASE)
    return bool(in_a_sentence and re.match(r"(?![^,;.(]{0,30}:)[a-z].*[\d;.()]", following[:80]))


def _rejoined(text: str) -> str:
    return "".join(line + (" " if _runs_on(line, after) else "\n") for line, after in pairwise([*text.split("\n"), ""]))


def tidy(text: str) -> str:
    """Plain punctuation and single spaces, without markup, bullets, or a PDF's hyphens and line breaks."""
    text = re.sub(r"&(?:nbsp|amp|quot|#\d{2,4});", lambda entity: html.unescape(entity[0]), text)
    text = plain(re.sub(r"\u00ad\r?\n", "", re.sub(r"(?<=\d)½", " ½", _UNPRINTABLE.sub("", text))))
    text = plain(text)  # Again, for the punctuation that was inside characters such as ¼.
    text = _LEADERS.sub(" ", _MARKUP.sub("", _LINE_BREAK.sub("\n", text)))
    text = re.sub(r"(?<=\d) ?\*(?=\w)", "x", _EMPHASISED_LABEL.sub(r"\2", text))
    lines = (_BULLET.sub("", " ".join(line.split())) for line in text.splitlines())
    text = _BROKEN_AT_A_SIGN.sub("", _HYPHENATED.sub("", "\n".join(lines)))
    text = _rejoined(text) if _MAIN_LABEL.search(text) else text
    if _DASHED.search(text):
        # Where "HD - 3" is written, "AC - 5" is not negative.
        text = _DASH_AFTER_LABEL.sub(r"\1: ", text)
    return text.replace(" :", ":").strip()


def on_one_line(words: str) -> str:
    """A name or a note as `tidy` will leave it in the middle of a line."""
    return tidy(f"({' '.join(words.split())})")[1:-1].strip()
