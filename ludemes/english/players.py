"""Words for players and their pieces."""

from __future__ import annotations

from ludemes.catalogue import Ludeme, Value
from ludemes.catalogue.declaration import Sort
from ludemes.english.context import WordingContext
from ludemes.english.prose import an, inflected, plain, series

_ROLES = {
    "Mover": "you", "Player": "that player", "Neutral": "nobody", "Shared": "everyone", "Each": "each player",
    "All": "everyone", "Ally": "an ally", "TeamMover": "your team", "Prev": "the player who moved before",
}  # fmt: skip
FOR_YOU = {"is": "are", "has": "have", "does": "do", "goes": "go"}
_UNOWNED = {"nobody": "neutral", "everyone": "shared", "an opponent": "enemy", "an ally": "allied"}


class PlayerWords(WordingContext):
    @property
    def token(self) -> str:
        """The noun for what is counted on a site."""
        return inflected("seed" if self.facts.has("sow") else "piece")

    def role(self, role: str) -> str:
        two = self.facts.setup.players == 2
        if role == "Next":
            may_stay = self.facts.has("moveAgain", "set NextPlayer", "move Set NextPlayer") and self.judging
            if may_stay:
                self.define(
                    "the next player", "whoever is to move next; that is you, if you are to move again"
                )
            return "your opponent" if two and not may_stay else "the next player"
        if role in ("Enemy", "NonMover"):
            return "your opponent" if two else "an opponent" if role == "Enemy" else "another player"
        if role == "Friend":
            return "your side" if self.facts.has("set Team") else "you"
        if role == "Player":
            return dict(self.names).get("player", _ROLES[role])
        return _ROLES.get(role) or (f"team {role[4:]}" if role.startswith("Team") else f"Player {role[1:]}")

    def seat(self, number: int) -> str:
        return {0: "nobody", self.facts.setup.shared: "everyone"}.get(number, f"Player {number}")

    def player(self, who: Value | None) -> str:
        return "you" if who is None else self.value(who, Sort.PLAYER)

    def whose(self, who: Value | None) -> str:
        player = self.player(who)
        return {"you": "your", "everyone": "the shared", "nobody": "the neutral"}.get(player, f"{player}'s")

    def does(self, who: Value | None, verb: str) -> str:
        """A player and a verb, given as it goes with "she", that agrees with them."""
        player, (first, *rest) = self.player(who), verb.split()
        if player == "you":
            first = FOR_YOU.get(first, first.removesuffix("s"))
        return " ".join([player, first, *rest])

    def is_(self, who: Value | None) -> str:
        return self.does(who, "is")

    def has(self, who: Value | None) -> str:
        return self.does(who, "has")

    def owned(self, noun: str, who: Value | None) -> str:
        """ "piece of yours", "enemy piece". With nobody named, anyone's."""
        if who is None or who in ("All", "Each"):
            return noun
        return f"enemy {noun}" if who == "Enemy" else self.owned_by(noun, self.player(who))

    def owned_by(self, noun: str, player: str) -> str:
        if player in _UNOWNED:
            return f"{_UNOWNED[player]} {noun}"
        if player == "your opponent":
            return f"enemy {noun}"
        return f"{noun} of yours" if player == "you" else f"{noun} of {player}'s"

    def piece(self, given: Value | None) -> str:
        """One piece of a kind: "a Pawn of yours"."""
        if given is None or self.reads(given, "(mover)"):
            return self.default_piece()
        if isinstance(given, tuple):
            return series(map(self.piece, given), "or")
        return self.value(given, Sort.PIECE if isinstance(given, Ludeme | int) else Sort.PIECE_NAME)

    def default_piece(self, player: str = "you") -> str:
        """The piece whose number is a player's."""
        players = range(1, self.facts.setup.shared)
        pieces = self.facts.setup.pieces[1 : len(players) + 1]
        if [(piece.kind, piece.owner) for piece in pieces] == [(pieces[0].kind, each) for each in players]:
            return an(self.owned_by(plain(pieces[0].kind), player))
        if player == "you" and (mover := dict(self.names).get("mover")):
            return self.piece_numbered(int(mover))
        if [piece.owner for piece in pieces] == list(players):
            kinds = (f"{an(plain(piece.kind))} for Player {piece.owner}" for piece in pieces)
        else:
            kinds = (f"for Player {each}, {self.piece_numbered(each)}" for each in players)
        whose = "your" if player == "you" else f"{player}'s"
        return f"{whose} piece ({series(kinds)})"

    def piece_numbered(self, number: int) -> str:
        pieces = self.facts.setup.pieces
        return an(self.piece_noun(pieces[number].name)) if 0 < number < len(pieces) else "no piece"

    def piece_noun(self, name: str) -> str:
        """A description: "Pawn of Player 1's", or "Pawn pieces of Player 1's"."""
        found = next((piece for piece in self.facts.setup.pieces[1:] if piece.name == name), None)
        kind = plain(name.removesuffix(str(found.owner)) if found else name)
        noun = inflected(kind, f"{kind} pieces")
        return noun if found is None else self.owned_by(noun, self.seat(found.owner))

    def pieces_called(self, name: str | None) -> str:
        """A description of pieces that have this in their name."""
        if name is None:
            return self.token
        kinds = [piece.kind for piece in self.facts.setup.pieces[1:] if name in piece.name]
        label = plain(series(dict.fromkeys(kinds), "or") if kinds and not name[-1:].isdigit() else name)
        return inflected(label, f"{label} pieces")
