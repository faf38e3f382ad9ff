"""What a host can set."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Config:
    database: Path
    token: str = ""
    shard_count: int | None = None
    shard_ids: tuple[int, ...] = ()
    tracker_delay: float = 1.0
    """Seconds for which changes are gathered into one edit of a tracker."""
    defer_after: float = 2.0
    """Seconds after which a slow answer is deferred. Discord allows 3."""
