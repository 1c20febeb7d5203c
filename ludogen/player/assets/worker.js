// Runs a game's module, as engine/runner.py does. It keeps no position: each call is given one.
"use strict";

const PAGE = 65536;
let rules, layout, requests, searches;

const bytes = () => new Uint8Array(rules.memory.buffer);
const words = () => new DataView(rules.memory.buffer);
const seedWith = (seed) => words().setBigUint64(layout.addresses.random, BigInt.asUintN(64, seed), true);
const isOver = (position) => new DataView(position.buffer).getInt16(layout.fields.ending[0], true) >= 0;

function roomOnHeap(size) {
  const { heap } = layout.addresses, lacking = heap + size - rules.memory.buffer.byteLength;
  if (lacking > 0) rules.memory.grow(Math.ceil(lacking / PAGE));
  return heap;
}

function onHeap(data) {
  const heap = roomOnHeap(data.length);
  bytes().set(data, heap);
  return heap;
}

const load = (position) => rules.load(onHeap(position));

function save() {
  const size = rules.size(), heap = roomOnHeap(size);
  rules.save(heap);
  return bytes().slice(heap, heap + size);
}

function listRecords(position) {
  load(position);
  rules.moves();
  return bytes().slice(layout.addresses.arena, words().getInt32(layout.addresses.movesEnd, true));
}

function split(records) {
  const { record } = layout, view = new DataView(records.buffer), moves = [];
  for (let at = 0, size; at < records.length; at += size) {
    size = view.getInt32(at + record.size, true);
    const flags = view.getInt32(at + record.flags, true);
    const [source, target] = [record.source, record.target]
      .map((offset) => view.getInt16(at + offset, true))
      .map((site) => (site < 0 || flags & record.undecided ? null : site));
    const [pass, swap] = [record.pass, record.swap].map((flag) => (flags & flag) !== 0);
    moves.push({ choice: moves.length, at, size, source, target, pass, swap });
  }
  return moves;
}

function after(position, records, move) {
  load(position);
  rules.play(onHeap(records.subarray(move.at, move.at + move.size)));
  return save();
}

function unlessFault(attempt, otherwise) {
  try {
    return attempt();
  } catch {
    rules.recover();
    return otherwise;
  }
}

// The coming roll is the mover's to see only if the moves are made with it, and so change when it does.
function isRolled(position, records) {
  if (!layout.dice.length) return false;
  const other = position.slice(), [offset] = layout.fields.pendingFaces;
  layout.dice.forEach((die, number) => (other[offset + number] = (other[offset + number] + 1) % die.faces.length));
  const changed = unlessFault(() => listRecords(other), []);
  const others = changed.length ? split(changed) : [], text = (list, move) => list.subarray(move.at, move.at + move.size).join();
  return split(records).every((move, at) => move.swap || !others[at] || text(records, move) !== text(changed, others[at]));
}

// A rule may have no meaning where a remark asks about it, and that is no fault of the game's.
const remarksOn = (position) => unlessFault(() => (load(position), rules.remarks()), 0);

function withMoves(position) {
  if (isOver(position)) return { position, moves: [], rolled: false };
  const records = listRecords(position);
  return { position, moves: split(records), rolled: isRolled(position, records), remarks: remarksOn(position) };
}

const calls = {
  async open(module, givenLayout, givenRequests, modules) {
    [layout, requests] = [givenLayout, givenRequests];
    rules = (await WebAssembly.instantiate(module)).instance.exports;
    const linked = await Promise.all(modules.map((search) => WebAssembly.instantiate(search, { rules })));
    searches = linked.map(({ instance }) => Object.values(instance.exports)[0]);
  },

  start(seed) {
    seedWith(seed);
    rules.start();
    return withMoves(save());
  },

  play: (position, choice) => withMoves(calls.outcomes(position, [choice])[0]),

  outcomes(position, choices) {
    const records = listRecords(position), moves = split(records);
    return choices.map((choice) => after(position, records, moves[choice]));
  },

  // The same, with null for a move whose rule fails.
  glimpses(position, choices) {
    const records = listRecords(position), moves = split(records);
    return choices.map((choice) => unlessFault(() => after(position, records, moves[choice]), null));
  },

  replay(seed, choices) {
    const steps = [calls.start(seed)];
    choices.forEach((choice, ply) => {
      const step = steps[ply], move = step.moves[choice];
      if (!move) throw new Error(`the record does not fit this game: ply ${ply + 1} has no move ${choice}`);
      steps.push(calls.play(step.position, choice));
      step.move = move;
    });
    return steps;
  },

  advise(position, { search, start, size, at }, seed) {
    load(position);
    onHeap(new Uint8Array(requests, start, size));
    words().setBigUint64(at, BigInt.asUintN(64, seed), true);
    return searches[search](at);
  },
};

// Browsers word their traps differently, so a deliberate one is known by the fault number that it leaves.
const NO_FAULT = -2;

function explain(error) {
  if (!rules) return `this browser cannot run the game (${error.message})`;
  const fault = layout.faults[words().getInt32(layout.addresses.fault, true)];
  rules.recover();
  if (error instanceof WebAssembly.RuntimeError) return fault ?? `a rule stopped with "${error.message}"`;
  return /stack|recursion/.test(error.message) ? "a rule depends on itself without end" : error.message;
}

onmessage = async ({ data: { call, given } }) => {
  try {
    if (rules) words().setInt32(layout.addresses.fault, NO_FAULT, true);
    postMessage({ result: await calls[call](...given) });
  } catch (error) {
    postMessage({ fault: explain(error) });
  }
};
