"""The real bot with one thing changed that no setting reaches."""

from tests.support.loopback.process import BOT


def altered_bot(folder, statement):
    """A script to pass to `Loopback.start`."""
    script = folder / "altered_bot.py"
    script.write_text(f"import sys\nsys.path[0] = {str(BOT.parent)!r}\nimport bot\n{statement}\nsys.exit(bot.main())\n")
    return script
