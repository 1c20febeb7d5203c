// What playing and replaying share: the board, the status, the players and the list of moves.

const MOST_MOVES_TOLD = 3;

class Table {
  #shown = null;
  #logged = [];
  // Who takes each starting seat, and the ply at which the list of moves starts.
  seats = [];
  firstLogged = 0;

  constructor(root, game, machine, onPick) {
    Object.assign(this, { root, game, machine, board: new Board(game, onPick) });
    this.headline = html("strong");
    this.detail = html("span", { class: "lg-detail" });
    this.actions = html("div", { class: "lg-actions" });
    this.controls = html("div", { class: "lg-controls" });
    this.question = html("div", { class: "lg-question", role: "alert" });
    this.story = html("p", { class: "lg-story", "aria-live": "polite" });
    this.rule = html("p", { class: "lg-rule" });
    this.log = html("ol", { class: "lg-log", "aria-label": "Moves" });
    this.rows = Array.from({ length: game.machine.players }, (_, at) => {
      const [turn, score, seat] = ["turn", "score", "seat"].map((part) => html("span", { class: `lg-${part}` }));
      const name = html("span", { class: "lg-name" }, playerName(at + 1));
      return { turn, score, seat, element: html("li", {}, turn, this.token(at + 1), name, score, seat) };
    });
    const players = html("ul", { class: "lg-players" }, this.rows.map((row) => row.element));
    const status = html("div", { class: "lg-status", role: "status" }, this.headline, this.detail);
    const stage = html("div", { class: "lg-stage" }, status, this.board.element, this.actions);
    const side = html("div", { class: "lg-side" }, this.story, this.rule, this.controls, this.question, players, this.log);
    this.layout = html("div", { class: "lg-layout" }, stage, side);
    root.replaceChildren(this.layout);
  }

  token(player) {
    return icon(this.game.pictureParts.owners[player]);
  }

  // The player who is called "you": the only one that a person plays.
  reader = (position) => {
    const people = position.players.filter((player) => this.seats[position.seatOf(player) - 1] === PERSON);
    return people.length === 1 ? people[0] : null;
  };

  // `line` holds the positions of a game. Each but the last has the `move` that was made in it.
  show(line, ply, isMoving = false) {
    const position = line[ply], before = line[ply - 1], reader = this.reader(position);
    const last = before && !isSealed(before, position) ? { before, slots: before.slotsOf(before.move, position) } : null;
    this.#shown = [position, last];
    this.board.show(position, last, isMoving);
    this.#showPlayers(position);
    this.#showLog(line, ply);
    this.#tell(line.slice(0, ply + 1));
    this.cite("");
    this.headline.classList.toggle("lg-verdict", position.over);
    if (position.over) this.say(`${verdict(position, reader)}: `, causeOfEnd(position, reader));
    else this.say([this.token(position.mover), position.mover === reader ? "Your move" : `${playerName(position.mover)} to move`]);
  }

  // The last move, and any before it that the reader has had no time to take in.
  #tell(line) {
    const own = line.slice(0, -1).findLastIndex((position) => position.mover === this.reader(position));
    const from = Math.max(own < 0 ? line.length - 2 : own, line.length - 1 - MOST_MOVES_TOLD, 0), reader = this.reader(line.at(-1));
    const told = line.slice(from + 1).map((after, at) => whatHappened(line[from + at], after, this.reader));
    this.story.textContent = told.join("\n") || (reader && this.rows.length > 1 ? `You are ${playerName(reader)}.` : "");
  }

  cite(rule) {
    this.rule.textContent = rule;
  }

  // `answers` maps the words on each button to what it does.
  ask(question, answers) {
    const buttons = Object.entries(answers).map(([words, act]) => button(words, () => (this.question.replaceChildren(), act())));
    this.question.replaceChildren(html("p", {}, question), ...buttons);
    buttons[0].focus();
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
    const stores = Object.entries(this.game.pictureParts.stores), reader = this.reader(position);
    this.rows.forEach(({ element, turn, score }, at) => {
      const player = at + 1, isMover = !position.over && player === position.mover, seat = position.seatOf(player);
      const [store] = stores.find(([, owner]) => owner === player) ?? [];
      element.classList.toggle("lg-mover", isMover);
      turn.textContent = isMover ? "▸" : "";
      score.textContent = [
        player === reader && "you",
        !reader && seat !== player && seatName(seat),
        isScored && `score ${scores[player]}`,
        !isScored && (store ? `${total(position.piles.get(Number(store)))} in store` : isOwned && `${onBoard[player] ?? 0} in play`),
        amounts.some(Boolean) && `stake ${amounts[player]}`,
        this.rows.length > 2 && ranks[player] && `place ${ranks[player] / 2}`,
      ].filter(Boolean).join(", ");
    });
  }

  #showLog(whole, wholePly) {
    const line = whole.slice(this.firstLogged), ply = wholePly - this.firstLogged;
    const kept = this.#logged.findIndex((position, at) => position !== line[at + 1]);
    while (kept >= 0 && this.#logged.length > kept) {
      this.#logged.pop();
      this.log.lastChild.remove();
    }
    for (let at = this.#logged.length; at < line.length - 1; at++) {
      const [before, after] = line.slice(at), who = html("span", { class: "lg-unseen" }, `${playerName(before.mover)}: `);
      const effects = sideEffects(before, after), words = html("span", {}, moveName(before, after), effects && html("small", {}, ` ${effects}`));
      this.log.append(html("li", { "data-choice": before.move.choice }, this.token(before.mover), who, words));
      this.#logged.push(after);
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
