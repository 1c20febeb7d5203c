"""Telling a new game from a known one in disguise."""
