"""AD&D: its statistics, attack, saving throws, initiative and morale."""
