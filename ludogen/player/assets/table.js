// What playing and replaying share: the board, the status, the players and the list of moves.

class Table {
  #shown = null;
  #logged = [];

  constructor(root, game, machine, onPick) {
    Object.assign(this, { root, game, machine, board: new Board(game, onPick) });
    this.headline = html("strong");
    this.detail = html("span", { class: "lg-detail" });
    this.actions = html("div", { class: "lg-actions" });
    this.controls = html("div", { class: "lg-controls" });
    this.log = html("ol", { class: "lg-log", "aria-label": "Moves" });
    this.rows = Array.from({ length: game.machine.players }, (_, at) => {
      const [turn, score, seat] = ["turn", "score", "seat"].map((part) => html("span", { class: `lg-${part}` }));
      const name = html("span", { class: "lg-name" }, playerName(at + 1));
      return { turn, score, seat, element: html("li", {}, turn, this.token(at + 1), name, score, seat) };
    });
    const players = html("ul", { class: "lg-players" }, this.rows.map((row) => row.element));
    const status = html("div", { class: "lg-status", role: "status" }, this.headline, this.detail);
    const stage = html("div", { class: "lg-stage" }, status, this.board.element, this.actions);
    const side = html("div", { class: "lg-side" }, this.controls, players, this.log);
    this.layout = html("div", { class: "lg-layout" }, stage, side);
    root.replaceChildren(this.layout);
  }

  token(player) {
    return icon(this.game.pictureParts.owners[player]);
  }

  // `line` holds the positions of a game. Each but the last has the `move` that was made in it.
  show(line, ply, slide = false) {
    const position = line[ply], before = line[ply - 1];
    const last = before && !isSealed(before, position) ? { before, slots: before.slotsOf(before.move, position) } : null;
    this.#shown = [position, last];
    this.board.show(position, last, slide);
    this.#showPlayers(position);
    this.#showLog(line, ply);
    if (position.over) this.say(verdict(position), reason(position, before?.mover));
    else this.say([this.token(position.mover), `${playerName(position.mover)} to move`]);
  }

  preview(outcome) {
    if (outcome) this.board.show(outcome);
    else this.board.show(...this.#shown);
  }

  #showPlayers(position) {
    const [scores, amounts, ranks] = ["scores", "amounts", "ranks"].map((name) => position.field(name));
    // Many games work their scores out only at the end, and a 0 until then would mislead.
    const isScored = scores.length && (position.over || scores.some(Boolean));
    const onBoard = position.holdings, isOwned = onBoard.some((count, owner) => owner && owner <= this.rows.length);
    this.rows.forEach(({ element, turn, score }, at) => {
      const player = at + 1, isMover = !position.over && player === position.mover;
      element.classList.toggle("lg-mover", isMover);
      turn.textContent = isMover ? "▸" : "";
      score.textContent = [
        isScored ? `score ${scores[player]}` : isOwned && `${onBoard[player] ?? 0} in play`,
        amounts.some(Boolean) && `stake ${amounts[player]}`,
        this.rows.length > 2 && ranks[player] && `place ${ranks[player] / 2}`,
      ].filter(Boolean).join(", ");
    });
  }

  #showLog(line, ply) {
    const kept = this.#logged.findIndex((position, at) => position !== line[at + 1]);
    while (kept >= 0 && this.#logged.length > kept) {
      this.#logged.pop();
      this.log.lastChild.remove();
    }
    for (let at = this.#logged.length; at < line.length - 1; at++) {
      const { mover, move } = line[at], who = html("span", { class: "lg-unseen" }, `${playerName(mover)}: `);
      const name = moveName(line[at], move, line[at + 1]);
      this.log.append(html("li", { "data-choice": move.choice }, this.token(mover), who, name));
      this.#logged.push(line[at + 1]);
    }
    this.log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.log.children[ply - 1];
    current?.setAttribute("aria-current", "step");
    this.log.scrollTop = current ? current.offsetTop - this.log.clientHeight / 2 : 0;
  }

  say(headline, detail = "") {
    this.headline.replaceChildren(...[headline].flat());
    this.hint(detail);
  }

  hint(detail) {
    this.detail.textContent = detail;
  }

  offer(buttons, isChoice = false) {
    const hadFocus = this.actions.contains(document.activeElement) && document.activeElement.matches(":focus-visible");
    this.board.sites.usesKeys ||= hadFocus;
    this.actions.replaceChildren(...buttons);
    this.actions.classList.toggle("lg-chooser", isChoice);
    if (isChoice) this.actions.scrollIntoView({ block: "nearest" });
  }

  set state(name) {
    this.root.dataset.state = name;
  }

  fail(error) {
    if (error instanceof Stopped) return;
    this.say("The game cannot go on", `${capital(error.message)}.`);
    this.state = "fault";
  }
}
