"""The game's tables, kept as TOML beside their look-ups."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any


def load(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def band(rows: Sequence[Sequence[int]], figure: int) -> Sequence[int]:
    """The rest of the last row that starts at or under `figure`; the first row for anything lower."""
    return next((row for row in reversed(rows) if row[0] <= figure), rows[0])[1:]
