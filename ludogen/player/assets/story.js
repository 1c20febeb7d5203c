// Sentences for someone who is playing: what has just happened, what to do now, and why the game is over.
// `reader` is the player who is called "you", or null.

const MOST_SITES_NAMED = 3;
const an = (noun) => `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
const SEAT_NAMES = ["first", "second", "third", "fourth"];
const seatName = (seat) => (SEAT_NAMES[seat - 1] ? `the ${SEAT_NAMES[seat - 1]} seat` : `seat ${seat}`);
const called = (player, reader) => (player === reader ? "you" : playerName(player));
const ofThem = (player, reader) => (player === reader ? "your" : `${playerName(player)}'s`);

function things({ game, mover }, { kind, owner, isSeed }, count, reader) {
  const noun = count > 1 ? `${count} ${kind}${isSeed ? "s" : " pieces"}` : isSeed ? "1 seed" : an(kind);
  if (owner === mover || owner < 1 || owner > game.machine.players) return noun;
  return count > 1 ? `${count} of ${ofThem(owner, reader)} pieces` : `${ofThem(owner, reader)} ${kind}`;
}

// A phrase in the past tense for each deed. Deeds that differ only in their sites share one.
function phrases(before, deeds, reader) {
  const { game } = before, groups = new Map();
  for (const deed of deeds) {
    const key = JSON.stringify([deed.verb, deed.piece.owner, deed.isOwn, deed.verb === "stored" && deed.to]);
    groups.set(key, [...(groups.get(key) ?? []), deed]);
  }
  return [...groups.values()].map((alike) => {
    const [{ verb, piece, heir, from, to }] = alike, what = things(before, piece, sum(alike.map(({ count }) => count)), reader);
    const place = (word, end) => {
      const names = alike.map((deed) => deed[end]).filter((slot) => slot !== undefined).map((slot) => siteName(game, slot));
      return names.length && names.length <= MOST_SITES_NAMED ? ` ${word} ${listed(names)}` : "";
    };
    if (verb === "removed" && !alike[0].isOwn) return `also removed ${what}${place("on", "from")}`;
    if (verb === "promoted") return `promoted ${what} to ${an(heir.kind)}`;
    if (verb === "moved" || verb === "shifted") return `${verb === "moved" ? "" : "also "}moved ${what}${place("from", "from")}${place("to", "to")}`;
    if (verb === "placed" || verb === "added") return `${verb} ${what}${place(before.isHeld(to) ? "to" : "on", "to")}`;
    if (verb === "sent back") return `sent ${what} back${place("from", "from")}`;
    if (verb === "emptied") return `captured the seeds${place("in", "from")}`;
    if (verb === "stored") return `put ${what} in ${game.pictureParts.stores[to] === before.mover && before.mover !== reader ? "their store" : siteName(game, to, reader)}`;
    return `${verb} ${what}${from === undefined ? "" : place(verb === "sowed" || verb === "bore off" ? "from" : "on", "from")}`;
  });
}

function scoreChanges(before, after, reader) {
  const [old, now] = [before, after].map((position) => position.field("scores"));
  const gains = after.over ? [] : [...now.keys()].filter((player) => player && now[player] !== old[player]);
  return gains.map((player) => `${capital(ofThem(player, reader))} score is now ${now[player]}.`);
}

function whatHappened(before, after, readerOf) {
  const { move, mover } = before, reader = readerOf(before), who = capital(called(mover, reader));
  if (isSealed(before, after)) return `${who} chose in secret.`;
  const swapped = after.players.filter((player) => after.seatOf(player) !== before.seatOf(player));
  if (swapped.length) {
    const now = readerOf(after) ? `You are now ${playerName(readerOf(after))}` : `${capital(seatName(after.seatOf(swapped[0])))} is now ${playerName(swapped[0])}`;
    return `${who} swapped sides, and the pieces stay as they are. ${now}.`;
  }
  const roll = before.rolled ? [`rolled ${thrown(before)}`] : [], told = phrases(before, deedsOf(before, move, after), reader);
  const plain = move.pass ? [before.moves.length > 1 ? "passed" : "had to pass"] : told.length ? [] : [`chose ${notation(before, move, after)}`];
  return [`${who} ${listed([...roll, ...plain, ...told])}.`, ...scoreChanges(before, after, reader)].join(" ");
}

