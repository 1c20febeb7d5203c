// From the address to what is shown: #games for all of them, or #game/NUMBER.

const main = document.querySelector("main"), mounted = [];

function gameView(game) {
  const details = detailsOf(game), findings = findingsOf(game);
  const mount = (options) => (details.player ? mountedIn(mounted, details.player, options) : null);
  const json = button("↓ JSON", () => saveFile(`${fileStem(game.name)}-analysis.json`, details.json), { class: "button" });
  return [
    masthead(game, `An analysis of ${findings.file}.`, null, null, details.lud, json, sharingButtons(details.player, details)),
    verdictPanel(findings, mount),
    boardAndRules(details.player && html("div", { id: "play" }, mount()), details),
    div("pair", seatsPanel(findings), ladderPanel(findings)),
    coursePanel(findings),
    div("pair", openingsPanel(findings, details), div("stack", sizePanel(findings), smallBoardsPanel(findings))),
    endingsPanel(findings, mount),
    puzzlesPanel(findings, mount),
    div("pair", div("stack", firingPanel(findings), relativesPanel(findings)), metricsPanel(findings)),
  ];
}

function show() {
  const game = gameAt(location.hash) ?? (RUN.games.length === 1 ? RUN.games[0] : null);
  for (const player of mounted.splice(0)) player.destroy();
  main.replaceChildren(div("stack", game ? gameView(game) : comparison()));
  markTab(game ? `game/${game.number}` : "games");
}

if (RUN.games.length > 1) document.querySelector(".bar nav").append(html("a", { href: "#games" }, "Side by side"), ...RUN.games.map(link));
addEventListener("hashchange", () => (show(), scrollTo(0, 0)));
show();
