"""Jo'Mase's combat maneuvers: seven won by a critical hit, and six open to anyone."""
