"""The memory of a proof search: its task, and a frame for each position on the line that it is trying."""

from __future__ import annotations

from enum import IntEnum, auto

from engine.agents.agent_code import AgentCode
from engine.machine import WORD
from engine.wasm import VECTOR_BYTES, Array, Long, Value, round_up

SLOT_BITS, PATH_BUCKETS, KILLERS = 12, 1 << 10, 1 << 10


class Task(IntEnum):
    """The words at the start of a task's area. Its tables follow, and then its frames."""

    TABLE = 0
    BUCKETS = auto()
    ATTACKER = auto()
    """The seat whose win is in question."""
    DEPTH = auto()
    """How far a search for short wins may deepen. It is 0 for a search to the end."""
    FULL_WIDTH = auto()
    """How many of the attacker's moves are searched to the full depth there."""
    LONGEST = auto()
    """The most plies that a win may take."""
    SOLO = auto()
    MOST_MOVES = auto()
    TURNS_AT = auto()
    """The count of moves is held down to the first, and the counter at the second is kept at 0."""
    SYMMETRIES = auto()
    SYMMETRIC_PLIES = auto()
    """How far from the root it pays to look for them."""
    CENTRALITY = auto()
    SWEEP = auto()
    END = auto()
    TOP = auto()
    """The present frame, or 0."""
    SPOILT = auto()
    """Whether this sweep has assumed that a position is held, and then found it won."""
    POSITIONS = auto()
    SPARE = auto()


HISTORY_AT = round_up(len(Task) * WORD, VECTOR_BYTES)
KILLERS_AT = HISTORY_AT + (2 * WORD << SLOT_BITS)
PATH_AT = KILLERS_AT + KILLERS * WORD
ROOT_AT = PATH_AT + PATH_BUCKETS * WORD


class Part(IntEnum):
    """The words of a frame, after its key. The position follows, then the moves' records, and then their list."""

    PARENT = 2
    SAME_BUCKET = auto()
    """The nearest earlier frame whose key has the same last digits."""
    PLY = auto()
    ATTACKING = auto()
    DEPTH = auto()
    LAST_DEPTH = auto()
    SCANNING = auto()
    """Whether it is on a first round of the moves, which takes only the answers that need no search."""
    RECORDS = auto()
    LIST = auto()
    """Each move that is still in doubt has two words there: its merit, and its record's address."""
    NEXT = auto()
    LIST_END = auto()
    HINT = auto()
    VERDICT = auto()
    HEIGHT = auto()
    """The most plies that a win takes."""
    BEST = auto()
    """A record's address."""
    BEST_SLOT = auto()
    REPEATED = auto()
    POSITIONS_BEFORE = auto()


HEADER = (max(Part) + 1) * WORD
LISTED = 2 * WORD


class Words:
    """A task or a frame, at an address that may change."""

    def __init__(self, code: AgentCode, address: Value) -> None:
        self.address, self._words = address, code.at(address)

    def __getitem__(self, part: Task | Part) -> Value:
        return self._words[int(part)]

    def __setitem__(self, part: Task | Part, value: Value | int) -> None:
        self._words[int(part)] = value


def frames_in_bucket(code: AgentCode, task: Words, key: Long) -> Array:
    """The cell that has the latest frame whose key ends like this one."""
    return code.at(task.address, PATH_AT).shifted(key.low_half() & PATH_BUCKETS - 1)
