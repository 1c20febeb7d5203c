"""The passes over the IR. Each matches the shape of a node, and gives a quicker one that means the same.

- Moves: `draws` draws one by its `numbering`, with `numbered_loops`, `numbered_paths` and `numbered_pieces`.
  `existence` tells whether there is any, and `attacks` whether any ends on a site, by `attack_masks`.
  `lookahead` and `rolls` leave out trials, and `sowing` sows in one action. `shapes` has what these ask of a node.
- Bitboards: `masks` makes a test of all sites at once, for `prefilter` and `flanks`. `short_moves` and
  `parallel_pieces` find steps and hops in `lanes` or `scattered_paths`. `neighbours` uses `shifts`, and slides use
  `ray_masks`.
- Patterns: `lines` uses `line_bits`, and `flanks` uses `closed_rays`. `groups` uses `bit_groups`, `chains`,
  `liberties`, `enclosures` and `rim_search`. `piece_counts` counts by lists.
- `shared_functions` writes a long rule once.
"""

from engine import ir
from engine.optimiser.attacks import find_some_onto
from engine.optimiser.draws import draw_by_number
from engine.optimiser.existence import find_some
from engine.optimiser.flanks import pick_closed_rays
from engine.optimiser.groups import (
    mark_chains,
    rule_out_pockets,
    share_liberties,
    size_on_bitboards,
    stop_counting,
)
from engine.optimiser.lines import unroll_line, use_level_bits, use_line_bits
from engine.optimiser.lookahead import join_in_line, skip_certain_test, thaw
from engine.optimiser.masks import mask_filter
from engine.optimiser.neighbours import expand_bitboard, settle_centre, surround_bitboard, tabulate_lines
from engine.optimiser.parallel_pieces import skip_other_sites
from engine.optimiser.piece_counts import count_by_list, visit_by_list
from engine.optimiser.prefilter import prefilter
from engine.optimiser.rolls import foresee_roll
from engine.optimiser.shared_functions import share_if_long
from engine.optimiser.short_moves import shorten_hops
from engine.optimiser.sowing import sow_at_once, sow_round_ring

PASSES: ir.Passes = {
    ir.Draw: [draw_by_number],
    ir.Some: [find_some],
    ir.SomeOnto: [find_some_onto],
    ir.Perform: [sow_at_once],
    ir.ForSites: [prefilter],
    ir.ForTargets: [prefilter],
    ir.ForPieces: [skip_other_sites],
    ir.Hops: [shorten_hops],
    ir.After: [foresee_roll],
    ir.Allowed: [skip_certain_test],
    ir.Frozen: [thaw],
    ir.Product: [join_in_line],
    ir.Sowing: [sow_round_ring],
    ir.Flanked: [pick_closed_rays],
    ir.Enclosed: [share_liberties],
    ir.Where: [mask_filter],
    ir.Expanded: [expand_bitboard],
    ir.Around: [settle_centre, surround_bitboard],
    ir.Along: [tabulate_lines],
    ir.InLine: [use_line_bits, unroll_line],
    ir.InSpace: [use_level_bits],
    ir.GroupSizes: [size_on_bitboards],
    ir.Joins: [mark_chains],
    ir.Pockets: [rule_out_pockets],
    ir.PieceCount: [count_by_list],
    ir.OccupiedSites: [visit_by_list],
    ir.Compare: [stop_counting],
    ir.All: [share_if_long],
    ir.Either: [share_if_long],
    ir.Choose: [share_if_long],
}
