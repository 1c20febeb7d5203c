// What is counted or proved: the size of the game, its value on small boards, and puzzles.

const RESULTS = new Map([[1, "The first seat wins"], [0, "A draw"], [-1, "The second seat wins"], [null, "Not solved"]]);
const NUMBERS = ["", "one", "two", "three", "four"];
const power = (exponent) => ["10", html("sup", {}, Math.round(exponent))];

function sizePanel(findings) {
  return study(findings, "state_space", "size", "The size of the game", ({ positions, log_positions, log_games, log_skilled_tree }) => [
    items("stats", [
      [html("b", {}, positions ? whole(positions) : power(log_positions)), positions ? "positions, counted" : "positions, roughly"],
      log_games !== null && [html("b", {}, power(log_games)), "possible games"],
      [html("b", {}, power(log_skilled_tree)), "lines as long as a skilled game"],
    ]),
    !positions && note("The positions are the ways to arrange each set of pieces that was seen in play. Many of them cannot arise."),
  ]);
}

function smallBoardsPanel(findings) {
  const line = ({ board, sites, value, plies, value_without_swap: plain, is_own }) =>
    row([snippet(board), is_own && html("small", {}, "its own board")], whole(sites),
      term(RESULTS.get(value) + (plies ? ` within ${counted(plies, "move")}` : ""), plain != null && `With no swap: ${RESULTS.get(plain).toLowerCase()}`));
  return study(findings, "small_boards", "small-boards", "Perfect play on small boards", ({ boards }) => table("boards", ["Board", "Sites", "Result"], boards.map(line)));
}

function puzzlesPanel(findings, mount) {
  const tab = ({ mover, turns, plies, line, solution, ...game }, at) => [
    `puzzle-${at + 1}`,
    `${at + 1}. Win in ${NUMBERS[turns] ?? turns}`,
    () => [
      paragraph(`You are Player ${mover}. Win within ${plies} moves, counting both players', whatever the defence. Only one first move does it.`),
      mount({ puzzle: { ...recordOf(game), solution } }),
      html("details", {}, html("summary", {}, "A solution"), line.join(" ")),
    ],
  ];
  return study(findings, "puzzles", "puzzles", "Puzzles", ({ puzzles }) =>
    puzzles.length ? tabbed(puzzles.map(tab)) : note("The solver found no position in these games in which just one move wins within a few turns."));
}
