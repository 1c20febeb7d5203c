"""What earlier moves leave for later ones.

This turn's `visited_sites`, and the last move's `pending` values. `repetition` logs each `position_hash`.
"""
