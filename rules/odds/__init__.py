"""Exact odds for actions, found by running the very rules that roll."""

from rules.odds.own_sheet import own_chance

__all__ = ["own_chance"]
