"""Slowing one user's flood without slowing anyone else."""


class FloodLimit:
    """Each user may do `per_minute` things at once, and earns them back evenly over a minute. 0 is no limit."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._spent: dict[int, tuple[float, float]] = {}
        """By user, oldest first: how much of the allowance was in use, and when."""

    def wait(self, user: int, now: float) -> float:
        """Count one action and return 0, or return the seconds until one will be allowed."""
        if not self._per_minute:
            return 0
        while self._spent and self._spent[oldest := next(iter(self._spent))][1] <= now - 60:
            del self._spent[oldest]
        spent, then = self._spent.get(user, (0, now))
        spent = max(spent - (now - then) * self._per_minute / 60, 0) + 1
        if spent > self._per_minute:
            return (spent - self._per_minute) * 60 / self._per_minute
        self._spent.pop(user, None)
        self._spent[user] = (spent, now)
        return 0
