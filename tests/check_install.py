"""Install Riposte in a clean environment outside the checkout, and play through the `riposte` program.

python -m tests.check_install wheel    # A wheel built from the working files.
python -m tests.check_install git      # pip install git+file://..., which takes the last commit.
"""

import argparse
import asyncio
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.support.loopback import Loopback

ROOT = Path(__file__).resolve().parents[1]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(source, folder):
    venv.create(folder / "venv", with_pip=True)
    python, package = folder / "venv/bin/python", f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
        (package,) = folder.glob("*.whl")
    run(python, "-m", "pip", "install", "--no-compile", package, cwd=folder)
    return python


def check_files(folder):
    (installed,) = folder.glob("venv/lib/*/site-packages")
    tracked = run("git", "ls-files", "bot.py", "cogs", "data", "rules", cwd=ROOT).splitlines()
    missing = [each for each in tracked if not (installed / each).exists()]
    assert tracked and not missing, f"not installed: {missing}"
    assert not (installed / "tests").exists() and not (installed / "simcord").exists()


async def play(python, folder):
    riposte = {"script": python.with_name("riposte"), "python": python}
    async with Loopback(folder) as discord:
        bot = await discord.start(**riposte)
        await discord.slash("sheet create", text="Brann, fighter 7, Str 17, hp 48, chain mail, long sword")
        attack = await discord.slash("attack", target="orc", rolls="19 5")
        assert "Brann" in attack.text and not attack.private, attack.text

        backup = await discord.launch("backup", **riposte)
        assert await backup.wait() == 0, backup.output
        practice = await discord.launch("practice", **riposte)
        assert await practice.wait() == 2 and "[practice]" in practice.output, practice.output
        assert await bot.stop() == 0 and "Traceback" not in bot.output, bot.output


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=["wheel", "git"])
    source = parser.parse_args().source
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        python = install(source, folder)
        check_files(folder)
        asyncio.run(play(python, folder))
    print(f"Installed from {source}: every file is there, and the bot plays, backs up and stops.")


if __name__ == "__main__":
    main()
