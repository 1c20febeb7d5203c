"""The game machine: what every compiled game has, whatever its rules.

Nearly every function here runs once, at compile time, and writes code. Start at `program`, then `turn` and `moves`.

Compiling
    `setup` is what is fixed beforehand, and `rules` is what a game must supply. `program` makes a module of them.
    `code` is the builder that rules write with, and `stage` the order in which functions are written.
The state
    `memory_map` places it, `layout` gives a field room when it is asked for, and `fields` has the machine's own.
    `events` keep other fields up. `limits` are the numbers that Ludii's storage holds.
Moves
    `steps` has actions and consequences, and `assignment` the plainest action. `moves` has drafts and sinks, and
    `record` a move's bytes. `legal` lists or draws moves, `turn` plays one, and `results` ranks the players.
    `modes` and `choices` add simultaneous play. `journal` notes what a trial did.
Pieces
    `site_view` reads what is on a site, and `levels` goes through a stack. `pieces` has the actions that change
    them, which a `storage` carries out: `flat_pieces`, or `stacked_pieces` on the pool in `stacks`. `contents` tells
    fields of each change, and `arrivals` and `piece_list` keep Ludii's order of pieces.
    `leftovers` are the attributes that it forgets to clear in a stack, and `large_stacks` has the lists that it
    keeps for `largeStack:True`.
    `large_pieces` cover several cells.
    `accidents` notes the actions that make or lose pieces unasked.
Regions
    `sites` has sets of sites, and `lists` has lists of numbers. Both grow in `buffers`.
Directions
    `direction_sets` are lists of them, `direction_tables` tabulates their steps and rays,
    and `bearings` has those that play decides.
    `lines` run both ways through a site. `wrapping` drops the moves that a wrapped board gives twice.
Connection
    `flood` spreads from a site, `groups` divides the board, and `walls` tests for rings. `subgraph` has trees,
    paths and cycles. `tile_paths` follows colours across tiles.
Tracks
    `tracks` has their tables, `progress` tells a site's visits apart, and `sowing` drops seeds.
Chance
    `random` is the generator, `chance` the one in the state, and `dice` the coming roll.
History
    `last_move`, this turn's `visits`, `pending` values, `memories`, and `deferred` captures. `repetition` logs
    positions by their `digests`.
Players
    `teams`, and the `tally` of a match.
Speed
    `fast` has quicker ways to the same answers.
"""
