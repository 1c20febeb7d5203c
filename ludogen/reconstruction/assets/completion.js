// One completion: to play, to read, and to see why it ranks where it does.

function scoresPanel(game) {
  const line = (words, value, name = "") => level(name, words, bar(value), score(value));
  return panel(
    "scores",
    "Scores",
    line("Overall", game.score),
    line("Historical", game.historical),
    line("Playability", game.playability),
    game.parts.map(([name, value]) => line(titled(name), value, "reason")),
    note(`A game lasts about ${counted(Math.round(game.plies), "move")}.`),
  );
}

function checklist(game) {
  const lines = RUN.claims.map((claim, at) => findingLine({ ...claim, met: game.met[at] }));
  const tally = `It meets ${whole(game.met.filter(Boolean).length)} of ${counted(lines.length, "claim")}.`;
  return lines.length > 0 && panel("checklist", "Against the evidence", note(tally), items("marked", lines));
}

function completionView(game, mounted) {
  const details = detailsOf(game);
  const board = details.player && html("div", { id: "play", class: "stage" }, mountedIn(mounted, details.player));
  const standing =
    `Rank ${game.number} of ${whole(COMPLETIONS.length)}${game.pareto ? ", on the Pareto front" : ""}.` +
    (game.alike ? ` It stands for ${counted(game.alike, "other completion")} that played the same.` : "");
  const filled = game.fillings.map((at, hole) => at !== null && alternative(hole, at, holeContext(RUN.holes[hole])));
  return [
    masthead(game, standing, GAMES.get(game.number - 1), GAMES.get(game.number + 1), details.lud),
    boardAndRules(board, details),
    panel("filled", "How its holes are filled", filled),
    div("pair", div("stack", scoresPanel(game), checklist(game)), source(game, details)),
  ];
}
