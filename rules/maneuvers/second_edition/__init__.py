"""The Combat & Tactics rules that the openings stand on."""
