// What the search kept: the map of MAP-Elites, or the front of NSGA-II.

const MOST_COLUMNS = 12;

// Every elite is a chip, so a table with two axes can show a map that has more.
function eliteMap({ descriptors, elites: all }) {
  const sound = all.filter(([number]) => GAMES.get(number).status !== "rejected");
  let elites = sound.length ? sound : all;
  // The descriptor with the most labels goes down the page, where there is room for them.
  const variety = (axis) => new Set(elites.map(([, cell]) => cell[axis])).size;
  const ranked = descriptors.map((_, at) => at).sort((a, b) => variety(b) - variety(a));
  const axes = [ranked[0], ranked.slice(1).find((axis) => variety(axis) <= MOST_COLUMNS) ?? ranked.at(-1)];
  const body = html("div"),
    best = Math.max(...all.map(([number]) => GAMES.get(number).fitness));
  const chip = (status, words, attributes = {}) =>
    html(attributes.href ? "a" : "span", { class: `chip ${status}`, ...attributes }, words);
  const elite = ([number, cell]) => {
    const game = GAMES.get(number),
      more = cell.map((label, at) => `${titled(descriptors[at])}: ${label}`).join(". ");
    return chip(game.status, figure("fitness", game.fitness).replace(/^0/, ""), {
      ...leadingTo(game, more),
      style: `--heat:${(game.fitness / best) ** 4}`,
      "aria-label": `${game.name}, ${game.status}, fitness ${figure("fitness", game.fitness)}. ${more}`,
    });
  };
  const labels = (axis) => {
    const used = elites.map(([, cell]) => cell[axis]),
      often = (label) => used.filter((other) => other === label).length;
    return [...new Set(used)].sort((a, b) => parseFloat(a) - parseFloat(b) || often(b) - often(a) || (a < b ? -1 : 1));
  };
  const draw = () => {
    const isFlat = Number(axes[0]) === Number(axes[1]),
      columns = isFlat ? [null] : labels(axes[1]);
    const within = (label, column) =>
      elites
        .filter(([, cell]) => cell[axes[0]] === label && (isFlat || cell[axes[1]] === column))
        .sort(([a], [b]) => GAMES.get(b).fitness - GAMES.get(a).fitness);
    const rows = labels(axes[0]).map((label) =>
      row(label, ...columns.map((column) => span("chips", within(label, column).map(elite)))),
    );
    const [down, across] = axes.map((axis) => titled(descriptors[axis]));
    const headings = isFlat ? [down, "Best games"] : [`${down} ↓ ${across} →`, ...columns];
    body.replaceChildren(scroller("The map", arrowKeyed(table("map", headings, rows))));
  };
  const choices = axisMenus(["Rows", "Columns"], [...descriptors.entries()], axes, draw);
  draw();
  const words = `MAP-Elites keeps the fittest game of each kind, by ${descriptors.map(spaced).join(", ")}. It has found ${counted(all.length, "kind")}, and each chip shows the fitness of one.`;
  const box = html("input", { type: "checkbox", change: () => ((elites = box.checked ? all : sound), draw()) });
  const flawed =
    sound.length > 0 &&
    sound.length < all.length &&
    tick(box, `Show the ${whole(all.length - sound.length)} with no written game`);
  const key = legend(
    [chip("written", "new"), "a written game"],
    [chip("seed", "seed"), "a seed"],
    [chip("rejected", "flaw"), "not written"],
  );
  const controls = div("controls", descriptors.length > 1 && choices, flawed, key);
  return panel("map", "The map of kinds", note(words), controls, body);
}

function tradeOffs({ algorithm, isOwn, objectives, front = [] }) {
  const names = objectives ?? [...METRICS.keys()],
    axes = objectives ? [objectives[1], objectives[0]] : ["size", "fitness"],
    body = html("div");
  const draw = () => {
    const values = (game) => axes.map((name) => valueOf(game, name)),
      isFront = (game) => front.includes(game.number);
    const games = RUN.games.filter(
      (game) => (game.status !== "rejected" || isFront(game)) && !values(game).includes(undefined),
    );
    games.sort((a, b) => isFront(a) - isFront(b) || values(a)[0] - values(b)[0]);
    const [across, up] = axes.map((name, at) => ({
      title: titled(name),
      range: extent(games.map((game) => values(game)[at])),
    }));
    const style = (game) =>
      isFront(game) ? ["diamond", "front"] : game.status === "seed" ? ["square", "seed"] : ["dot", "written"];
    const figures = (game) => axes.map((name) => `${name} ${figure(name, valueOf(game, name))}`).join(", ");
    const words = (game) => figures(game) + (isFront(game) ? ", on the front" : "");
    const paint = (x, y) =>
      games.map((game) => point(game, ...style(game), x(values(game)[0]), y(values(game)[1]), words(game)));
    body.replaceChildren(chart("Trade-offs", 380, across, up, paint));
  };
  const choices = axisMenus(["Across", "Up"], names.map((name) => [name, name]), axes, draw);
  draw();
  const words = objectives
    ? `NSGA-II keeps the best trade-offs. Nothing in its population beats a game on the front in all of ${objectives.join(", ")}, each judged by how near it is to its target.`
    : `The algorithm "${algorithm}" ${isOwn ? "is a plug-in, so what it kept is not recorded" : "keeps neither a map nor a front"}. Choose any two measures to compare the games by.`;
  const key = legend(
    objectives && [swatch("diamond", "front"), "on the front"],
    [swatch("dot", "written"), "written"],
    [swatch("square", "seed"), "seed"],
  );
  return panel("front", objectives ? "The Pareto front" : "Trade-offs", note(words), div("controls", choices, key), body);
}
