// What came from which parent, and the family tree.

const NODE = { width: 142, height: 48, across: 151, down: 88 };

function change({ section, origin, joint, gifts, old, new: now }, father) {
  const words = {
    father: gifts[0] === now?.code ? `From ${father?.name}` : `The underlined part is from ${father?.name}`,
    mutation: "Mutation",
    crossing: "Adapted in the crossing",
    dropped: now ? "Partly dropped" : "Dropped",
  }[origin];
  const side = (label, name, part, marked) =>
    part && html("div", { class: `side ${name}` }, html("span", { class: "when" }, label), html("div", {}, part.english && prose(part.english), snippet(part.code, marked)));
  const added = joint ? capital(joint) : "Added";
  return html("li", {}, html("h3", {}, section, html("span", { class: `origin ${origin}` }, words)), side(old ? "Now" : added, "now", now, gifts), side("Was", "was", old));
}

function inheritance(game, { changes, faults }) {
  const [mother, father] = parentsOf(game), seeds = game.live.map((number) => link(GAMES.get(number)));
  const operators = game.operators.map((name) => name.replaceAll("_", " ")).join(", ");
  const gave = changes?.some(({ origin }) => origin === "father");
  const summary = html("p", {}, "Its mother is ", link(mother), ", and it keeps her rules but for the changes below. ",
    father && ["Its father is ", link(father), gave || !changes ? ". " : ", but no rule that only he has is left. "],
    seeds.length > 0 && ["Its rules come down from ", ...between(seeds, " and "), ". "],
    "The closest seed is ", link(GAMES.get(game.closest)), ".",
  );
  const list = changes ? html("ul", { class: "changes" }, changes.map((each) => change(each, father))) : note(`The parents could not be compared: ${faults.changes}.`);
  return panel("inheritance", "What came from which parent", summary, list, note(`Operators: ${operators}.`));
}

// Each ancestor lies one row above its highest child, and near the middle of its children.
function layFamily(game) {
  const rise = new Map([[game, 0]]), children = new Map(), rows = [];
  for (const each of RUN.games.toReversed()) {
    if (!rise.has(each)) continue;
    (rows[rise.get(each)] ??= []).push(each);
    parentsOf(each).forEach((parent, side) => {
      rise.set(parent, Math.max(rise.get(parent) ?? 0, rise.get(each) + 1));
      children.set(parent, [...(children.get(parent) ?? []), [each, side]]);
    });
  }
  const places = new Map();
  rows.forEach((members, level) => {
    const wishes = (each) => (children.get(each) ?? []).map(([child, side]) => {
      const isFar = rise.get(child) < level - 1, aside = isFar ? 1 : child.parents.length > 1 ? 0.45 : 0;
      return places.get(child).x + (side ? aside : -aside);
    });
    const wanted = members.map((each) => [each, wishes(each).reduce((sum, x, _, all) => sum + x / all.length, 0)]).sort((a, b) => a[1] - b[1]);
    let last = -Infinity;
    const xs = wanted.map(([, x]) => (last = Math.max(x, last + 1)));
    const drift = wanted.reduce((sum, [, x], at) => sum + (xs[at] - x) / xs.length, 0);
    wanted.forEach(([each], at) => places.set(each, { x: xs[at] - drift, y: rows.length - 1 - level }));
  });
  const left = Math.min(...[...places.values()].map(({ x }) => x));
  return new Map([...places].map(([each, { x, y }]) => [each, { x: (x - left) * NODE.across, y: y * NODE.down }]));
}

function familyTree(game) {
  const places = layFamily(game), reach = (axis) => Math.max(...[...places.values()].map((place) => place[axis]));
  const width = reach("x") + NODE.width, height = reach("y") + NODE.height;
  const edges = [...places].flatMap(([child, to]) => parentsOf(child).map((parent, side) => {
    const from = places.get(parent), x = from.x + NODE.width / 2, end = to.x + NODE.width / 2, bend = to.y - (NODE.down - NODE.height) / 2;
    return svg("path", { class: `edge ${side ? "father" : "mother"}`, d: `M${x} ${from.y + NODE.height}V${bend - 20}C${x} ${bend + 6} ${end} ${bend - 6} ${end} ${to.y}` });
  }));
  const nodes = [...places].map(([each, { x, y }]) => {
    const style = `left:${x}px;top:${y}px;width:${NODE.width}px;height:${NODE.height}px`;
    const words = html("span", {}, term(html("b", {}, each.name), { seed: "seed", written: `fitness ${figure("fitness", each.fitness)}`, rejected: "not written" }[each.status]));
    const attributes = each === game ? { "aria-current": "page" } : { href: addressOf(each), "data-game": each.number };
    return html(each === game ? "span" : "a", { class: `node ${each.status}`, style, ...attributes }, each.isPlayable && picture(each), words);
  });
  const tree = scroller("Family tree", rove(html("div", { class: "tree", style: `width:${width}px;height:${height}px` }, svg("svg", { width, height, "aria-hidden": "true" }, edges), nodes)));
  requestAnimationFrame(() => (tree.scrollLeft = places.get(game).x + (NODE.width - tree.clientWidth) / 2));
  return [legend([swatch("line", "edge mother"), "mother"], [swatch("line", "edge father"), "father"]), tree];
}

function family(game) {
  const children = WRITTEN.filter((each) => each.parents.includes(game.number));
  const offspring = children.length ? html("p", {}, "Its written children: ", between(children.map((child) => link(child)), ", "), ".") : note("No written game is its child.");
  return panel("family", "Family tree", game.parents.length > 0 && familyTree(game), offspring);
}
