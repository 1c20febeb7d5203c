// The designer's stars, ratings and notes. The browser keeps each under the game's rules, so a rewritten report has them too.

const FAVOURITES_FORMAT = "ludogen favourites 1", LARGEST_FAVOURITES_BYTES = 20_000_000;
const opinions = new Map(RUN.games.map((game) => [game, recall(`opinion ${game.id}`) ?? {}]));
const opinionOf = (game) => opinions.get(game);
const hasOpinion = (game, { starred, rating, note: words } = opinionOf(game)) => Boolean(starred || rating || words);

function setOpinion(game, changes) {
  opinions.set(game, { ...opinionOf(game), ...changes });
  keep(`opinion ${game.id}`, hasOpinion(game) ? opinionOf(game) : null);
  showOpinions();
}

// Another tab may have the same report open.
addEventListener("storage", () => {
  for (const game of RUN.games) opinions.set(game, recall(`opinion ${game.id}`) ?? {});
  showOpinions();
});

function showOpinions(root = document) {
  for (const star of root.querySelectorAll("[data-star]")) {
    const { starred, rating } = opinionOf(GAMES.get(Number(star.dataset.star)));
    star.setAttribute("aria-pressed", String(Boolean(starred)));
    star.textContent = `${starred ? "★" : "☆"}${rating && star.matches(".cards *") ? ` ${rating}/5` : ""}`;
  }
  for (const count of root.querySelectorAll(".starred-count")) {
    const marked = RUN.games.filter((game) => hasOpinion(game)), starred = marked.filter((game) => opinionOf(game).starred);
    count.textContent = marked.length ? `${whole(starred.length)} starred, of ${whole(marked.length)} that you have marked.` : "Star the games that you like, and breed from them.";
    count.parentNode.querySelector("[name=export]").disabled = !marked.length;
  }
  return root;
}

function starButton(game) {
  const toggle = () => setOpinion(game, { starred: !opinionOf(game).starred });
  return showOpinions(div(null, button("", toggle, { class: "star", "data-star": game.number, "aria-label": `Star ${game.name}` }))).firstChild;
}

function opinionPanel(game) {
  const { rating = "", note: words = "" } = opinionOf(game), ratings = ["dull", "weak", "fair", "good", "excellent"];
  const notes = html("textarea", { rows: 1, input: () => setOpinion(game, { note: notes.value }) }, words);
  const options = [["", "not rated"], ...ratings.map((word, at) => [at + 1, `${at + 1}: ${word}`])];
  const chooser = menu("Your rating", options, rating ?? "", (value) => setOpinion(game, { rating: Number(value) || null }));
  return html("section", { id: "opinion", "aria-label": "Your opinion" }, starButton(game), chooser, field("Your notes", notes));
}

async function exportFavourites() {
  const entry = async (game) => {
    const { starred = false, rating = null, note: words = "" } = opinionOf(game), { lud } = await unpack(detailsOf(game).details).json();
    return { name: game.name, id: game.id, starred, rating, note: words, lud };
  };
  const games = await Promise.all(RUN.games.filter((game) => hasOpinion(game)).map(entry));
  saveFile("favourites.json", JSON.stringify({ format: FAVOURITES_FORMAT, games, settings: RUN.settings }, null, 2));
}

// What is here already stays, and a note that differs is added to.
async function importFavourites(file) {
  const { format, games } = (await readJson(file, LARGEST_FAVOURITES_BYTES)) ?? {};
  if (format !== FAVOURITES_FORMAT || !Array.isArray(games)) throw new Error("it is not a file that Export has written");
  const known = games.map((entry) => [RUN.games.find((game) => game.id === entry?.id), entry]).filter(([game]) => game);
  for (const [game, { starred, rating, note: words }] of known) {
    const own = opinionOf(game), notes = [own.note, typeof words === "string" && !own.note?.includes(words) && words];
    setOpinion(game, { starred: own.starred || starred === true, rating: own.rating ?? ([1, 2, 3, 4, 5].includes(rating) ? rating : null), note: notes.filter(Boolean).join("\n") });
  }
  return `${whole(known.length)} of the ${counted(games.length, "game")} in ${file.name} ${known.length === 1 ? "is" : "are"} in this report.`;
}

function favouritesBar() {
  const outcome = html("p", { class: "note", role: "status" });
  const tell = (...words) => outcome.replaceChildren(...words);
  const save = () => exportFavourites().then(() => tell("To breed from the starred games, run ", html("code", {}, "ludogen evolve favourites.json"), " where your browser saved that file."));
  const load = (file) => importFavourites(file).then(tell, (error) => tell(`${file.name} cannot be imported: ${error.message}.`));
  const parts = [span("starred-count"), button("↓ Export favourites", save, { class: "button", name: "export" }), fileButton("Import", load, { class: "button" }), outcome];
  return showOpinions(html("div", { id: "favourites" }, parts));
}
