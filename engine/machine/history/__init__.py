"""What earlier moves leave for later ones.

This turn's `visited_sites`, the last move's `pending` values, and `remembered` values. `repetition` logs each
`position_hash`.
"""
