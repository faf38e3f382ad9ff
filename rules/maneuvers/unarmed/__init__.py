"""Punching, wrestling and martial arts, by the results table."""
