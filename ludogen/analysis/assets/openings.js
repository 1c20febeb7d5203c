// What each first move is worth, on the board and in a list.

const VALUES = new Map([[1, "wins"], [0, "draws"], [-1, "loses"]]);
const worth = ({ value, score }) => (value === null ? (score?.value ?? 0.5) : (value + 1) / 2);
const heat = (share) => `color-mix(in srgb, ${share > 0.5 ? "#d9570f" : "#0b6a8f"} ${Math.min(260 * Math.abs(share - 0.5), 100)}%, #fff)`;

// A move that goes somewhere is drawn on its way, so that moves to one site lie apart.
function heatMap(moves, { start, places }) {
  const board = new DOMParser().parseFromString(start, "image/svg+xml").documentElement;
  for (const move of moves.filter(({ slots }) => slots.at(-1) in places)) {
    const target = move.slots.at(-1), [x, y, radius] = places[target], [fromX, fromY] = places[move.slots[0]] ?? [x, y], gap = Math.hypot(x - fromX, y - fromY);
    const isShared = moves.some((other) => other !== move && other.slots.at(-1) === target), back = isShared && gap ? (0.95 * radius) / gap : 0;
    const words = move.value === null ? Math.round(100 * worth(move)) : ["L", "D", "W"][move.value + 1];
    const transform = `translate(${x + (fromX - x) * back} ${y + (fromY - y) * back}) scale(${(isShared ? 0.35 : 0.9) * radius})`;
    const ink = Math.abs(worth(move) - 0.5) > 0.27 ? "#fff" : "#111";
    board.append(svg("g", { class: `opening ${move.fair ? "fair" : ""}`, transform, "data-move": move.move, "data-value": move.value },
      svg("title", {}, move.move), svg("circle", { r: 1, style: `fill:${heat(worth(move))}` }), svg("text", { y: 0.35, fill: ink }, words)));
  }
  return furnish(board, { class: "heat-map" });
}

function openingsPanel(findings, details) {
  return study(findings, "openings", "openings", "Openings", ({ agent, has_swap, moves }) => {
    const fair = moves.filter((move) => move.fair).map(({ move }) => move), isProved = moves.every(({ value }) => value !== null);
    const line = ({ move, score, value }) => row(move, score ? term(percent(score.value), `${between95(score)}, ${counted(score.games, "game")}`) : "–", VALUES.get(value) ?? "not proved");
    const key = isProved ? "The solver proved each one a win (W), a draw (D) or a loss (L) for the first player." : `Each shows the first seat's points in 100, when ${agent} plays on for both.`;
    const none = isProved ? "None is fair with perfect play, since none draws." : "None is within 10 points of even.";
    return [
      note(key, has_swap && " Nobody may swap in these games."),
      details.start && heatMap(moves, details),
      html("p", { id: "fair" }, fair.length ? [html("b", {}, "Fair under a swap rule"), ` (ringed): ${listed(fair)}.`] : none),
      html("details", {}, html("summary", {}, "Every opening"), table("opening-list", ["Move", "First seat's points", "Perfect play"], moves.toSorted((a, b) => worth(b) - worth(a)).map(line))),
    ];
  });
}
