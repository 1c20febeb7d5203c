// A move in motion. The new position is already drawn, and these bring its pieces in from where they were.

const SLIDE_MILLISECONDS = 220, FADE_MILLISECONDS = 520, SEED_MILLISECONDS = 90, MOST_SEEDS_FLOWN = 24;
const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function animate(board, before, deeds) {
  const { seats, seeds, isBoardless } = board.pictureParts;
  const offset = (from, to) => `${seats[from].x - seats[to].x}px ${seats[from].y - seats[to].y}px`;
  const fleeting = (element, frames, timing) => {
    board.over.append(furnish(element, { class: "lg-fleeting" }));
    element.animate(frames, { fill: "both", ...timing }).onfinish = () => element.remove();
  };
  for (const { verb, from, to, pits, isOwn } of deeds) {
    const top = to !== undefined && board.topOf(to), hasTravelled = top && from !== undefined && from !== to;
    if (verb === "sowed") {
      pits.slice(0, MOST_SEEDS_FLOWN).forEach((pit, at) => {
        const seed = svg("g", {}, board.shapes.placed(seats[pit], shape(seeds[1])));
        const frames = { translate: [offset(from, pit), "0 0", "0 0"], opacity: [1, 1, 0] };
        fleeting(seed, frames, { duration: 2 * SLIDE_MILLISECONDS, delay: at * SEED_MILLISECONDS });
      });
    } else if (hasTravelled && !seats[to].course && !(seats[from].held && isBoardless)) {
      const timing = { duration: SLIDE_MILLISECONDS, easing: "ease-out", delay: isOwn ? 0 : SLIDE_MILLISECONDS, fill: "backwards" };
      top.animate({ translate: [offset(from, to), "0 0"] }, timing);
    } else if (from !== undefined && before.piles.has(from)) {
      const ghost = board.shapes.pile(from, before.piles.get(from));
      fleeting(ghost, { opacity: [1, 0] }, { duration: FADE_MILLISECONDS, delay: isOwn ? 0 : SLIDE_MILLISECONDS });
    } else if (top) {
      top.animate({ opacity: [0, 1] }, SLIDE_MILLISECONDS);
    }
  }
}
