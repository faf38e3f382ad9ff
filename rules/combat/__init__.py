"""A fight: combatants, effects, actions and the round. It knows no maneuver by name."""
