// A game at a glance: its picture, its card, and the card that a link in a chart brings up.

const pictures = new Map();

async function pictureAddress(game) {
  const { picture } = detailsOf(game);
  return picture && URL.createObjectURL(new Blob([await unpack(picture).arrayBuffer()], { type: "image/svg+xml" }));
}

async function loadPicture(frame) {
  const game = GAMES.get(Number(frame.dataset.picture));
  if (!pictures.has(game)) pictures.set(game, pictureAddress(game));
  const src = await pictures.get(game);
  frame.replaceChildren(src ? html("img", { src, alt: "" }) : html("span", {}, "no picture"));
}

const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearScreen.unobserve(target);
      loadPicture(target);
    }
  },
  { rootMargin: "200px" },
);

function picture(game) {
  const frame = html("span", { class: "picture", "data-picture": game.number });
  nearScreen.observe(frame);
  return frame;
}

const AVOID = "avoid ";
const kinds = (label) => (label === "none" ? [] : label.split(" + "));

function gist(game) {
  const play = kinds(game.play).join(", "),
    capture = kinds(game.capture).join(", "),
    goals = kinds(game.win);
  const win = goals.filter((goal) => !goal.startsWith(AVOID)).join(", ");
  const loss = goals
    .filter((goal) => goal.startsWith(AVOID))
    .map((goal) => goal.slice(AVOID.length))
    .join(", ");
  return capital(
    [play, capture && `capture (${capture})`, win && `win by ${win}`, loss && `lose by ${loss}`]
      .filter(Boolean)
      .join("; "),
  );
}

const liveSeeds = (game) => game.live.map((number) => GAMES.get(number).name);

function pedigree(game) {
  if (game.status === "seed") return "A seed game";
  if (game.isWithdrawn) return `Rejected by a later judge: it ${game.flaw}`;
  if (game.isOutdated) return `Not written: an earlier judge found that it ${game.flaw}`;
  if (game.status === "rejected" && game.variantOf) return "Not written, though it played well";
  if (game.status === "rejected") return `Not written: it ${game.flaw}`;
  if (!game.live.length) return game.isTraced ? "From mutation alone" : "Origins unknown";
  return `From ${liveSeeds(game).join(" + ")}${game.isTraced ? "" : ", and partly unknown"}`;
}

function card(game, featured = "fitness") {
  // An older judge did not measure the first.
  const depth = valueOf(game, "strategic_depth") === undefined ? "depth" : "strategic_depth";
  const shown = ["fitness", depth, "balance", "duration"].filter((metric) => metric !== featured).slice(0, 3);
  const unit = (metric) => (metric === "duration" ? "moves" : spaced(metric));
  const stat = (metric, name) => span(name, html("b", {}, figure(metric, valueOf(game, metric))), " ", unit(metric));
  const twins = game.status === "written" ? foldedUnder(game.name).length : 0;
  return [
    game.isDrawn ? picture(game) : span("no-picture"),
    span("card-head", span("card-name", game.name), stat(featured, "badge")),
    span("card-gist", gist(game)),
    standingAmongKnown(game) && span("card-known", standingAmongKnown(game), twins > 0 && `. ${counted(twins, "twin")} folded under it`),
    span("card-from", pedigree(game)),
    span("card-stats", shown.map((metric) => stat(metric))),
  ];
}

const tip = document.body.appendChild(html("div", { class: "card tip", "aria-hidden": "true", hidden: true }));

function showTip({ target, type, pointerType }) {
  const anchor = target.closest?.("[data-game]");
  tip.hidden = !anchor || pointerType === "touch" || (type === "focusin" && !target.matches(":focus-visible"));
  if (tip.hidden) return;
  tip.replaceChildren(
    ...card(GAMES.get(Number(anchor.dataset.game))),
    anchor.dataset.more ? span("card-from", anchor.dataset.more) : "",
  );
  const box = anchor.getBoundingClientRect(),
    { offsetWidth: width, offsetHeight: height } = tip;
  const left = box.right + width + 24 < innerWidth ? box.right + 12 : box.left - width - 12;
  tip.style.translate = `${Math.max(left, 4)}px ${Math.max(Math.min(box.top - height / 2, innerHeight - height - 8), 8)}px`;
}

for (const name of ["pointerover", "focusin"]) addEventListener(name, showTip);
for (const name of ["hashchange", "focusout", "wheel"])
  addEventListener(name, () => (tip.hidden = true), { passive: true });
addEventListener("keydown", ({ key }) => key === "Escape" && (tip.hidden = true));
