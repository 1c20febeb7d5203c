"""Quicker ways to the same answers, which rules take where their structure allows. Tests can turn them off.

- Lines: `line_bits` finds runs, `ray_masks` clear paths, and `closed_rays` runs that are shut in.
- Groups: `bit_groups` sizes them, `liberties` finds captured ones, and `chains` the regions that they join.
- Rings: `enclosures` rules them out, and `rim_search` looks for a way out. `shifts` steps whole bitboards.
"""
