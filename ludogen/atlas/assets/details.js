// The panel about the chosen game, and the table of all games.

const details = html("aside", { class: "panel", id: "details", "aria-live": "polite" });
const nameOf = (number) => button(games[number].name, () => choose(number, true), { class: "name" });
const known = (words, isKnown) => html("span", { class: !isKnown && "lacking" }, words);
const figure = (value) => html("span", { class: "figure" }, value.toFixed(2));
const titledList = (title, entries) => entries.length > 0 && [title && html("h3", {}, title), items(null, entries)];
const fill = (...parts) => details.replaceChildren(html("div", {}, ...parts));

function describe(number) {
  const advice = "Click a game, or find it by name, to see its kin. Scroll to zoom, and drag to pan.";
  if (number === null) return fill(html("h2", {}, "No game chosen"), note(advice));
  const game = games[number];
  const links = linksOf(number);
  const linked = (isWanted) =>
    links.filter(isWanted).sort((a, b) => b.weight - a.weight).map(({ source, target, kind, weight, ludemes }) => [
      nameOf(source + target - number),
      html("small", {}, `${Math.round(100 * weight)}% ${kind === "borrowing" ? "more" : "shared"}: ${ludemes.join(", ")}`),
    ]);
  const sightings = game.sightings.map(({ place, date, source, kind, confidence }) => [
    known(place ?? "unplaced", place),
    ", ",
    known(date ?? "undated", date),
    html("small", {}, kind ? `${source} (${kind}, confidence ${confidence})` : source),
  ]);
  fill(
    html("h2", {}, game.name),
    note(atlas.isRun ? `Family of ${game.group}` : game.file),
    html("div", {}, !atlas.isRun && [known(game.place, game.isPlaced), ", "], known(game.date, game.isDated)),
    titledList("Nearest by rules", game.nearest.map(([other, distance]) => [figure(distance), nameOf(other)])),
    titledList("May draw on", linked((link) => link.kind !== "likeness" && link.target === number)),
    titledList("May have influenced", linked((link) => link.kind !== "likeness" && link.source === number)),
    titledList("Alike, with no date to say which came first", linked((link) => link.kind === "likeness")),
    titledList("Evidence", sightings),
    titledList("Not understood", game.unread),
  );
}

function listGames(place, numbers) {
  const entries = numbers.map((number) => [nameOf(number), html("small", {}, games[number].date)]);
  choose(null, false);
  fill(html("h2", {}, counted(numbers.length, "game")), note(place), titledList(null, entries));
}

function gameTable() {
  const columns = [
    games.some((game) => game.group) && [atlas.isRun ? "Family" : "Folder", (game) => game.group],
    !atlas.isRun && ["Place", (game) => [known(game.place, game.isPlaced), html("small", {}, game.unread.join("; "))]],
    [atlas.isRun ? "Bred" : "Date", (game) => known(game.date, game.isDated)],
    ["Nearest by rules", ({ nearest: [[other]] }) => nameOf(other)],
    ["Distance", ({ nearest: [[, distance]] }) => distance.toFixed(2)],
  ].filter(Boolean);
  const headings = ["Game", ...columns.map(([title]) => title)];
  const rows = games.map((game, number) => row(nameOf(number), ...columns.map(([, cell]) => cell(game))));
  return { parts: [div("scroller", table(null, headings, rows))], mark: () => {} };
}
