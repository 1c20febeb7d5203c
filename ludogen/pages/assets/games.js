// What the reports of a run and of a reconstruction share: their games, and the parts of one game's page.

const RUN = readData("run");
const GAMES = new Map(RUN.games.map((game) => [game.number, game]));

const detailsOf = (game) => readData(`game-${game.number}`);
const addressOf = (game) => `#game/${game.number}`;
// The attributes of a link to a game. A run's report shows its card on hover, with `more` below.
const leadingTo = (game, more) => ({ href: addressOf(game), "data-game": game.number, "data-more": more });
const link = (game) => html("a", leadingTo(game), game.name);

// Only for markup from ludogen.player.english, which has escaped its text.
const prose = (markup) => Object.assign(div("prose"), { innerHTML: markup });

function masthead(game, about, previous, next, lud) {
  const step = (other, rel, words) => other && html("a", { class: "button", href: addressOf(other), rel }, words);
  const actions = [step(previous, "prev", "‹ Previous"), step(next, "next", "Next ›"), lud && download(game, lud)];
  return div("masthead", intro(game.name, about), div("actions", actions));
}

function boardAndRules(board, { rules, faults }) {
  const english = rules
    ? prose(rules)
    : note(`Its rules cannot be put into English: ${faults.rules}. They are below, in Ludii's language.`);
  return div("table", board ?? note(`It cannot be played here: ${faults.player}.`), panel("rules", "Rules", english));
}
