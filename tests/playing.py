"""Small hand-made positions, played by the labels of their sites."""

import ludemes
from ludemes.syntax import parse

NEVER = "(if False (result Mover Win))"
PLACE = "(move Add (to (sites Empty)))"


def describe(
    play=PLACE,
    *,
    board="(square 5)",
    players="2",
    equipment='(piece "Disc" Each)',
    meta="",
    start="",
    end=NEVER,
    phases="",
    **placed,
):
    """Keywords such as `Disc1="A1 B2"` place pieces. A board that starts with `(board` is used as it is."""
    places = [
        f'(place "{piece}" coord:"{label}")' for piece, labels in placed.items() for label in labels.split()
    ]
    setup = " ".join([*places, start]).strip()
    return f"""(game "Test" (players {players})
        (equipment {{ {board if board.startswith(("(board", "(mancala")) else f"(board {board})"} {equipment} }})
        (rules {f"(meta {{ {meta} }})" if meta else ""} {f"(start {{ {setup} }})" if setup else ""}
            {f"phases:{{ {phases} }}" if phases else f"(play {play})"} (end {{ {end} }})))"""


def load(*play, optimise=True, **parts):
    return ludemes.load(parse(describe(*play, **parts)), optimise=optimise)


class Position:
    """The same position with and without the fast paths, which must agree about all that is asked."""

    def __init__(self, *play, **parts):
        self.game = load(*play, **parts)
        self._states = [self.game.start(), load(*play, optimise=False, **parts).start()]

    @property
    def state(self):
        return self._states[0]

    def label(self, site):
        return self.game.board.label(site) if site < len(self.game.board) else f"#{site}"

    def name(self, move):
        if move.is_pass or move.is_swap:
            return "pass" if move.is_pass else "swap"
        return "-".join(
            self.label(site) for site in dict.fromkeys((move.source, move.target)) if site is not None
        )

    def play(self, moves):
        for name in moves.split():
            assert name in self.moves, f"{name} is not among {sorted(self.moves)}"
            self._states = [s.play(next(m for m in s.moves() if self.name(m) == name)) for s in self._states]
        return self

    def roll(self, *faces):
        """Fixes the roll of this ply, by the faces' indices."""
        self._states = [state.with_dice(faces) for state in self._states]
        return self

    def _agreed(self, ask):
        fast, general = map(ask, self._states)
        assert fast == general
        return fast

    @property
    def moves(self):
        return self._agreed(lambda state: {self.name(move) for move in state.moves()})

    @property
    def targets(self):
        return {move.split("-")[-1] for move in self.moves} - {"pass"}

    @property
    def pieces(self):
        """By label; several on a site show as "Disc1*3"."""
        return self._agreed(
            lambda state: {
                self.label(p.site): p.name + (f"*{p.count}" if p.count > 1 else "") for p in state.pieces()
            }
        )

    @property
    def ranks(self):
        """None while the game goes on."""
        return self._agreed(lambda state: state.ranks if state.over else None)

    @property
    def scores(self):
        return self._agreed(lambda state: state.scores)

    @property
    def mover(self):
        return self._agreed(lambda state: state.mover)


def labels(text):
    return set(text.split())


def value(number, **parts):
    """A number in the start position, as the first player sees it."""
    play = f"(move Add (to 0 (apply (set Score P1 {number}))))"
    position = Position(play, **parts)
    return position.play(position.label(0)).scores[0]


def truth(condition, **parts):
    return bool(value(f"(if {condition} 1 0)", **parts))


def region(sites, **parts):
    return Position(f"(move Add (to {sites}))", **parts).targets
