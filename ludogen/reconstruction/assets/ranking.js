// The ranked list, the Pareto front, and what was turned down.

function frontChart() {
  const front = COMPLETIONS.filter((game) => game.pareto).sort((a, b) => a.historical - b.historical);
  const axis = (title, key) => {
    const [low, high] = extent(COMPLETIONS.map((game) => game[key]));
    // No score is above 1, so no tick is.
    return { title, range: [low - 0.01, Math.min(high + 0.01, 1.004)] };
  };
  const paint = (x, y) => {
    const steps = front.map((game, at) =>
      at ? `V${y(game.playability)}H${x(game.historical)}` : `M${x(game.historical)} ${y(game.playability)}`,
    );
    const dot = (game) =>
      point(
        game,
        ...(game.pareto ? ["diamond", "front"] : ["dot", "written"]),
        x(game.historical),
        y(game.playability),
        `historical ${score(game.historical)}, playability ${score(game.playability)}`,
      );
    const titledDot = (game) => furnish(dot(game), {}, [svg("title", {}, `${game.number}. ${game.name}`)]);
    // Where numbers would overlap, the best rank alone gets one.
    const isCrowded = (game, other) =>
      other.number < game.number &&
      Math.abs(x(game.historical) - x(other.historical)) < 18 &&
      Math.abs(y(game.playability) - y(other.playability)) < 12;
    const rank = (game) =>
      !front.some((other) => isCrowded(game, other)) &&
      svg("text", { class: "rank", x: x(game.historical) + 9, y: y(game.playability) - 3 }, game.number);
    return [
      svg("path", { class: "frontier", d: steps.join("") }),
      ...COMPLETIONS.toSorted((a, b) => a.pareto - b.pareto).map(titledDot),
      ...front.map(rank),
    ];
  };
  return panel(
    "front",
    "Faithful against playable",
    note("No completion beats one on the front by both scores. The numbers are ranks."),
    legend([swatch("diamond", "front"), "Pareto front"], [swatch("dot", "written"), "Other completions"]),
    chart("The Pareto front", 320, axis("Historical score", "historical"), axis("Playability", "playability"), paint),
  );
}

function rankedList() {
  const line = (game) =>
    row(
      [
        link(game),
        game.pareto && html("span", { role: "img", "aria-label": "On the front" }, swatch("diamond", "front")),
      ],
      span("fillings", game.fillings.map((at, hole) => at !== null && fillingChip(hole, at))),
      score(game.historical),
      score(game.playability),
      html("b", {}, score(game.score)),
    );
  const headings = ["Completion", "Fillings", "Historical", "Playable", "Score"];
  return panel(
    "ranked",
    "The ranking",
    note("Open a completion to play it. A filling such as 2a is hole 2's likeliest alternative."),
    table("ranked", headings, COMPLETIONS.map(line)),
  );
}

function rejections() {
  const line = ([reason, count]) => level("", capital(reason), bar(count / RUN.candidates, "loss"), whole(count));
  return RUN.rejected.length > 0 && panel("rejected", "Turned down", RUN.rejected.map(line));
}

function rankingView() {
  const how = RUN.exhaustive ? "which is every one there is" : "chosen by evolution";
  const about =
    `${RUN.file}${RUN.ruleset ? ` (${RUN.ruleset})` : ""} has ${counted(RUN.holes.length, "hole")}. ` +
    `With a library of ${counted(RUN.library, "game")}, ludogen tried ${counted(RUN.candidates, "completion")}, ${how}. ` +
    (COMPLETIONS.length ? "The best that can be played are here." : "None could be played.");
  return [
    intro(RUN.name, about),
    RUN.notes.length > 0 && items("notice notes", RUN.notes),
    COMPLETIONS.length ? div("pair", rankedList(), div("stack", frontChart(), rejections())) : rejections(),
    RUN.caveat && note(RUN.caveat),
  ];
}
