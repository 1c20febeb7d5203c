"""Settling a game's board, numbers, komi, swap rule and options.

`versions` makes what is tried, `search` chooses and playtests it, `findings` says what each change did, and `run`
keeps it all in a folder.
"""
