"""Moving a named part of one game into another."""

from ludemes.transferring.naming import Subtree, subtrees
from ludemes.transferring.transplant import Mode, transfer, transfer_in_detail

__all__ = ["Mode", "Subtree", "subtrees", "transfer", "transfer_in_detail"]
