"""The transposition table of the proof search: what is known of whether an attacker can force a win."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.wasm import U8, U16, Long, Value, choose, maximum, minimum

HELD, ASSUMED, UNKNOWN, WON = range(4)
"""Verdicts, in the order in which the attacker likes them.

`HELD` is a proof that there is no forced win. `ASSUMED` is one too, if the positions that it comes back to are held.
"""
ENTRY_SIZE, WAYS = 16, 4
_LARGEST = U16.high


class Entry:
    """The eight bytes after a key."""

    def __init__(self, code: AgentCode, address: Value) -> None:
        self.address = address
        self.verdict = code.at(address, 8, U8)
        self.work = code.at(address, 9, U8)
        """The number of binary digits in the count of positions that it took. It is 0 only in a free entry."""
        self.move = code.at(address, 10, U16)
        """The slot of the best move."""
        self.depth = code.at(address, 12, U16)
        """No win was found within this many plies."""
        self.amount = code.at(address, 14, U16)
        """The most plies that a win takes, or the sweep in which the assumption was made."""


class ProofTable:
    def __init__(self, code: AgentCode, address: Value, buckets: Value) -> None:
        """The number of buckets is a power of two."""
        self._code, self._address, self._mask = code, code.let(address), code.let(buckets - 1)

    def find(self, key: Long) -> Value:
        """The address of its entry, or 0."""
        code, bucket = self._code, self._bucket(key)
        found = code.variable(0)
        for way in range(WAYS):
            found.set(
                choose(Long.load(bucket, way * ENTRY_SIZE).equals(key), bucket + way * ENTRY_SIZE, found)
            )
        return found

    def store(self, key: Long, verdict: Value, amount: Value, depth: Value, move: Value, work: Value) -> None:
        """A proof is never replaced by less than a shorter proof, for as long as its entry lasts."""
        code = self._code
        address = code.variable(self.find(key))
        entry = Entry(code, address)
        with code.when(~address):
            address.set(self._least_work(key))
            code.store_wide(address, 0, key)
            code.store_wide(address, 8, Long.of(UNKNOWN))
        known, amount = code.let(entry.verdict.value), code.let(minimum(amount, _LARGEST))
        entry.work.set(maximum(entry.work.value, work))
        with code.when(verdict == UNKNOWN):
            entry.depth.set(depth)
            entry.move.set(move)
        with code.otherwise(), code.when((known != WON) | ((verdict == WON) & (amount < entry.amount.value))):
            entry.verdict.set(choose(known == HELD, HELD, verdict))
            entry.amount.set(amount)
            entry.move.set(move)

    def _least_work(self, key: Long) -> Value:
        code, bucket = self._code, self._bucket(key)
        least = code.variable(bucket)
        for way in range(1, WAYS):
            other = Entry(code, code.let(bucket + way * ENTRY_SIZE))
            least.set(choose(other.work.value < Entry(code, least).work.value, other.address, least))
        return least

    def _bucket(self, key: Long) -> Value:
        return self._code.let(self._address + (key.low_half() & self._mask) * (ENTRY_SIZE * WAYS))
