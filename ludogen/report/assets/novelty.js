// What is new in a game, and the games that are folded under another.

const foldedUnder = (name) => RUN.games.filter((game) => game.variantOf === name).sort((a, b) => b.fitness - a.fitness);
const scored = (game) => html("span", {}, link(game), ` (${figure("fitness", game.fitness)})`);
const named = (name) => {
  const game = RUN.games.find((each) => each.name === name);
  return game ? link(game) : html("b", {}, name);
};

function standingAmongKnown(game) {
  if (game.variantOf) return `A ${isWritten(game.variantOf) ? "twin" : "variant"} of ${game.variantOf}`;
  return game.status === "written" && game.nearest ? `Nearest known game: ${game.nearest} (novelty ${figure("fitness", game.novelty)})` : "";
}

const isWritten = (name) => WRITTEN.some((game) => game.name === name);

function noveltyPanel(game, { newRules, faults }) {
  const folded = foldedUnder(game.name),
    isVariant = game.variantOf && !isWritten(game.variantOf);
  if (!folded.length && !(game.status === "written" ? game.nearest : game.variantOf)) return false;
  const likeness = isVariant
    ? paragraph("It is a variant of ", named(game.variantOf), ", so it is not counted as new.")
    : game.nearest &&
      paragraph(
        game.variantOf && ["It is a twin of ", named(game.variantOf), ", which is counted for both. "],
        "The nearest known game is ",
        named(game.nearest),
        `, and its novelty is ${figure("fitness", game.novelty)} on a scale from 0 to 1. `,
        newRules?.length > 0 && "These rules differ, apart from boards, numbers and endings that seldom decide a game.",
      );
  return panel(
    "novelty",
    game.status === "seed" ? "Its variants" : "What is new",
    likeness,
    newRules?.length > 0 && changeList(newRules),
    faults.newRules && note(`The differences could not be shown: ${faults.newRules}.`),
    folded.length > 0 &&
      paragraph(game.status === "seed" ? "These played well: " : "Its twins: ", between(folded.map(scored), ", "), "."),
  );
}

function variantList() {
  const variants = RUN.games.filter((game) => game.variantOf && !isWritten(game.variantOf));
  const names = [...new Set(variants.map((game) => game.variantOf))].sort();
  const withBoard = (game) => html("span", {}, link(game), ` (${game.tiling}, ${figure("fitness", game.fitness)})`);
  const item = (name) => html("li", {}, named(name), ": ", between(foldedUnder(name).map(withBoard), ", "));
  return (
    names.length > 0 && [
      html("h2", { class: "divider" }, "Variants of known games"),
      note("They played well in screening, but are not counted as new. Each has its tiling and its fitness, which is only a first estimate."),
      html("ul", { id: "variants" }, names.map(item)),
    ]
  );
}
