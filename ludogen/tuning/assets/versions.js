// The versions of a game and their trade-offs (#versions), or one of them (#game/NUMBER).

const main = document.querySelector("main"), mounted = [], ORIGINAL = GAMES.get(0);
const COLUMNS = { fitness: "Fitness", advantage: "First seat's points", duration: "Moves", completion: "Won by someone", depth: "Depth" };
const SETTINGS = { tune_board: "The size of the board", tune_shape: "The shape of the board", tune_number: "A number", tune_komi: "Komi", tune_army: "The armies", tune_swap: "The swap rule" };
const valueOf = (game, metric) => game.estimates[metric]?.[0];
const figure = (metric, value) => (metric === "fitness" ? value.toFixed(2) : metric === "duration" ? whole(Math.round(value)) : percent(value));
const changesOf = (game) => (game.changes.length ? game.changes.map((change) => snippet(change)) : "As it stands");

function versionTable(games) {
  const cell = (metric, found) => (found ? term(figure(metric, found[0]), `${figure(metric, found[1])}–${figure(metric, found[2])}`) : "–");
  const line = (game) => {
    const verdict = html("span", { class: game.reason ? "flawed" : "sound", title: game.flaw }, capital(game.reason ?? "viable"));
    const cells = Object.keys(COLUMNS).map((metric) => cell(metric, game.estimates[metric]));
    return furnish(row(link(game), changesOf(game), term(verdict, game.isFinal ? "full playtest" : "quick playtest"), ...cells), { class: game === ORIGINAL && "own" });
  };
  return scroller("Versions", table("versions", ["Version", "Changes", "Verdict", ...Object.values(COLUMNS)], games.map(line)));
}

function tradeOffs() {
  const axes = ["duration", "advantage"], body = html("div");
  const draw = () => {
    const games = RUN.games.filter((game) => axes.every((name) => name in game.estimates)).toReversed();
    const [across, up] = axes.map((name) => ({ title: titled(name), range: extent(games.map((game) => valueOf(game, name))) }));
    const style = (game) => (game === ORIGINAL ? ["square", "seed"] : game.file ? ["diamond", "front"] : game.reason ? ["cross", "rejected"] : ["dot", "written"]);
    const place = (game, x, y) => furnish(point(game, ...style(game), x(valueOf(game, axes[0])), y(valueOf(game, axes[1])), game.changes.join("; ")), {}, [svg("title", {}, [game.name, ...game.changes].join("\n"))]);
    body.replaceChildren(chart("Trade-offs", 360, across, up, (x, y) => games.map((game) => place(game, x, y))));
  };
  draw();
  const key = legend([swatch("square", "seed"), "as it stands"], [swatch("diamond", "front"), "written"], [swatch("dot", "written"), "viable"], [swatch("cross", "rejected"), "flawed"]);
  return panel("trade-offs", "Trade-offs", div("controls", axisMenus(["Across", "Up"], Object.keys(RUN.meanings).map((name) => [name, name]), axes, draw), key), body);
}

function oneAtATime() {
  const settings = Map.groupBy(RUN.games.filter((game) => game.setting), (game) => String(game.setting));
  const inOrder = (a, b) => String(a.changes).localeCompare(String(b.changes), "en", { numeric: true });
  const section = (games, [operator, path] = games[0].setting) => [html("h3", {}, SETTINGS[operator] ?? path), versionTable([ORIGINAL, ...games.sort(inOrder)])];
  return panel("settings", "One change at a time", [...settings.values()].map((games) => section(games)));
}

function overview() {
  const written = RUN.games.filter((game) => game.file);
  return [
    intro(`Tuning ${RUN.name}`, `${counted(RUN.games.length, "version")} had a quick playtest, and the best of them a full one. Under each figure is its 95% interval.`),
    panel("findings", "What was found", RUN.findings.map((line) => paragraph(line)), written.length > 0 && versionTable([...written, ORIGINAL])),
    tradeOffs(),
    oneAtATime(),
    panel("all", "Every version", versionTable(RUN.games)),
  ];
}

function versionView(game) {
  const details = detailsOf(game), about = game.flaw ? `It ${game.flaw}.` : game.file ? `It is written as ${game.file}.` : "It is viable.";
  return [
    masthead(game, about, null, null, details.lud, sharingButtons(details.player, details)),
    panel("figures", "Beside the game as it stands", versionTable([...new Set([game, ORIGINAL])])),
    details.player && boardAndRules(html("div", { id: "play" }, mountedIn(mounted, details.player)), details),
    source(game, details),
  ];
}

function show() {
  const game = gameAt(location.hash);
  for (const player of mounted.splice(0)) player.destroy();
  main.replaceChildren(div("stack", game ? versionView(game) : overview()));
  markTab(game ? "" : "versions");
}

addEventListener("hashchange", () => (show(), scrollTo(0, 0)));
show();
