"""Ludii's language: reads `.lud` descriptions, and compiles them into games that play."""

from ludemes.errors import LudemeError, Unsupported
from ludemes.library.boards import load_board
from ludemes.loading import load
from ludemes.syntax import Tree, read

__all__ = ["LudemeError", "Tree", "Unsupported", "load", "load_board", "read"]
