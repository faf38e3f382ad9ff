"""Long calculations, one at a time, on a thread that is neither the event loop's nor the store's."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from rules.dice.work import Work
from rules.errors import InputError

T = TypeVar("T")
MAX_WAITING = 16


class Worker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "odds")
        self._waiting: set[int] = set()

    async def run(self, user: int, calculate: Callable[[Work], T]) -> T:
        """A user has one place in the queue, so that nobody can fill it alone."""
        if user in self._waiting:
            raise InputError("Your last odds are still being worked out. Ask again once they arrive.")
        if len(self._waiting) >= MAX_WAITING:
            raise InputError("Many odds are being worked out just now. Please ask again in a moment.")
        self._waiting.add(user)
        try:
            # Sleeping gives up the interpreter's lock, which another thread would otherwise wait 5 ms for each time.
            work = Work(pause=partial(time.sleep, 0))
            return await asyncio.get_running_loop().run_in_executor(self._thread, calculate, work)
        finally:
            self._waiting.discard(user)
