"""The 3d6 skill system: its statistics, attack and turn order."""
