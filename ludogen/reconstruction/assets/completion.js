// One completion: to play, to read, and to see why it ranks where it does.

function scoresPanel(game) {
  const level = (name, value, kind = "") =>
    html("div", { class: `level ${kind}` }, html("span", {}, name), bar(value), html("span", {}, score(value)));
  return panel(
    "scores",
    "Scores",
    level("Overall", game.score),
    level("Historical", game.historical),
    level("Playability", game.playability),
    game.parts.map(([name, value]) => level(titled(name), value, "reason")),
    note(`A game lasts about ${counted(Math.round(game.plies), "move")}.`),
  );
}

function checklist(game) {
  const lines = RUN.claims.map((claim, at) => findingLine({ ...claim, met: game.met[at] }));
  const tally = `It meets ${whole(game.met.filter(Boolean).length)} of ${counted(lines.length, "claim")}.`;
  return lines.length > 0 && panel("checklist", "Against the evidence", note(tally), items("marked", lines));
}

function completionView(game, mounted) {
  const { player, rules, lud, faults } = dossierOf(game);
  const board = html("div", { id: "play", class: "stage" });
  if (player) mounted.push(Ludogen.mount(board.appendChild(html("div")), player));
  else board.append(note(`It cannot be played here: ${faults.player}.`));
  const step = (by, rel, words) =>
    GAMES.has(game.number + by) && html("a", { class: "button", href: `#game/${game.number + by}`, rel }, words);
  const standing =
    `Rank ${game.number} of ${whole(COMPLETIONS.length)}${game.pareto ? ", on the Pareto front" : ""}.` +
    (game.alike ? ` It stands for ${counted(game.alike, "other completion")} that played the same.` : "");
  const filled = game.fillings.map((at, hole) => at !== null && alternative(hole, at, holeContext(RUN.holes[hole])));
  return [
    html(
      "div",
      { class: "masthead" },
      intro(game.name, standing),
      html("div", { class: "actions" }, step(-1, "prev", "‹ Previous"), step(1, "next", "Next ›"), download(game, lud)),
    ),
    html(
      "div",
      { class: "table" },
      board,
      panel("rules", "Rules", rules ? prose(rules) : note(`Its rules cannot be put into English: ${faults.rules}.`)),
    ),
    panel("filled", "How its holes are filled", filled),
    html("div", { class: "pair" }, html("div", { class: "stack" }, scoresPanel(game), checklist(game)), source(game, { lud, faults })),
  ];
}
