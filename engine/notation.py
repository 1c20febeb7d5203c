"""Sites and moves by name, as people type them: "C3", "A2-A4", "edge12", "hand1-D4" or "pass"."""

from __future__ import annotations

from engine.inspection import move_names_between, piles_of, setup_of
from engine.machine import Setup
from engine.state import Move, State


def slot_names(setup: Setup) -> dict[int, str]:
    """Where labels do not tell sites apart, their numbers do."""
    names: dict[int, str] = {}
    for kind, slots in setup.slots.items():
        view = setup.board.view(kind)
        labels = [view.label(site) for site in range(len(view))]
        if len({label for label in labels if label.isalnum()}) < len(labels):
            labels = list(map(str, range(len(view))))
        prefix = "" if kind is setup.board.kind else kind.lower()
        names |= {slot: prefix + label for slot, label in zip(slots, labels, strict=True)}
    dice = [die.site for die in setup.dice]
    held = [site for site in setup.hand_sites if site not in dice]
    for word, sites in (("hand", held), ("die", dice)):
        names |= {site: f"{word}{number}" for number, site in enumerate(sites, 1)}
    return names


def slots_of(state: State, move: Move) -> list[int]:
    """Its one or two ends. A move does not give the kind of its sites, so where there are several, its effect tells."""
    setup, ends, changed = setup_of(state), [], set[int]()
    if setup.other_kinds:
        before, after = piles_of(state), piles_of(state.play(move))
        changed = {slot for slot in before.keys() | after.keys() if before.get(slot) != after.get(slot)}
    for site in (site for site in (move.source, move.target) if site is not None):
        slots = [site] * (site < len(setup.board) or site in setup.hand_sites)
        slots += [setup.slots[kind][site] for kind in setup.other_kinds if site < len(setup.slots[kind])]
        ends += sorted(slots, key=lambda slot: slot not in changed)[:1]
    return list(dict.fromkeys(ends))


def move_name(state: State, move: Move, names: dict[int, str] | None = None) -> str:
    """`names` spares working out the `slot_names` again."""
    if move.is_pass or move.is_swap:
        return "pass" if move.is_pass else "swap"
    names = names or slot_names(setup_of(state))
    words = [names[slot] for slot in slots_of(state, move)]
    words = words or [name.replace(" ", "-") for name in move_names_between(state, state.play(move))]
    return "-".join(dict.fromkeys(words)) or "go"
