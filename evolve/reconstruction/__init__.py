"""Completing a game of which only a part is known."""
