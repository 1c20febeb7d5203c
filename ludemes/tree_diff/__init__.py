"""How two trees differ. One cheapest mapping between them is told in two ways.

`distance` counts it node by node, and `changes` lists it as whole subtrees.
"""

from ludemes.tree_diff.steps import Distance, distance
from ludemes.tree_diff.subtrees import SubtreeChange, changes

__all__ = ["Distance", "SubtreeChange", "changes", "distance"]
