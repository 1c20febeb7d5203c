"""Moments at which a field of the state may need keeping up. A field lists its handlers in `upkeep`.

A handler takes the code and the arguments named here. It is written only if some rule uses its field.
"""

from enum import IntEnum, auto


class Event(IntEnum):
    SET_UP = auto()
    """The start rules have run."""
    PLY_STARTS = auto()
    """(`ChosenMove`) It is about to be played for real, not tried."""
    MOVE_STARTS = auto()
    """(move) It is about to be played or tried."""
    ACTED = auto()
    """(move) Its actions are done and it is the last move, but its consequences are still to come."""
    MOVE_ENDS = auto()
    """(move) Its consequences are done, whether it was played or tried."""
    JUDGED = auto()
    """(move) The end rules and the changes of phase have been applied."""
    TURN_PASSES = auto()
    """(move) The game goes on, and `next` is about to become the mover."""
    PLY_ENDS = auto()
    """The next ply could start."""
    RESEEDED = auto()
    """An agent has given chance a new future: whatever was drawn in advance must be drawn again."""
    NEXT_SET = auto()
    """An action has named the next player."""
    SLOT_CHANGED = auto()
    """(slot, `SlotContents` before, and after) They may be the same. What is known of them folds."""
    REMOVING = auto()
    """(slot, level or `OFF`) A removal is about to be carried out, or deferred, whether or not anything is there."""
    PIECES_ADDED = auto()
    """(slot, what, count)"""
    PIECES_REMOVED = auto()
    """(slot, what, count)"""
    PIECES_MOVED = auto()
    """(source slot, target slot, what, count)"""
