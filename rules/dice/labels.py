"""Telling a label from dice or arithmetic that was mistyped."""

import re

from rules.dice.syntax import SHEET_NAMES

_BRACKETS = "If it is only a label, put it in [brackets]."
_SUSPECT = re.compile(
    r"(?P<bracketed>\[[^\]]*\]|<(?:@[!&]?|\#|a?:\w+:)\d+>|\bac\s*-\s*\d+)"
    r"|(?P<dice>(?<![^\W\d])\d*d(?:\d|%|f\b)|\b\d+\s*d\b|^d\W*$)"
    rf"|(?P<sheet>@(?:{'|'.join(SHEET_NAMES)})\b)"
    r"|(?P<words>^(?:(?:drop|keep|reroll)\s+(?:the\s+)?(?:low|high|best|worst|\d)|(?:with\s+)?(?:dis)?adv(?:antage)?\b))"
    r"|(?:[+*×÷^<>=]|(?<!\w)[-/x]|\b(?:plus|minus|times)\b)\s*\(?\d|\b\d+\s*[-/x]\s*\d"
    r"|^(?:\d(?!\d*(?:st|nd|rd|th)\b)|[-+/×÷^=<>)\]%!]|[.,(#]\s*\d|\W+$(?<=[*x(.,])|x$)"
    r"|^(?:k[hl]?|[dp][hl]?|r[ora]?|m[ia]|e|t)(?:\s*\d|$)",
    re.IGNORECASE,
)
_ADVICE = {
    "dice": f"Join dice with +, or put ; between separate rolls. {_BRACKETS}",
    "sheet": "Put an operator before a number from the sheet, as in 3d10 <= @dex.",
    "words": f"Write it as 4d6dl1, 2d20kh1, 2d20kl1 or 2d6ro1. {_BRACKETS}",
}


def fault_in(label: str) -> tuple[int, str] | None:
    """Where the label looks like part of the roll, and what to do about it."""
    for found in _SUSPECT.finditer(label):
        if found.lastgroup != "bracketed":
            usual = f"It looks like part of the roll: put the whole sum first, as in d20+3 to hit. {_BRACKETS}"
            return found.start(), _ADVICE.get(found.lastgroup or "", usual)
    return None
