// From the address to what is shown: #ranking, #holes/2a, #evidence/3 or #game/RANK.

const main = document.querySelector("main"),
  mounted = [];

function contentsOf(view, detail) {
  if (view === "holes") return holesView();
  if (view === "evidence") return evidenceView();
  if (view !== "game") return rankingView();
  const game = GAMES.get(Number(detail));
  return game ? completionView(game, mounted) : [intro("No such completion", `This report has no rank ${detail}.`)];
}

function show(event) {
  const [view, detail] = (location.hash.slice(1) || "ranking").split("/");
  for (const player of mounted.splice(0)) player.destroy();
  main.replaceChildren(div("stack", contentsOf(view, detail).filter(Boolean)));
  document.title = `${main.querySelector("h1").textContent} · ludogen`;
  markTab(view);
  const anchors = view === "game" ? [] : [...main.querySelectorAll("[data-anchor]")];
  const wanted = anchors.find((each) => each.dataset.anchor === detail);
  if (wanted) {
    wanted.closest("details")?.setAttribute("open", "");
    furnish(wanted, { tabindex: -1, "aria-current": "true" }).focus();
  } else if (event) {
    main.querySelector("h1").focus();
    scrollTo(0, 0);
  }
}

addEventListener("hashchange", show);
show();
