// What came from which parent, and the family tree.

const NODE = { width: 142, height: 48, across: 151, down: 88 };

function causeOfChange({ cause, operator, donor }) {
  const meaning = RUN.operators.find(({ name }) => name === operator)?.meaning;
  const words = {
    crossover: `Crossed with ${GAMES.get(donor)?.name}`,
    mutation: `Mutation: ${meaning || operator}`,
    pruning: "Pruned, since it made no difference",
    unknown: "Origin unknown",
  }[cause];
  return span(`origin ${cause}`, words);
}

// How many of its ludemes each seed gave, and each edit made.
function credits({ origins, isTraced }) {
  const parts = origins.map(([number, edit, count]) => {
    const source = GAMES.get(number),
      how = edit === null ? "from" : `made by “${spaced(source.operators[edit])}” in`;
    return html("span", {}, `${count} ${how} `, link(source));
  });
  return parts.length > 0 && html("p", {}, isTraced ? "Its ludemes: " : "Its ludemes of known origin: ", between(parts, ", "), ".");
}

function inheritance(game, { changes, faults }) {
  const [mother, father] = parentsOf(game),
    seeds = game.live.map((number) => link(GAMES.get(number)));
  const summary = paragraph(
    "Its mother is ",
    link(mother),
    ", and it keeps her rules but for the changes below. ",
    father && ["Its father is ", link(father), ". "],
    seeds.length > 0 && ["Its rules come down from ", ...between(seeds, " and "), ". "],
    !game.isTraced &&
      `The origins of its ${seeds.length ? "other " : ""}rules are unknown: this run was begun by an older ludogen, which did not record them. `,
    "The seed that it is most like is ",
    link(GAMES.get(game.closest)),
    ".",
  );
  const list = changes && changeList(changes, causeOfChange);
  const fault = !changes && note(`Its edits could not be shown: ${faults.changes}.`);
  const operators = note(`Operators: ${game.operators.map(spaced).join(", ")}.`);
  return panel("inheritance", "What came from which parent", summary, credits(game), list, fault, operators);
}

// Each ancestor lies one row above its highest child. A seed has many, so it appears again in each row that needs it.
function generations(game) {
  const rise = new Map([[game, 0]]),
    rows = [];
  for (const each of RUN.games.toReversed().filter((other) => other.status !== "seed")) {
    if (rise.has(each))
      for (const parent of parentsOf(each)) rise.set(parent, Math.max(rise.get(parent) ?? 0, rise.get(each) + 1));
  }
  const nodeOf = (each, level) => {
    const row = (rows[level] ??= new Map());
    if (!row.has(each)) {
      const node = { game: each, level, children: [] };
      row.set(each, node);
      node.parents = parentsOf(each).map((parent) =>
        nodeOf(parent, parent.status === "seed" ? level + 1 : rise.get(parent)),
      );
      node.parents.forEach((parent, side) => parent.children.push([node, side]));
    }
    return row.get(each);
  };
  nodeOf(game, 0);
  return rows.map((row) => [...row.values()]);
}

// The middle of a node's children's columns. A mother is a little to their left, and a father to their right.
function idealColumn({ children }) {
  const columns = children.map(([child, side]) => child.column + (child.parents.length - 1) * (side ? 0.45 : -0.45));
  return columns.reduce((sum, column) => sum + column / columns.length, 0);
}

// Gives each node an `x` near the middle of its children's, and a `y`. The game's own node comes first.
function layFamily(game) {
  const rows = generations(game);
  for (const row of rows) {
    let last = -Infinity;
    row.sort((a, b) => idealColumn(a) - idealColumn(b));
    for (const node of row) last = node.column = Math.max(idealColumn(node), last + 1);
    const drift = row.reduce((sum, node) => sum + (node.column - idealColumn(node)) / row.length, 0);
    for (const node of row) node.column -= drift;
  }
  const nodes = rows.flat(),
    left = Math.min(...nodes.map((node) => node.column));
  return nodes.map((node) =>
    Object.assign(node, { x: (node.column - left) * NODE.across, y: (rows.length - 1 - node.level) * NODE.down }),
  );
}

const parentage = (game) =>
  game.parents.length > 0 && `Child of ${parentsOf(game).map((parent) => parent.name).join(" and ")}`;

function familyTree(game) {
  const places = layFamily(game),
    reach = (axis) => Math.max(...places.map((place) => place[axis]));
  const width = reach("x") + NODE.width,
    height = reach("y") + NODE.height;
  const edges = places.flatMap((to) =>
    to.parents.map((from, side) => {
      const x = from.x + NODE.width / 2,
        end = to.x + NODE.width / 2,
        bend = to.y - (NODE.down - NODE.height) / 2;
      return svg("path", {
        class: `edge ${side ? "father" : "mother"}`,
        d: `M${x} ${from.y + NODE.height}V${bend - 20}C${x} ${bend + 6} ${end} ${bend - 6} ${end} ${to.y}`,
      });
    }),
  );
  const nodes = places.map(({ game: each, x, y }) => {
    const style = `left:${x}px;top:${y}px;width:${NODE.width}px;height:${NODE.height}px`;
    const standing = { seed: "seed", written: `fitness ${figure("fitness", each.fitness)}`, rejected: "not written" };
    const content = [each.isDrawn && picture(each), span(null, term(html("b", {}, each.name), standing[each.status]))];
    const [tag, attributes] = each === game ? ["span", { "aria-current": "page" }] : ["a", leadingTo(each, parentage(each))];
    return html(tag, { class: `node ${each.status}`, style, ...attributes }, content);
  });
  const lines = svg("svg", { width, height, "aria-hidden": "true" }, edges);
  const drawing = html("div", { class: "tree", style: `width:${width}px;height:${height}px` }, lines, nodes);
  const tree = scroller("Family tree", arrowKeyed(drawing));
  requestAnimationFrame(() => (tree.scrollLeft = places[0].x + (NODE.width - tree.clientWidth) / 2));
  return [legend([swatch("line", "edge mother"), "mother"], [swatch("line", "edge father"), "father"]), tree];
}

function family(game) {
  const children = WRITTEN.filter((each) => each.parents.includes(game.number));
  const offspring = children.length
    ? paragraph("Its written children: ", between(children.map(link), ", "), ".")
    : note("No written game is its child.");
  return panel("family", "Family tree", game.parents.length > 0 && familyTree(game), offspring);
}
