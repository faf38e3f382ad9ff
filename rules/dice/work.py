"""A budget for working out odds, counted in operations so that the same question always gets the same answer."""

from collections.abc import Callable

from rules.errors import InputError

BUDGET = 10_000_000
"""In units of one small addition to a table: a second or two in all."""
_BETWEEN_PAUSES = 2_000


class TooMuchWork(InputError):
    def __init__(self) -> None:
        super().__init__("Those odds are past the limit on work for one question. Try something smaller.")


class Work:
    """`pause` is called often, so that a worker thread can let others run."""

    def __init__(self, budget: int = BUDGET, pause: Callable[[], object] = lambda: None) -> None:
        self.left, self.pause = budget, pause
        self._unpaused = 0

    def expect(self, amount: int) -> None:
        """Refuse now what could not be finished."""
        if amount > self.left:
            raise TooMuchWork

    def spend(self, amount: int) -> None:
        self.expect(amount)
        self.left -= amount
        self._unpaused += amount
        if self._unpaused > _BETWEEN_PAUSES:
            self._unpaused = 0
            self.pause()
