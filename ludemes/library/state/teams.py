"""Making teams, and going through them."""

from __future__ import annotations

from engine.machine import OFF, MoveDraft, NumberList, Sink, Sites, SiteSet, note_setup, results, teams
from engine.wasm import Row, Value
from ludemes.catalogue.declaration import Fixed, ludeme, shared_fields
from ludemes.english.narrator import Narrator
from ludemes.library.base import Effect, Moves, Number, Numbers, Region, Rule, Then
from ludemes.library.code import Code
from ludemes.library.roles import Role, player_number, read_register
from ludemes.library.rules.start import StartRule


@shared_fields
class TeamAssignment(Rule):
    """Puts players in a team. Its presence makes the game one of teams."""

    team: Fixed[Number]
    players: Fixed[tuple[Role, ...]]

    weight = 0

    def prepare(self, code: Code) -> None:
        code.need(teams.TEAM)

    def memberships(self, code: Code) -> list[tuple[Value, Value]]:
        team = code.let(self.team.emit(code))
        return [(code.let(player_number(code, role)), team) for role in self.players]


@ludeme("set Team")
class StartInTeam(TeamAssignment, StartRule):
    """These players start in the team with this number."""

    english = "team {team} is {players}"

    def set_up(self, code: Code) -> None:
        for player, team in self.memberships(code):
            teams.join_team.now(code, player, team)
            note_setup.now(code, OFF)


@ludeme("set Team")
class SetTeam(TeamAssignment, Effect):
    """These players join the team with this number."""

    then: Then | None = None

    english = "put {players} in team {team}"

    def offer(self, code: Code, sink: Sink) -> None:
        memberships = self.memberships(code)

        def join() -> None:
            for player, team in memberships:
                teams.join_team(code, player, team)

        sink(MoveDraft(join))


@ludeme("team")
class CurrentTeam(Numbers):
    """The players of the team that a loop over teams has reached."""

    reads = ("team",)
    english = "the players of that team"

    def values(self, code: Code) -> Row:
        members, found = teams.members(code, read_register(code, "team", "(team)")), NumberList(code)
        with results.each_player(code) as player, code.when(members.bit(player)):
            found.append(player)
        return found.row


@ludeme("forEach Team")
class ForEachTeam(Effect):
    """The moves for each team, which they see as `(team)`."""

    moves: Moves
    then: Then | None = None

    binds = {"moves": ("team",)}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        with teams.each_team(code):
            self.moves.generate(code, sink)

    def in_english(self, say: Narrator) -> str:
        return say.looping("team", say(self.moves))


@ludeme("forEach Team")
class SetUpEachTeam(StartRule):
    """Sets up once for each team, which the rule sees as `(team)`."""

    rule: StartRule

    binds = {"rule": ("team",)}
    weight = 0
    english = "for each team, {rule}"

    def set_up(self, code: Code) -> None:
        with teams.each_team(code):
            self.rule.set_up(code)


@ludeme("forEach Team")
class SitesOfEachTeam(Region):
    """The sites that the region has for any team, which it sees as `(team)`."""

    region: Region

    binds = {"region": ("team",)}
    weight = 0
    english = "({region}, for each team)"

    def sites(self, code: Code) -> Sites:
        found = SiteSet(code)
        with teams.each_team(code):
            found.add_all(self.region.sites(code))
        return found
