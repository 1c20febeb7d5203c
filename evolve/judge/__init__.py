"""Playtesting a game, and the verdict on it."""
