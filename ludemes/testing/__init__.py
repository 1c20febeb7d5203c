"""Tests for your games: Hypothesis strategies, checks that any game should pass, and your own properties."""

from importlib.util import find_spec

if find_spec("hypothesis") is None:
    raise ModuleNotFoundError(
        'ludemes.testing needs Hypothesis: install it with `pip install "ludogen[testing]"`',
        name="hypothesis",
    )

from ludemes.testing.attempts import Skip
from ludemes.testing.contract import ContractViolation, check_contract
from ludemes.testing.donated_end import check_donated_end
from ludemes.testing.findings import Counterexample, PropertyError, Tally
from ludemes.testing.properties import check_property
from ludemes.testing.stock_games import boards
from ludemes.testing.strategies import Transfer, games, subtrees, transfers
from ludemes.testing.transfer_checks import check_self_graft, check_transfer

__all__ = [
    "ContractViolation",
    "Counterexample",
    "PropertyError",
    "Skip",
    "Tally",
    "Transfer",
    "boards",
    "check_contract",
    "check_donated_end",
    "check_property",
    "check_self_graft",
    "check_transfer",
    "games",
    "subtrees",
    "transfers",
]
