// The findings of each game, its verdict and its flaws.

// JavaScript would round a seed, so it is read as text.
const findingsOf = (game) => (game.findings ??= JSON.parse(detailsOf(game).json.replace(/("start": )(\d+)/g, '$1"$2"')));
const recordOf = ({ start, choices }) => ({ seed: start, choices });
const between95 = ({ low, high }, show = percent) => `${show(low)} to ${show(high)}`;
const amount = (value) => (Math.abs(value) >= 100 ? whole(Math.round(value)) : String(Number(value.toPrecision(2))));

// A study's panel, or why there is none.
function study(findings, name, id, title, draw) {
  return panel(id, title, findings[name] ? draw(findings[name]) : note(`Not available: ${findings.unavailable[name]}.`));
}

function verdictPanel({ viable, verdict: [headline, ...rest], flaws, fitness, metrics, player }, mount) {
  const range = metrics.fitness ? ` (${between95(metrics.fitness, (value) => value.toFixed(2))})` : "";
  const flaw = ({ kind, evidence, ...game }) =>
    div("flaw", html("h3", {}, capital(kind)), paragraph(evidence), game.choices.length > 0 && mount({ replay: recordOf(game) }));
  return html(
    "section",
    { class: `panel verdict ${viable ? "sound" : "flawed"}`, id: "verdict" },
    html("h2", {}, headline),
    paragraph(rest.join(" ")),
    note(`Its fitness is ${fitness.toFixed(2)}${range}.`, player && ` It was judged by ${player}.`),
    flaws.map(flaw),
  );
}

function metricRows(games) {
  const cell = (found) => (found ? term(amount(found.value), found.games > 0 && between95(found, amount)) : "–");
  return Object.entries(RUN.meanings)
    .filter(([name]) => games.some(({ metrics }) => metrics[name]))
    .map(([name, meaning]) => row(term(titled(name), meaning), ...games.map(({ metrics }) => cell(metrics[name]))));
}

const metricsPanel = (findings) =>
  panel("metrics", "The judge's figures", note("Under each is its 95% interval."), table("figures-table", ["Measure", "Value"], metricRows([findings])));

function relativesPanel(findings) {
  const relative = ({ name, novelty, is_variant, changes }) => [
    html("h3", {}, name, " ", span("origin", is_variant ? "the same game, or a variant of it" : `novelty ${novelty.toFixed(2)}`)),
    changes.length > 0 && html("details", { open: name === findings.relatives[0].name }, html("summary", {}, `${counted(changes.length, "difference")} in the rules`), changeList(changes)),
  ];
  return study(findings, "relatives", "relatives", "The nearest known games", (games) => games.map(relative));
}
