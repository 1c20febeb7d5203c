// What the reports of a run and of a reconstruction share: their games, and the parts of one game's page.

const RUN = readData("run");
const GAMES = new Map(RUN.games.map((game) => [game.number, game]));

const detailsOf = (game) => readData(`game-${game.number}`);
const gameAt = (address) => GAMES.get(Number(address.match(/^#?game\/(\d+)$/)?.[1]));
const addressOf = (game) => `#game/${game.number}`;
// The attributes of a link to a game. A run's report shows its card on hover, with `more` below.
const leadingTo = (game, more) => ({ href: addressOf(game), "data-game": game.number, "data-more": more });
const link = (game) => html("a", leadingTo(game), game.name);

// Only for markup from ludogen.player.english, which has escaped its text.
const prose = (markup) => Object.assign(div("prose"), { innerHTML: markup });

function masthead(game, about, previous, next, lud, ...more) {
  const step = (other, rel, words) => other && html("a", { class: "button", href: addressOf(other), rel }, words);
  const actions = [step(previous, "prev", "‹ Previous"), step(next, "next", "Next ›"), lud && download(game, lud), more];
  return div("masthead", intro(game.name, about), div("actions", actions));
}

function boardAndRules(board, { rules, faults }) {
  const english = rules
    ? prose(rules)
    : note(`Its rules cannot be put into English: ${faults.rules}. They are below, in Ludii's language.`);
  return div("table", board ?? note(`It cannot be played here: ${faults.player}.`), furnish(panel("rules", "Rules", english), { tabindex: 0 }));
}

// An element that holds the player, which joins `mounted` so that it can be destroyed with its view.
function mountedIn(mounted, player, options) {
  const element = html("div");
  mounted.push(Ludogen.mount(element, player, options));
  return element;
}

// Each entry is [id, words, content]. A tab is filled when it is first shown, and then kept.
function tabbed(entries) {
  const tabs = entries.map(([id, words, content]) => {
    const tab = { content, body: html("div", { id, hidden: true }) };
    return Object.assign(tab, { button: button(words, () => choose(tab), { "aria-controls": id }) });
  });
  const choose = (chosen) => {
    for (const tab of tabs) {
      tab.body.hidden = tab !== chosen;
      tab.button.setAttribute("aria-pressed", String(tab === chosen));
    }
    if (!chosen.body.firstChild) furnish(chosen.body, {}, [chosen.content()]);
  };
  choose(tabs[0]);
  return div("stage", div("tabs", tabs.map((tab) => tab.button)), tabs.map((tab) => tab.body));
}
