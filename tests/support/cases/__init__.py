"""A module for each rule set. Its `cases()` yields a (fight, request) that runs unrefused for each active entry."""
