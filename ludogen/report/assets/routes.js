// From the address to what is shown: #games, #search or #game/NUMBER.

const main = document.querySelector("main"),
  gallery = new Gallery();
let search,
  current,
  visits = 0;

async function viewOf(address) {
  const [, path, query] = address.match(/^#?([^?]*)\??(.*)/),
    [, number] = path.match(/^game\/(.*)/) ?? [];
  if (path === "search") return (search ??= new SearchPage());
  if (number === undefined) return (gallery.show(query), gallery);
  const game = gameAt(path);
  if (game) return GamePage.of(game, game.status === "seed" ? SEEDS : gallery.games);
  const missing = [`This report has no game ${number ? `number ${number}` : "at this address"}. `, html("a", { href: "#games" }, "See those that it has.")];
  return { title: "No such game", element: intro("No such game", missing) };
}

// The gallery and the charts are kept, so coming back finds them as they were left.
async function route() {
  const visit = ++visits;
  if (current) current.left = { top: scrollY, focus: document.activeElement };
  const view = await viewOf(location.hash);
  if (visit !== visits) return view.close?.();
  const isFirst = !current;
  current?.close?.();
  main.replaceChildren((current = view).element);
  document.title = `${view.title} · ludogen`;
  document.getElementById("to-games").href = gallery.address;
  markTab(view.tab);
  const focus = view.element.contains(view.left?.focus) ? view.left.focus : main.querySelector("h1");
  if (!isFirst) focus.focus({ preventScroll: true });
  scrollTo(0, view.left?.top ?? (isFirst && kept.address === location.hash ? kept.top : 0));
}

// A reload comes back to the same place, in a gallery with the same filters.
const PLACE = `place ${location.pathname}`, kept = recall(PLACE, "sessionStorage") ?? {};
gallery.show(kept.gallery?.split("?")[1] ?? "");
gallery.showCards(kept.cards);
addEventListener("pagehide", () => {
  const place = { address: location.hash, top: scrollY, gallery: gallery.address, cards: gallery.list.children.length };
  keep(PLACE, place, "sessionStorage");
});

history.scrollRestoration = "manual";
addEventListener("hashchange", route);
route();
