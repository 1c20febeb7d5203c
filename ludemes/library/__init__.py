"""Every ludeme, one declaration each, in a folder for each kind. To find one, search for `@ludeme("is Line"`.

- `game` and `match` are the roots of a description, and `numbering` makes a game's `symbol_table`.
- `rules` has the start, play, end and meta rules, `equipment` the pieces and regions, and `boards` the boards.
- `moves` has moves and effects, which are put together from `clauses` such as `(to ...)`.
- `conditions`, `numbers`, `regions` and `arrays` ask about a position.
- `state`, `groups`, `graphs` and `tiles` each have ludemes of several kinds on one subject.
- `roles`, `directions`, `ranges` and `literals` are small arguments that all kinds take.
- `base` has the kinds, `arguments` has helpers for compiling, and `code` is what they all write with.
- `containers`, `labels` and `track_lookup` find the hands, sites and tracks that a rule names.
- `quirks` copies Ludii's accidents, and finds the games in which they could show. It declares no ludeme.
- `symmetry_proof` tells the solver which of the board's symmetries the rules have.
"""
