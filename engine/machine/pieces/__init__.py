"""Changes to the pieces. Start at `actions`, which a `storage` carries out.

- Storage: `flat` sites, `stacked` ones with their `level_bits`, and `large_stacks`.
- Ludii's accidents: `quirks` notes the actions that make or lose pieces unasked, and `stale_attributes` are those that
  it forgets to clear in a stack. `piece_order` is the order in which it finds pieces, at need from its `owned_list`.
- Particular kinds: `large_pieces`, `dice`, `sowing`, `deferred_captures`, and `track_counts` where a track loops back.
"""
