"""Riposte's command line."""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from cogs.host import config as settings
from cogs.host import process
from cogs.host.client import Riposte, system_face
from cogs.host.config import Config, SetupError
from data.database import StoreError
from rules.dice.questions import Face

PRACTICE_DATABASE, PRACTICE_PORT = Path("practice.db"), 8765
TRY_LATER, NEEDS_THE_HOST = 1, 2
"""Exit statuses. A supervisor should restart the bot after the first, and not after the second."""


def create_bot(config: Config, face: Face = system_face) -> Riposte:
    return Riposte(config, face)


def run(config: Config, args: argparse.Namespace) -> None:
    if not config.token:
        missing = f"DISCORD_TOKEN is not set. {process.HOW_TO_GET_A_TOKEN}"
        if not args.practice_without_token:
            raise SetupError(missing)
        print(f"{missing}\nUntil then, here is the practice table, which needs no Discord.", flush=True)
        return practice(config, args)
    process.start_logging(config)
    return asyncio.run(process.serve(create_bot(config)))


def practice(config: Config, args: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise SetupError(
            'The practice table is an optional extra. In Riposte\'s folder, run: pip install ".[practice]"'
        )
    if args.database.resolve() == config.database.resolve():
        raise SetupError(f"{args.database} is the bot's own database. The practice table needs another file.")
    import_module("cogs.host.practice").run(args.database, args.port)


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ValueError(text)
    return int(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="riposte",
        description="A Discord dice and maneuver bot for AD&D. With no command, it runs the bot.",
        epilog="Settings come from the environment, or from .env in the working folder.",
    )
    top.add_argument("--practice-without-token", action="store_true", help="with no token, open the practice table")
    top.set_defaults(act=run, database=PRACTICE_DATABASE, port=PRACTICE_PORT)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    command = commands.add_parser("practice", help="play in a browser on this machine, without Discord")
    command.add_argument("--port", type=port, default=PRACTICE_PORT, help="default: %(default)s")
    command.add_argument("--database", type=Path, default=PRACTICE_DATABASE, help="default: %(default)s")
    command.set_defaults(act=practice)
    return top


def main(argv: Sequence[str] | None = None) -> int:
    args = parser().parse_args(argv)
    try:
        args.act(settings.load(), args)
    except (SetupError, StoreError, process.Unreachable) as error:
        print(error, file=sys.stderr)
        return TRY_LATER if isinstance(error, process.Unreachable) else NEEDS_THE_HOST
    except KeyboardInterrupt:
        pass
    return 0


if __name__ == "__main__":
    sys.exit(main())
