// The run's data, and its figures in words.

const METRICS = new Map(RUN.metrics.map((metric) => [metric.name, metric]));
const having = (status) => RUN.games.filter((game) => game.status === status);
const SEEDS = having("seed");
const WRITTEN = having("written").sort((a, b) => b.fitness - a.fitness);
// The best of each group of twins.
const NEW = WRITTEN.filter((game) => !game.variantOf);
const BRED = RUN.candidates - SEEDS.length;

const parentsOf = (game) => game.parents.map((number) => GAMES.get(number));
const valueOf = (game, metric) => (metric === "fitness" ? game.fitness || undefined : game.estimates[metric]?.[0]);

function figure(metric, value) {
  if (value === undefined) return "–";
  const isShare = METRICS.get(metric)?.isShare,
    size = Math.abs(value);
  return value.toFixed(isShare || size < 1 ? 2 : size < 10 && !Number.isInteger(value) ? 1 : 0);
}
