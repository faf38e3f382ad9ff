"""A bot in a process of its own."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

BOT = Path(__file__).parents[3] / "bot.py"
_LAUNCHER = Path(__file__).with_name("launcher.py")
_INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "SYSTEMROOT", "LD_LIBRARY_PATH")


class BotProcess:
    def __init__(self, process, log):
        self._process, self._log, self.pid = process, log, process.pid

    @classmethod
    async def launch(cls, url, log, arguments, env, script=BOT, python=sys.executable):
        """It runs in the log's folder, and inherits no setting or proxy. A variable that is None stays unset."""
        env = {name: os.environ.get(name) for name in _INHERITED} | env
        with log.open("wb") as output:
            process = await asyncio.create_subprocess_exec(
                *map(str, [python, "-u", _LAUNCHER, url, script, *arguments]),
                env={name: str(value) for name, value in env.items() if value is not None},
                cwd=log.parent,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        return cls(process, log)

    @property
    def output(self):
        """Standard output and standard error so far."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def running(self):
        return self._process.returncode is None

    async def wait(self, seconds=60):
        """Its exit status."""
        return await asyncio.wait_for(self._process.wait(), seconds)

    async def stop(self, how=signal.SIGTERM):
        with suppress(ProcessLookupError):
            self._process.send_signal(how)
        return await self.wait()

    async def kill(self):
        """None of its clean-up code runs."""
        await self.stop(signal.SIGKILL)
