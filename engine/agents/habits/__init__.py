"""Mindless players, who follow one rule of thumb and make no search.

`kinds` describes them, `player` writes their code, and `games` has the functions that Python calls.
"""
