// The words that all views share: for scores, alternatives, claims and donors.

const COMPLETIONS = RUN.games;
const score = (value) => value.toFixed(2);
const chance = (share) => (share < 0.001 ? "<0.1%" : share > 0.99 && share < 1 ? ">99%" : percent(share));
const sureness = (item) => (item.confidence === 1 ? "certain" : `${Number((100 * item.confidence).toFixed(2))}%`);

// Holes are numbered and their alternatives lettered, the likeliest first: 2a, 2b, ... 2z, 2aa.
const letters = (at) => (at < 26 ? "" : letters(Math.floor(at / 26) - 1)) + String.fromCharCode(97 + (at % 26));
const labelOf = (hole, at) => `${hole + 1}${letters(at)}`;
const IN_WORDS = new Map([
  ["", "nothing"],
  ["#", "whatever a library game has here, which is the next hole"],
]);
const filling = (text) => (IN_WORDS.has(text) ? html("em", {}, IN_WORDS.get(text)) : snippet(text));

function fillingChip(hole, at) {
  const { text, probability } = RUN.holes[hole].alternatives[at],
    label = labelOf(hole, at);
  const attributes = { class: "chip written", href: `#holes/${label}`, title: IN_WORDS.get(text) ?? text };
  return html("a", { ...attributes, style: `--heat:${probability}` }, label);
}

const verdict = (isMet) =>
  html(
    "span",
    { class: isMet ? "met" : "unmet", role: "img", "aria-label": isMet ? "Met" : "Not met" },
    isMet ? "✓" : "✗",
  );

function findingLine({ item, text, wanted, met }) {
  const source = RUN.evidence[item];
  const cited = html("a", { href: `#evidence/${item + 1}` }, source.source);
  return [verdict(met), span(null, cited, ` (${sureness(source)}) ${wanted ? "supports" : "excludes"} `, snippet(text))];
}

function donorLine({ name, weight, place, date, kilometres, years, rules }) {
  const apart = [
    kilometres === null ? null : `about ${whole(Number(kilometres.toPrecision(2)))} km away`,
    years === null ? null : years ? `${counted(years, "year")} apart` : "of the same time",
    `rules ${percent(rules)} alike`,
  ];
  const about = `${place ?? "unplaced"}, ${date ?? "undated"}: ${apart.filter(Boolean).join(", ")}`;
  const share = html("span", { class: "weight", title: "Its weight as a donor" }, score(weight));
  return [share, span(null, term(html("b", {}, name), about))];
}

// What stands behind one alternative.
function backing({ findings, donors, moreDonors, refigured }) {
  const evidence = findings.length ? items("marked", findings.map(findingLine)) : note("None bears on it.");
  const lenders = [
    refigured && note("They have it with other numbers. These come from the evidence or the concepts."),
    donors.length ? items("marked", donors.map(donorLine)) : note("None: the description offers it."),
    moreDonors > 0 && note(`And ${whole(moreDonors)} more, none of them nearer.`),
  ];
  const column = (title, content) => html("div", {}, html("h4", {}, title), content);
  return div("backing", column("Evidence", evidence), column("Donors", lenders));
}
