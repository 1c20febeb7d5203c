"""Moves, turns and results. Start at `turn`, then `moves`.

- Generating: `rules` is what a game must supply. `moves` has drafts and sinks, and `record` a move's bytes. `legal`
  lists or draws moves, and an `unboxed_move` needs no record.
- Playing: `turn` plays one move, unless play is `simultaneous`. `last_move` tells rules of it, and `journal` notes
  what a trial did. A search can `guide` its playouts.
- Ending: `results` ranks the players, who may be in `teams`. `tally` is the score of a match.
"""
