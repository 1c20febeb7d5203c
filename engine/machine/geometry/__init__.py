"""The board's geometry in play: tables that are made at compile time, and searches over them.

- Directions: `direction_sets` list them, `direction_tables` have their steps and rays, and play decides `facings`.
  `lines` run both ways through a site, and `tracks` along a fixed route.
- Connection: `flood` spreads from a site, `groups` divides the board, and `walls` tests for rings. `subgraph` has
  trees, paths and cycles. `tile_paths` follows colours across tiles.
"""
