// Several games side by side.

function comparison() {
  const all = RUN.games.map(findingsOf), line = (words, read) => row(words, ...all.map((each) => read(each) ?? "–"));
  const picture = (game, { start } = detailsOf(game)) => start && html("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(start)}` });
  const commonest = ({ course }) => course && term(capital(course.endings[0].cause), percent(course.endings[0].games / course.lengths.length));
  const strongest = ({ strength }) => strength && term(percent(strength.seats.at(-1).advantage.value), between95(strength.seats.at(-1).advantage));
  const rows = [
    row("Board", ...RUN.games.map((game) => picture(game))),
    line("Verdict", ({ viable, reason }) => html("b", { class: viable ? "sound" : "flawed" }, viable ? "Holds up" : `Flawed: ${reason}`)),
    line("Fitness", ({ fitness }) => fitness.toFixed(2)),
    line("First seat's points, at full strength", strongest),
    line("Top of the ladder, in Elo", ({ strength }) => strength?.ladder.length && whole(Math.round(strength.ladder.at(-1).rating.value))),
    line("Commonest ending", commonest),
    line("Fair openings", ({ openings }) => openings && `${openings.moves.filter(({ fair }) => fair).length} of ${openings.moves.length}`),
    line("Positions", ({ state_space }) => state_space && power(state_space.log_positions)),
    line("Nearest known game", ({ relatives }) => relatives?.[0] && term(relatives[0].name, `novelty ${relatives[0].novelty.toFixed(2)}`)),
    ...metricRows(all),
  ];
  return [intro("Side by side", "Open a game for its whole analysis."), panel("comparison", "The games", scroller("The games", table("comparison", ["", ...RUN.games.map(link)], rows)))];
}
