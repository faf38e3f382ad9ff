"""The basic AD&D actions, open to everyone."""
