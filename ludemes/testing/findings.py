"""What the check of a user's property finds."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from engine.errors import LudogenError
from ludemes.testing.contract import ContractViolation
from ludemes.testing.strategies import Transfer


@dataclass(frozen=True)
class Tally:
    """What became of the transfers that were tried, up to the first that failed. `str` puts it in a sentence.

    Examples:
        >>> from ludemes import testing
        >>> print(testing.Tally(possible=9, held=4, refused=2))
        Tried 6 of 9 possible transfers: 4 held, 0 failed, 0 skipped, 2 refused, 0 changed nothing.
    """

    possible: int
    """The parts times the recipients."""
    held: int = 0
    failed: int = 0
    skipped: int = 0
    """By the property, which raised `Skip`."""
    refused: int = 0
    """By `ludemes.transfer`."""
    unchanged: int = 0
    """These left the recipient as it was, so the property was not asked."""

    @property
    def tried(self) -> int:
        """The sum of the five outcomes."""
        return self.held + self.failed + self.skipped + self.refused + self.unchanged

    def __str__(self) -> str:
        return (
            f"Tried {self.tried:,} of {self.possible:,} possible transfers: {self.held:,} held, {self.failed} failed, "
            f"{self.skipped:,} skipped, {self.refused:,} refused, {self.unchanged:,} changed nothing."
        )


class Counterexample(ContractViolation):
    """The smallest transfer that was found to break a property. It is an `AssertionError`.

    Attributes:
        before: The file of the recipient, as it was cut down.
        after: The file of that game with the part in it.
        transfer: The same as trees, with the donor and the part.
        tally: The transfers that were tried before shrinking.
        is_minimal: False if `shrinks` ran out before every smaller step had been tried.

    Examples:
        >>> import tempfile
        >>> from ludemes import testing
        >>> def has_no_chain(before, after):
        ...     return "(is Connected" not in str(after)
        >>> with tempfile.TemporaryDirectory() as out:
        ...     try:
        ...         testing.check_property(
        ...             has_no_chain, "seeds/squava.lud", donor="seeds/hex.lud", part="end", shrinks=0, out=out
        ...         )
        ...     except testing.Counterexample as found:
        ...         print(found.after.name, found.is_minimal)
        after.lud False
    """

    def __init__(
        self, message: str, before: Path, after: Path, transfer: Transfer, tally: Tally, is_minimal: bool
    ) -> None:
        super().__init__(
            message, before, after, transfer, tally, is_minimal
        )  # All of them, so that it pickles.
        self.before, self.after, self.transfer = before, after, transfer
        self.tally, self.is_minimal = tally, is_minimal

    def __str__(self) -> str:
        return str(self.args[0])


class PropertyError(LudogenError):
    """A property could not be checked: it crashed, it changed its answer, or no transfer reached it.

    Examples:
        >>> from ludemes import testing
        >>> testing.check_property(lambda before, after: True, "seeds/hex.lud", part="end")
        Traceback (most recent call last):
        ludemes.testing.findings.PropertyError: <lambda> was not tested, since no transfer held or failed.
        Tried 1 of 1 possible transfers: 0 held, 0 failed, 0 skipped, 0 refused, 1 changed nothing.
    """
