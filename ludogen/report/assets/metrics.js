// A game's metrics beside its parents'.

const RELATIONS = [
  ["dot", "own"],
  ["triangle", "mother"],
  ["square", "father"],
];

function intervals(metric, estimates) {
  const ends = [...estimates.filter(Boolean).flatMap((estimate) => estimate.slice(1, 3)), ...(metric.target ?? [])];
  const [low, high] = metric.isShare ? [0, 1] : [Math.min(0, ...ends), Math.max(...ends) * 1.05 || 1];
  const x = (value) => 7 + (186 * (Math.min(Math.max(value, low), high) - low)) / (high - low),
    height = 4 + 12 * estimates.length;
  const [from, to] = (metric.target ?? []).map(x);
  const rows = estimates.map((estimate, at) => {
    if (!estimate) return null;
    const [form, name] = RELATIONS[at],
      y = 8 + 12 * at;
    const interval = svg("path", { class: `mark span ${name}`, d: `M${x(estimate[1])} ${y}H${x(estimate[2])}` });
    return [interval, mark(form, name, x(estimate[0]), y)];
  });
  return svg(
    "svg",
    { class: "intervals", viewBox: `0 0 200 ${height}`, "aria-hidden": "true" },
    svg("rect", { class: "range", x: 4, width: 192, height, rx: 3 }),
    metric.target && svg("rect", { class: "target", x: from - 3, width: to - from + 6, height, rx: 3 }),
    rows,
  );
}

function metrics(game) {
  const family = [game, ...parentsOf(game)];
  const cell = (name, estimate) => {
    if (!estimate) return html("span", { title: "This judge did not measure it" }, "–");
    const [value, low, high, games] = estimate,
      spread = games ? `${figure(name, low)}–${figure(name, high)}` : "exact";
    return html("span", { title: games > 0 && `From ${counted(games, "game")}` }, term(figure(name, value), spread));
  };
  const rows = RUN.metrics.map((metric) => {
    const estimates = family.map((each) => each.estimates[metric.name]);
    const cells = estimates.map((each) => cell(metric.name, each));
    const name = term(titled(metric.name), metric.meaning);
    return estimates.some(Boolean) && row(name, ...cells, intervals(metric, estimates));
  });
  const labelOf = (each, name) => new Map(each.labels).get(name) ?? "–";
  const labels = game.labels.map(([name]) =>
    row(term(titled(name), "A plug-in's label"), ...family.map((each) => labelOf(each, name)), ""),
  );
  const names = family.map((each, at) =>
    html("span", {}, swatch(...RELATIONS[at]), at ? [link(each), html("small", {}, RELATIONS[at][1])] : each.name),
  );
  const words =
    "Under each figure is its 95% interval. Where two intervals overlap much, the playtests cannot tell the games apart.";
  return panel(
    "metrics",
    game.parents.length ? "Measured beside its parents" : "Measured",
    note(words, game.player && ` The judge's player was ${game.player}.`),
    table("metrics", ["Measure", ...names, span("target-key", "target")], [...rows, ...labels]),
  );
}
