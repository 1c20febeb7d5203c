// One game's page.

const NOT_PLAYABLE = "Only the seeds and the fittest written games can be played here. Download this one, and open it with ";

class GamePage {
  #mounted = [];

  // `neighbours` are the games in the gallery's present order.
  static async of(game, neighbours) {
    const { player, details } = detailsOf(game);
    return new GamePage(game, neighbours, player, await unpack(details).json());
  }

  constructor(game, neighbours, player, details) {
    this.title = game.name;
    const notice = !game.isPlayable && html("p", { class: "notice" }, NOT_PLAYABLE, html("code", {}, "ludogen play"), ".");
    const shown = game.isPlayable ? player && stage(player, details, this.#mounted) : div("still", picture(game));
    const board = [notice, game.isDrawn && boardAndRules(shown, details)];
    const origins = div("stack", game.parents.length > 0 && inheritance(game, details), source(game, details));
    const header = this.#header(game, neighbours, player, details);
    this.element = div("stack", header, details.lud && opinionPanel(game), flawPanel(game, details), board, noveltyPanel(game, details), div("pair", metrics(game), origins), family(game));
  }

  #header(game, neighbours, player, details) {
    const at = neighbours.indexOf(game);
    const [previous, next] = at < 0 ? [] : [neighbours[at - 1], neighbours[at + 1]];
    const rank = game.variantOf ? `a twin of ${game.variantOf}` : `number ${whole(NEW.indexOf(game) + 1)} of ${whole(NEW.length)}`;
    const standing = {
      written: `Fitness ${figure("fitness", game.fitness)}, ${rank}. ${pedigree(game)}.`,
      seed: `A seed game.${game.flaw ? ` By this run's limits, it ${game.flaw}.` : ""}`,
      rejected: `${pedigree(game)}.`,
    }[game.status];
    return masthead(game, [gist(game) && `${gist(game)}. `, standing], previous, next, details.lud, sharingButtons(player, details));
  }

  close() {
    for (const player of this.#mounted) player.destroy();
  }
}
