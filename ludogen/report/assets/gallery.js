// The games as cards. Its order and filters are kept in the address, so Back and bookmarks keep them.

const CARDS_AT_ONCE = 120;
const OUTDATED =
  "An earlier judge gave these scores, so do not compare them with a newer run's. Resume the run to have it judged again.";
const LENGTHS = [0, 20, 30, 45, 70, 120];

function lengthOf(game) {
  const at = LENGTHS.findLastIndex((least) => least <= Math.round(valueOf(game, "duration") ?? 0));
  return LENGTHS[at + 1] ? `${LENGTHS[at]} to ${LENGTHS[at + 1] - 1} moves` : `${LENGTHS[at]} moves or more`;
}

const FACETS = {
  play: ["Play", (game) => game.play.split(" + ")],
  capture: ["Capture", (game) => game.capture.split(" + ")],
  win: ["Win by", (game) => game.win.split(" + ")],
  tiling: ["Board", (game) => [game.tiling]],
  length: ["Length", (game) => [lengthOf(game)]],
  seed: ["Rules from", liveSeeds],
  nearest: ["Nearest to", (game) => (game.nearest ? [game.nearest] : [])],
  mine: ["Your marks", (game) => [opinionOf(game).starred && "starred", opinionOf(game).rating && "rated", hasOpinion(game) || "unmarked"].filter((word) => typeof word === "string")],
};
const ORDERS = new Map([
  ...RUN.metrics.map(({ name }) => [name, [titled(name), (game) => valueOf(game, name)]]),
  ["by-novelty", ["Novelty", (game) => game.novelty ?? undefined]],
  ["by-rating", ["Your rating", (game) => opinionOf(game).rating ?? undefined]],
  ...(RUN.settings.taste.length ? [["by-taste", ["Likeness to your favourites", (game) => game.taste]]] : []),
  ["by-number", ["When found", (game) => game.number]],
  ["by-name", ["Name", (game) => game.name.toLowerCase()]],
]);

class Gallery {
  title = "Games";
  tab = "games";
  games = NEW;
  #query = null;

