"""Opening the SQLite file, and bringing it up to this version's schema."""

import sqlite3
from importlib.resources import files
from pathlib import Path

import msgspec

Db = sqlite3.Connection
LOCK_WAIT_SECONDS = 5.0


class StoreError(Exception):
    """The database can't be used. The message says why, in words fit for a user or a host."""


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def migrations() -> list[str]:
    """Each numbered script in order. A database's `user_version` is how many it has had."""
    scripts = [each for each in files("data").joinpath("migrations").iterdir() if each.name.endswith(".sql")]
    return [each.read_text(encoding="utf-8") for each in sorted(scripts, key=lambda each: each.name)]


def connect(path: Path) -> Db:
    """Open or create the database. Every commit is on disk before it returns."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The database {path} can't be opened: {error}.") from error
    try:
        _migrate(db, path)
    except sqlite3.Error as error:
        db.close()
        raise StoreError(f"The database {path} can't be used: {error}.") from error
    except StoreError:
        db.close()
        raise
    return db


def _migrate(db: Db, path: Path) -> None:
    scripts = migrations()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > len(scripts):
        raise StoreError(f"The database {path} is from a newer Riposte, and was left untouched. Upgrade the bot.")
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    for number, script in enumerate(scripts[version:], version + 1):
        db.executescript(f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version = {number};\nCOMMIT;")
