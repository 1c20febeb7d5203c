// The evidence as it was read, and how many of the listed completions meet each claim.

const whereAndWhen = ({ place, date }) => [place, date].filter(Boolean).join(", ");

function itemPanel(item, number) {
  const claims = RUN.claims.map((claim, at) => ({ ...claim, at })).filter((claim) => claim.item === number);
  const tally = (at) =>
    `Met by ${whole(COMPLETIONS.filter((game) => game.met[at]).length)} of the ${whole(COMPLETIONS.length)} listed`;
  const line = ({ text, wanted, at }) => [
    `${wanted ? "Supports" : "Excludes"} `,
    snippet(text),
    COMPLETIONS.length > 0 && html("small", {}, tally(at)),
  ];
  const facts = [capital(item.kind), whereAndWhen(item), item.confidence === 1 ? "certain" : `confidence ${sureness(item)}`];
  return html(
    "section",
    { class: "panel item", "data-anchor": number + 1 },
    html("h2", {}, item.source),
    note(facts.filter(Boolean).join(" · ")),
    item.note && html("p", {}, item.note),
    item.context.length > 0 && note(item.context.map(([key, text]) => `${capital(key)}: ${text}`).join(" · ")),
    claims.length ? items("claims", claims.map(line)) : note("It makes no claim about the rules."),
  );
}

function conceptsPanel() {
  const { wanted, notUnderstood } = RUN.concepts;
  return (
    wanted.length + notUnderstood.length > 0 &&
    panel(
      "concepts",
      "Concepts in the description",
      wanted.length > 0 && [note("Every completion meets these."), items("claims", wanted)],
      notUnderstood.length > 0 && items("notice notes", notUnderstood),
    )
  );
}

function evidenceView() {
  const known = whereAndWhen(RUN.provenance);
  const about = RUN.evidence.length
    ? "Every completion meets the certain items. The others count by their confidence."
    : "No evidence file was given, so the historical score comes from the donors alone.";
  return [
    intro("The evidence", about, known ? `Earliest place, and span of dates: ${known}.` : "The game is unplaced and undated."),
    RUN.caveat && html("p", { class: "notice" }, RUN.caveat),
    div("pair", RUN.evidence.map(itemPanel), conceptsPanel()),
  ];
}
