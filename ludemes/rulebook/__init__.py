"""A game's rules as a document, arranged from the sentences that `ludemes.english` lets each ludeme write."""

from ludemes.rulebook.explaining import explain, explain_part
from ludemes.rulebook.explanation import Explanation, Passage, Section

__all__ = ["Explanation", "Passage", "Section", "explain", "explain_part"]
