// The run's data, and its figures in words.

const RUN = Ludogen.data("run");
const GAMES = new Map(RUN.games.map((game) => [game.number, game]));
const METRICS = new Map(RUN.metrics.map((metric) => [metric.name, metric]));
const having = (status) => RUN.games.filter((game) => game.status === status);
const SEEDS = having("seed");
const WRITTEN = having("written").sort((a, b) => b.fitness - a.fitness);
const BRED = RUN.candidates - SEEDS.length;

const dossierOf = (game) => Ludogen.data(`game-${game.number}`);
const parentsOf = (game) => game.parents.map((number) => GAMES.get(number));
const addressOf = (game) => `#game/${game.number}`;
const valueOf = (game, metric) => (metric === "fitness" ? game.fitness || undefined : game.estimates[metric]?.[0]);

function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const titled = (name) => capital(name.replaceAll("_", " "));
const whole = (number) => number.toLocaleString("en-GB");
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => `${(100 * share).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;

function figure(metric, value) {
  if (value === undefined) return "–";
  const isShare = METRICS.get(metric)?.isShare,
    size = Math.abs(value);
  return value.toFixed(isShare || size < 1 ? 2 : size < 10 && !Number.isInteger(value) ? 1 : 0);
}

const link = (game, attributes = {}) =>
  html("a", { href: addressOf(game), "data-game": game.number, ...attributes }, game.name);
const between = (items, joint) => items.flatMap((item, at) => (at ? [joint, item] : [item]));
const note = (...text) => html("p", { class: "note" }, ...text);
const heading = (...text) => html("h1", { tabindex: -1 }, ...text);
const panel = (name, title, ...content) =>
  html("section", { class: "panel", id: name }, html("h2", {}, title), ...content);
const scroller = (label, content) =>
  html("div", { class: "scroller", role: "region", "aria-label": label, tabindex: 0 }, content);

// `options` holds [value, words].
function menu(label, options, chosen, change, name = null) {
  const select = html(
    "select",
    { name, change: () => change(select.value) },
    options.map(([value, words]) => html("option", { value }, words)),
  );
  select.value = chosen;
  return html("label", { class: "field" }, html("span", {}, label), select);
}

// Only for markup from ludogen.player.english, which has escaped its text.
function prose(markup) {
  const element = html("div", { class: "prose" });
  element.innerHTML = markup;
  return element;
}
