// The page: one view at a time, and one chosen game that all views share.

const VIEWS = [
  {
    id: "phylogeny",
    title: "Phylogeny",
    note: "Games with like rules share a branch. It uses no dates, and its root is only its midpoint.",
    make: pictureView,
  },
  {
    id: "influence",
    title: "Influence",
    note: "Arrows lead from earlier games to later ones that share their ludemes: likeness, not proof of contact. Games keep their order in the phylogeny, so a long arrow crosses between branches.",
    make: network,
  },
  {
    id: "correspondence",
    title: "Ludemes",
    note: "Correspondence analysis: a game lies in the direction of the ludemes that set it apart. Zoom in for more names.",
    make: pictureView,
  },
  atlas.keys.map && {
    id: "map",
    title: "Map",
    note: "A circle counts the games of a place, or of several close together. Made with Natural Earth.",
    make: map,
  },
  { id: "games", title: "Games", note: "Distances run from 0, for the same ludemes, to 1.", make: gameTable },
].filter(Boolean);

let [chosen, current] = [null, null];

function choose(number, isSought) {
  chosen = number;
  describe(number);
  current.mark(number, isSought);
}

function route() {
  current = VIEWS.find((view) => `#${view.id}` === location.hash) ?? VIEWS[0];
  if (!current.parts) Object.assign(current, current.make(current.id));
  stage.replaceChildren(html("div", { id: `${current.id}-view` }, note(current.note), current.parts));
  markTab(current.id);
  choose(chosen, true);
}

function seek({ target, type }) {
  const sought = target.value.trim().toLowerCase();
  const where = (isMatch) => games.findIndex((game) => isMatch(game.name));
  const found = [
    where((name) => name === target.value),
    where((name) => name.toLowerCase() === sought),
    type === "change" && sought ? where((name) => name.toLowerCase().includes(sought)) : -1,
  ].find((number) => number >= 0);
  if (found !== undefined && found !== chosen) choose(found, true);
}

function summary() {
  const count = (isWanted) => whole(games.filter(isWanted).length);
  if (atlas.isRun) return `${counted(games.length, "game")}: the run's seeds, and the games that it wrote.`;
  const [dated, placed] = [count((game) => game.isDated), count((game) => game.isPlaced)];
  return `${counted(games.length, "game")}, of which ${dated} dated and ${placed} placed.`;
}

const stage = html("section", { class: "panel" });
document.title = `Atlas of ${atlas.name}`;
for (const view of VIEWS) document.querySelector("nav").append(html("a", { href: `#${view.id}` }, view.title));
document.querySelector("main").append(
  div(
    "masthead",
    intro(document.title, summary()),
    field("Find a game", html("input", { type: "search", list: "names", input: seek, change: seek })),
    html("datalist", { id: "names" }, games.map((game) => html("option", { value: game.name }))),
  ),
  div("sheet", stage, details),
  html("p", { class: "note files" }, "Beside this page:", atlas.files.map((file) => html("a", { href: file }, file))),
  html(
    "details",
    { class: "notice", id: "faults", hidden: !atlas.faults.length },
    html("summary", {}, `${counted(atlas.faults.length, "file")} could not be used`),
    atlas.faults.map((fault) => html("pre", {}, fault)),
  ),
);
addEventListener("hashchange", route);
route();
