// The course of a game: its length, its choices, its lead, its endings and its rules.

const MOST_BARS = 30;
const polyline = (points, x, y) => `M${points.map(([across, up]) => `${x(across)} ${y(up)}`).join(" ")}`;

function lengthChart(lengths) {
  const width = Math.ceil((lengths.at(-1) + 1) / MOST_BARS), bins = Map.groupBy(lengths, (plies) => Math.floor(plies / width) * width);
  const tallest = Math.max(...[...bins.values()].map((bin) => bin.length));
  const paint = (x, y) =>
    [...bins].map(([from, { length }]) => svg("rect", { class: "column", x: x(from), y: y(length), width: Math.max(x(width) - x(0) - 1, 1), height: y(0) - y(length) }));
  const across = { title: "Moves in the game", range: [0, lengths.at(-1) + width], isWhole: true };
  return chart("Lengths of games", 200, across, { title: "Games", range: [0, tallest], isWhole: true }, paint);
}

function branchingChart(branching) {
  const paint = (x, y) => svg("path", { class: "lead-line", d: polyline(branching.map((count, ply) => [ply + 1, count]), x, y) });
  const across = { title: "Move", range: [0, branching.length], isWhole: true };
  return chart("Branching", 200, across, { title: "Legal moves", range: [0, 1.05 * Math.max(...branching, 1)] }, paint);
}

function leadOverTime(lead) {
  const along = (name, stages = lead) => stages.map((each) => [100 * each.stage, each[name]]);
  const paint = (x, y) => [
    svg("path", { class: "lead-area", d: `${polyline([...along("low"), ...along("high", lead.toReversed())], x, y)}z` }),
    svg("path", { class: "lead-line", d: polyline(along("median"), x, y) }),
  ];
  return chart("The winner's lead", 200, { title: "Share of the game played, %", range: [0, 100] }, { title: "Winner's lead", range: [-1, 1] }, paint);
}

function coursePanel(findings) {
  return study(findings, "course", "course", "The course of a game", ({ lengths, branching, lead }) => [
    note(`From ${counted(lengths.length, "game")} at the two highest strengths. Half last ${lengths[lengths.length >> 1]} moves or fewer. `, "The lead is the players' own estimate: its median, and the middle half of the games."),
    div("trio", lengthChart(lengths), branchingChart(branching), lead.length ? leadOverTime(lead) : note("Nobody won a game, so there is no lead to show.")),
  ]);
}

function endingsPanel(findings, mount) {
  return study(findings, "course", "endings", "How games end", ({ endings, lengths }) => {
    const shown = div(null), watch = (example) => button("Watch", () => shown.replaceChildren(mount({ replay: recordOf(example) })), { class: "button" });
    const line = ({ cause, games, first, second, example }) =>
      row(capital(cause), term(percent(games / lengths.length), games > 0 && `${first} to ${second}`), example && watch(example));
    return [table("endings", ["Ending", term("Games", "first seat's wins to second's"), ""], endings.map(line)), shown];
  });
}

function firingPanel(findings) {
  return study(findings, "firing", "firing", "How often each rule fires", ({ games, rules, left_out }) => {
    const line = (rule) =>
      row([span("english", rule.english), snippet(rule.code)], !rule.games && rule.choices ? term("–", "it only restricts") : term(percent(rule.games / games), rule.first_move !== null && `from move ${rule.first_move}`), percent(rule.choices));
    const method = `${counted(games, "game")} were played again without each rule. It fired in those that then went otherwise, and it changed the choice where the number of legal moves differed.`;
    const untried = left_out > 0 && ` Rules that were not tried: ${left_out}.`;
    return rules.length
      ? [note(method, untried), table("firing", ["Rule", "Fires in games", "Changes the choice"], rules.map(line))]
      : note("No rule of play can be taken out alone. Its endings are counted above.", untried);
  });
}
