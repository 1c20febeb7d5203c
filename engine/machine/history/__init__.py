"""What earlier moves leave for later ones.

This turn's `visited_sites`, and the last move's `pending` values. `repetition` logs each `position_hash`.
`live_state` is all that can affect the rest of the game.
"""
