// One game's page.

class GamePage {
  #mounted = [];

  // `neighbours` are the games in the gallery's present order.
  static async of(game, neighbours) {
    const { player, details } = dossierOf(game);
    return new GamePage(game, neighbours, player, await inflate(details).json());
  }

  constructor(game, neighbours, player, details) {
    this.title = game.name;
    const { rules, faults } = details;
    const table = game.isPlayable
      ? html(
          "div",
          { class: "table" },
          player ? stage(player, details, this.#mounted) : note(`It cannot be played here: ${faults.player}.`),
          panel(
            "rules",
            "Rules",
            rules
              ? prose(rules)
              : note(`Its rules cannot be put into English: ${faults.rules}. They are below, in Ludii's language.`),
          ),
        )
      : html(
          "p",
          { class: "notice" },
          "Only the seeds and the fittest written games can be played here. Download this one, and open it with ",
          html("code", {}, "ludogen play"),
          ".",
        );
    const origins = html(
      "div",
      { class: "stack" },
      game.parents.length > 0 && inheritance(game, details),
      source(game, details),
    );
    this.element = html(
      "div",
      { class: "stack" },
      this.#header(game, neighbours, details),
      table,
      html("div", { class: "pair" }, metrics(game), origins),
      family(game),
    );
  }

  #header(game, neighbours, { lud }) {
    const at = neighbours.indexOf(game),
      step = (other, rel, words) =>
        at >= 0 && other && html("a", { class: "button", href: addressOf(other), rel }, words);
    const standing = {
      written: `Fitness ${figure("fitness", game.fitness)}, number ${whole(WRITTEN.indexOf(game) + 1)} of ${whole(WRITTEN.length)}. ${pedigree(game)}.`,
      seed: `A seed game.${game.flaw ? ` By this run's limits, it ${game.flaw}.` : ""}`,
      rejected: `${pedigree(game)}.`,
    }[game.status];
    return html(
      "div",
      { class: "masthead" },
      html("div", { class: "intro" }, heading(game.name), html("p", {}, gist(game) && `${gist(game)}. `, standing)),
      html(
        "div",
        { class: "actions" },
        step(neighbours[at - 1], "prev", "‹ Previous"),
        step(neighbours[at + 1], "next", "Next ›"),
        lud && download(game, lud),
      ),
    );
  }

  close() {
    for (const player of this.#mounted) player.destroy();
  }
}
