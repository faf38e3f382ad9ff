"""Dice: the questions that rules ask, their three answerers, and notation."""
