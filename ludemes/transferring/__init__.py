"""Moving a named part of one game into another."""

from ludemes.transferring.naming import Subtree, subtrees
from ludemes.transferring.transplant import transfer

__all__ = ["Subtree", "subtrees", "transfer"]