// For the list of moves, which already gives the move's own sites.
function sideEffects(before, after) {
  if (isSealed(before, after)) return "";
  const deeds = deedsOf(before, before.move, after).filter(({ verb, isOwn }) => !isOwn || verb === "sowed");
  return phrases(before, deeds.map((deed) => (deed.isOwn ? { ...deed, from: undefined } : deed)), null).join(", ");
}

// What binds the mover, from the rules. `choices` holds the deeds of each legal move.
function obligation(position, before, choices) {
  const [mend, again] = ["mend", "again"].map((kind) => position.remark(kind));
  const takes = choices.length > 0 && choices.every(isCapture), goesOn = before?.mover === position.mover && !before.move.swap;
  return [
    goesOn && (again ? `${capital(again.words)}, so you move again.` : "Your turn goes on."),
    mend && `${capital(mend.words)}, and your move must change that.`,
    takes && (position.remark("most") ? "You must capture, and as much as you can." : position.remark("first") && "You must capture."),
  ].filter(Boolean);
}

function ruleInForce(position) {
  const comesFirst = position.remark("first") && "While such a move is possible, no other is allowed.";
  return [position.remark("rule")?.words, position.remark("rule") && comesFirst].filter(Boolean).join(" ");
}

// What to click, where every legal move does the same kind of thing.
function instruction(position, choices) {
  const own = choices.map((deeds) => deeds.find(({ isOwn }) => isOwn)), [{ verb, piece } = {}] = own;
  if (!verb || !own.every((deed) => deed?.verb === verb)) return "";
  const what = own.every((deed) => isAlike(deed.piece, piece)) ? piece.kind : "piece";
  if (verb === "placed") return `Place ${an(what)} on a marked site.`;
  if (verb === "promoted") return `Choose what the ${what} becomes.`;
  if (verb === "sowed") return "Choose a ringed pit to sow from.";
  if (verb === "bore off") return `Choose a ringed ${what} to bear off.`;
  const whose = piece.owner === position.mover ? "" : "enemy ".repeat(piece.owner > 0 && piece.owner <= position.players.length);
  return verb === "removed" ? `Choose a ringed ${whose}${what} to remove.` : "";
}

function verdict(position, reader) {
  const ranks = position.players.map((player) => position.field("ranks")[player]), best = Math.min(...ranks);
  if (ranks.length === 1) return ranks[0] === 2 ? "You won" : "You lost";
  const winners = position.players.filter((player) => ranks[player - 1] === best);
  if (winners.length === ranks.length) return "A draw";
  if (reader) return winners.includes(reader) ? "You won" : "You lost";
  const named = winners.map((player) => playerName(player) + (position.seatOf(player) === player ? "" : ` (${seatName(position.seatOf(player))})`));
  return `${listed(named)} ${winners.length > 1 ? "win" : "wins"}`;
}

function causeOfEnd(position, reader) {
  const { cause, countsScores } = position.game.endings[position.ending], { mover, players } = position;
  const roles = { mover, next: position.field("next")[0], other: players.length === 2 ? 3 - mover : 0 };
  const name = (player) => (!player ? "an opponent" : reader && players.length === 2 ? "your opponent" : playerName(player));
  const told = ([who, toThem, toOthers], player = roles[who] ?? who) => (player === reader ? toThem : toOthers.replace("{}", name(player)));
  const scores = players.map((player) => `${position.field("scores")[player]} for ${called(player, reader)}`);
  const clause = cause.map((part) => (typeof part === "string" ? part : told(part))).join("");
  return `${clause}.${countsScores ? ` The score is ${listed(scores)}.` : ""}`;
}
