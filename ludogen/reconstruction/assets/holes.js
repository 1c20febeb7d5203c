// Each hole's alternatives, with how probable each is and what stands behind it.

const SHOWN_AT_FIRST = 6;

function alternative(hole, at, above, below) {
  const each = RUN.holes[hole].alternatives[at];
  return html(
    "div",
    { class: "alternative", "data-anchor": labelOf(hole, at) },
    div("odds", html("h3", {}, labelOf(hole, at)), bar(each.probability), html("b", {}, chance(each.probability))),
    html("div", {}, above, html("p", { class: "text" }, filling(each.text)), backing(each), below),
  );
}

const holeContext = ({ where, line }) => html("p", { class: "where" }, line && `Line ${line}: `, snippet(where));

function holePanel(hole, number) {
  const listed = hole.alternatives.map((_, at) => {
    const users = COMPLETIONS.filter((game) => game.fillings[number] === at);
    const links = users.map((game) => html("a", { href: addressOf(game), title: game.name }, game.number));
    const ranks = users.length > 0 && note(`In rank${users.length > 1 ? "s" : ""} `, between(links, ", "), ".");
    return alternative(number, at, null, ranks);
  });
  const rest = listed.splice(SHOWN_AT_FIRST);
  return panel(
    `hole-${number + 1}`,
    `Hole ${number + 1}`,
    holeContext(hole),
    listed.length ? listed : note("No playable completion fills it."),
    rest.length > 0 && html("details", {}, html("summary", {}, counted(rest.length, "less likely alternative")), rest),
  );
}

function holesView() {
  const about =
    "An alternative's probability is its share of the playable completions that were tried, each weighted by its " +
    "evidence, its donors and its playability. It cannot speak for rules that nobody offered.";
  return [intro("The holes", about), ...RUN.holes.map(holePanel)];
}