  constructor() {
    this.controls = html("form", { class: "controls", role: "search", submit: (event) => event.preventDefault() });
    this.count = html("p", { class: "note", role: "status" });
    this.list = html("ul", { class: "cards", id: "written" });
    this.more = button("Show more", () => this.#extend()?.focus(), { class: "button more" });
    const seeds = html("ul", { class: "cards", id: "seeds" }, SEEDS.map((seed) => this.#item(seed)));
    const withdrawn = RUN.games.filter((game) => game.isWithdrawn);
    this.element = div(
      null,
      this.#introduction(),
      favouritesBar(),
      NEW.length > 0 && [this.controls, this.count, this.list, this.more],
      variantList(),
      withdrawn.length > 0 && [
        html("h2", { class: "divider" }, "Written once, and rejected by a later judge"),
        html("ul", { class: "cards", id: "withdrawn" }, withdrawn.map((game) => this.#item(game))),
      ],
      SEEDS.length > 0 && [html("h2", { class: "divider" }, "The seed games"), seeds],
    );
  }

  #introduction() {
    const sofar =
      RUN.evaluated < RUN.planned
        ? ` The run had judged ${whole(RUN.evaluated)} of a planned ${whole(RUN.planned)}.`
        : "";
    // As in the terminal and in `offspring`, those that were turned down from their text alone do not count.
    const bred = `${whole(RUN.evaluated || BRED)} offspring of ${counted(SEEDS.length, "seed game")}`;
    const why = html("a", { href: "#search" }, "See why they were turned down.");
    const text = NEW.length
      ? [`${NEW.length > 1 ? "They" : "It"} passed the playtests, out of ${bred}.${sofar} Open ${NEW.length > 1 ? "one" : "it"} to read its rules and play it.`]
      : BRED
        ? [`None of the ${bred} passed the playtests.${sofar} `, why]
        : ["The run had bred no offspring when this report was made."];
    const brief = RUN.brief.length > 0 && [html("b", {}, "The brief: "), `${RUN.brief.join("; ")}.`];
    const demands = RUN.demands.map(([demand, count]) => `${demand} (${whole(count)})`).join("; ");
    const turnedAway = !NEW.length && demands !== "" && `The demands that turned most away: ${demands}.`;
    const title = NEW.length ? counted(NEW.length, "new game") : "No new games";
    return intro(title, brief, text, turnedAway, RUN.isOutdated && OUTDATED);
  }

  get address() {
    return `#games${this.#query?.size ? `?${this.#query}` : ""}`;
  }

  show(text) {
    const query = new URLSearchParams(text);
    if (String(query) === String(this.#query)) return (this.#countOptions(), showOpinions(this.element));
    this.#query = query;
    this.#layControls();
    this.#fill();
  }

  showCards(count) {
    while (this.list.children.length < Math.min(count, this.games.length)) this.#extend();
  }

  #set(key, value) {
    if (value) this.#query.set(key, value);
    else this.#query.delete(key);
    history.replaceState(history.state, "", this.address);
    this.#fill();
  }

  get #order() {
    return ORDERS.has(this.#query.get("sort")) ? this.#query.get("sort") : "fitness";
  }

  #layControls() {
    const query = this.#query,
      chooser = (key, label, options, chosen) => menu(label, options, chosen, (value) => this.#set(key, value), key);
    const text = html("input", {
      type: "search",
      name: "q",
      placeholder: "Name or rule",
      value: query.get("q"),
      input: () => this.#set("q", text.value),
    });
    const facets = Object.entries(FACETS).map(([key, [label]]) => furnish(chooser(key, label, [], ""), { pointerenter: () => this.#countOptions(), focusin: () => this.#countOptions() }));
    this.way = button("", () => this.#set("reverse", query.has("reverse") ? "" : "1"), {
      class: "button",
      name: "reverse",
    });
    const orders = [...ORDERS].map(([key, [words]]) => [key, words]);
    const order = chooser("sort", "Sort by", orders, this.#order);
    this.controls.replaceChildren(field("Find", text, "wide"), ...facets, order, this.way);
  }

  // Each option counts the games that it would leave, with the other filters as they are.
  #countOptions() {
    for (const [key, [, read]] of Object.entries(FACETS)) {
      const chosen = this.#query.get(key) ?? "", counts = new Map(chosen ? [[chosen, 0]] : []), select = this.controls.elements.namedItem(key);
      for (const word of NEW.filter((game) => this.#matches(game, key)).flatMap((game) => [...new Set(read(game))]))
        counts.set(word, (counts.get(word) ?? 0) + 1);
      const inOrder = [...counts].sort((a, b) => (key === "length" ? parseInt(a[0]) - parseInt(b[0]) : b[1] - a[1]));
      const options = [["", "any"], ...inOrder.map(([word, count]) => [word, `${word} (${count})`])];
      if (select.textContent === options.map(([, words]) => words).join("")) continue;
      select.replaceChildren(...options.map(([value, words]) => html("option", { value }, words)));
      select.value = chosen;
    }
  }

  // A plural finds its singular.
  #matches(game, ignoredFacet) {
    const words = (this.#query.get("q") ?? "").toLowerCase().split(/\s+/).map((word) => word.replace(/(?<=...)s$/, ""));
    const text = [game.name, gist(game), pedigree(game), game.tiling, game.words, opinionOf(game).note].join(" ").toLowerCase();
    const fits = ([key, [, read]]) => key === ignoredFacet || !this.#query.get(key) || read(game).includes(this.#query.get(key));
    return words.every((word) => text.includes(word)) && Object.entries(FACETS).every(fits);
  }

  #fill() {
    const order = this.#order,
      [, read] = ORDERS.get(order),
      isRising = (order === "by-name") !== this.#query.has("reverse");
    const compare = (a, b) => (a === undefined) - (b === undefined) || ((a > b) - (a < b)) * (isRising ? 1 : -1);
    this.games = NEW.filter((game) => this.#matches(game)).sort((a, b) => compare(read(a), read(b)));
    const ways = { "by-name": ["Z to A", "A to Z"], "by-number": ["Latest first", "Earliest first"] }[order] ?? [
      "Highest first",
      "Lowest first",
    ];
    this.way.textContent = `${isRising ? "↑" : "↓"} ${ways[Number(isRising)]}`;
    const tally = `${whole(this.games.length)} of ${counted(NEW.length, "game")}. `;
    const meaning = METRICS.get(order)?.meaning;
    this.count.replaceChildren(
      ...(this.games.length < NEW.length ? [tally, html("a", { href: "#games" }, "Show all"), ". "] : []),
      meaning ? `${titled(order)}: ${meaning[0].toLowerCase()}${meaning.slice(1)}. ` : "",
      "Pictures are from a game between agents.",
    );
    this.#countOptions();
    this.list.replaceChildren();
    this.#extend();
  }

  // Gives the first of the new cards.
  #extend() {
    const from = this.list.children.length,
      featured = METRICS.has(this.#order) ? this.#order : "fitness";
    this.list.append(...this.games.slice(from, from + CARDS_AT_ONCE).map((game) => this.#item(game, featured)));
    this.more.hidden = this.list.children.length === this.games.length;
    return this.list.children[from]?.firstChild;
  }

  #item(game, featured) {
    return html("li", {}, html("a", { class: "card", href: addressOf(game) }, card(game, featured)), starButton(game));
  }
}
