// How the run went.

const time = (number) => number - SEEDS.length + 1;
const OFFSPRING_AXIS = { title: "Offspring, in the order bred", range: [-0.015 * BRED, BRED], isWhole: true };
const [, COVERAGE, QD_SCORE] = RUN.growth.at(-1) ?? [0, 0, 0];

function fitnessOverTime() {
  const written = having("written"),
    seeds = SEEDS.filter((seed) => seed.fitness);
  const paint = (x, y) => {
    let best = 0,
      steps = "";
    for (const { number, fitness } of written) {
      if (fitness > best) steps += steps ? `H${x(time(number))}V${y(fitness)}` : `M${x(time(number))} ${y(fitness)}`;
      best = Math.max(best, fitness);
    }
    const specks = RUN.specks.map(([number, fitness]) => `M${x(time(number)) - 2.5} ${y(fitness) - 2.5}l5 5m0-5l-5 5`);
    const place = (game, form, at) =>
      point(game, form, game.status, x(at), y(game.fitness), `fitness ${figure("fitness", game.fitness)}`);
    return [
      svg("path", { class: "mark speck", d: specks.join("") }),
      svg("path", { class: "mark best", d: steps && `${steps}H${x(BRED)}` }),
      seeds.map((seed) => place(seed, "square", 0)),
      written.map((game) => place(game, "dot", time(game.number))),
    ];
  };
  const key = legend(
    [swatch("dot", "written"), "written"],
    [swatch("line", "best"), "best so far"],
    [swatch("square", "seed"), "seed"],
    [swatch("cross", "speck"), "played by agents, and turned down"],
  );
  const words =
    "A game that misses a limit has its fitness marked down. Crosses among the best are known games in another guise, or no better than a game of their kind.";
  const plot = chart("Fitness over time", 340, OFFSPRING_AXIS, { title: "Fitness", range: [0, 1] }, paint);
  return panel("history", "Fitness over time", note(words), key, plot);
}

function growth() {
  const steps = (id, title, column, words) => {
    const paint = (x, y) => {
      const rises = RUN.growth.map((entry) => `H${x(time(entry[0]))}V${y(entry[column])}`);
      return svg("path", { class: "mark best", d: `M${x(0)} ${y(0)}${rises.join("")}H${x(BRED)}` });
    };
    const up = { title, range: [0, 1.05 * Math.max(RUN.growth.at(-1)?.[column] ?? 0, 1)], isWhole: column === 1 };
    return panel(id, title, note(words), chart(`${title} over time`, 240, OFFSPRING_AXIS, up, paint));
  };
  const axes = RUN.search.descriptors.map(spaced).join(", ");
  return div(
    "pair",
    steps("coverage", "Coverage", 1, `The kinds of game, by ${axes}, that have a new game: ${whole(COVERAGE)}.`),
    steps("qd-score", "QD score", 2, `The sum of the best new game's fitness over those kinds: ${QD_SCORE.toFixed(2)}.`),
  );
}

class SearchPage {
  tab = "search";
  title = "The search";

  constructor() {
    const { search } = RUN,
      stat = (count, words) => [html("b", {}, whole(count)), words];
    const stats = [
      stat(SEEDS.length, "seed games"),
      stat(BRED, "offspring bred"),
      stat(RUN.evaluated, "judged"),
      stat(WRITTEN.length, "written"),
      stat(COVERAGE, "kinds with a new game"),
      [html("b", {}, QD_SCORE.toFixed(1)), "QD score"],
    ];
    const about = `Algorithm ${search.algorithm}, random seed ${RUN.seed}, ludogen ${RUN.version}. A point or a chip opens its game, and the arrow keys move among them.`;
    const kept = () => (search.elites ? eliteMap(search) : tradeOffs(search));
    const charts = BRED
      ? [growth(), fitnessOverTime(), kept(), div("pair", funnel(), operators())]
      : note("There are no offspring to chart yet.");
    this.element = div("stack", intro("The search", about), items("stats", stats), charts);
  }
}
