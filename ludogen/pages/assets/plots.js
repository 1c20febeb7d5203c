// What the charts share: axes, marks whose shapes differ as well as their colours, and keys for moving among links.

const SHAPES = {
  dot: "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
  square: "M-4-4h8v8h-8z",
  diamond: "M0-7.5l7.5 7.5-7.5 7.5-7.5-7.5z",
  triangle: "M0-5.5l5.5 9.5h-11z",
  cross: "M-3-3l6 6m0-6l-6 6",
  line: "M-9 0h18",
};
const mark = (form, name, x = 0, y = 0) =>
  svg("path", { class: `mark ${name}`, d: SHAPES[form], transform: `translate(${x} ${y})` });
const swatch = (form, name) =>
  svg("svg", { class: "swatch", viewBox: "-9 -9 18 18", "aria-hidden": "true" }, mark(form, name));

function ticks(low, high, most) {
  const rough = (high - low) / most,
    power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((times) => times * power >= rough),
    found = [];
  for (let at = Math.ceil(low / step - 1e-9); at * step <= high + 1e-9; at++)
    found.push(Number((at * step).toPrecision(10)));
  return found;
}

function extent(values) {
  const low = values.reduce((a, b) => Math.min(a, b), Infinity),
    high = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const margin = (high - low) * 0.05 || Math.abs(high) * 0.1 || 1;
  return values.length ? [low - margin, high + margin] : [0, 1];
}

// Each axis has a `range` and a `title`. `paint(x, y)` gives the marks, and is called again whenever the width changes.
function chart(label, height, across, up, paint) {
  const frame = html("div", { class: "chart", style: `height:${height}px` });
  let drawn = 0;
  const draw = (width) => {
    const [left, right, top, bottom] = [up.title ? 52 : 34, width - 14, 10, height - 40];
    const scale =
      ([low, high], from, to) =>
      (value) =>
        from + ((value - low) / (high - low)) * (to - from);
    const x = scale(across.range, left, right),
      y = scale(up.range, bottom, top);
    const stops = (axis, most) => ticks(...axis.range, most).filter((stop) => !axis.isWhole || Number.isInteger(stop));
    const axes = svg(
      "g",
      { class: "axes", "aria-hidden": "true" },
      stops(up, height / 55).flatMap((stop) => [
        svg("path", { d: `M${left} ${y(stop)}H${right}` }),
        svg("text", { x: left - 7, y: y(stop) + 4, "text-anchor": "end" }, whole(stop)),
      ]),
      stops(across, Math.max(width / 90, 2)).map((stop) => svg("text", { x: x(stop), y: bottom + 17 }, whole(stop))),
      svg("text", { class: "title", x: (left + right) / 2, y: height - 4 }, across.title),
      up.title &&
        svg("text", { class: "title", transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)` }, up.title),
    );
    frame.replaceChildren(arrowKeyed(svg("svg", { width, height, role: "group", "aria-label": label }, axes, paint(x, y))));
  };
  const redraw = ([{ contentRect }]) => {
    if (contentRect.width && contentRect.width !== drawn) draw((drawn = contentRect.width));
  };
  new ResizeObserver(redraw).observe(frame);
  return frame;
}

function point(game, form, name, x, y, words) {
  const attributes = { ...leadingTo(game), "aria-label": `${game.name}: ${words}` };
  return svg("a", attributes, svg("circle", { class: "reach", cx: x, cy: y, r: 8 }), mark(form, name, x, y));
}

// Its links share one tab stop, and the arrow keys go from each to the next.
function arrowKeyed(element) {
  const links = [...element.querySelectorAll("a")];
  const last = links.length - 1;
  links.forEach((each, at) => each.setAttribute("tabindex", at ? -1 : 0));
  element.addEventListener("keydown", (event) => {
    const at = links.indexOf(event.target);
    const places = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: last };
    const next = links[places[event.key]];
    if (at < 0 || !next || event.altKey || event.metaKey) return;
    event.preventDefault();
    links.forEach((each) => each.setAttribute("tabindex", each === next ? 0 : -1));
    next.focus();
  });
  return element;
}

function bar(share, name = "", start = 0) {
  const filled = html("span", { style: `margin-left:${100 * start}%;width:${100 * share}%` });
  return html("span", { class: `track ${name}`, "aria-hidden": "true" }, filled);
}

// A line of a bar chart.
const level = (name, words, track, amount) => div(`level ${name}`, span(null, words), track, span(null, amount));

// A menu for each of a chart's `axes`, which draws it again. `options` holds [value, name].
function axisMenus(labels, options, axes, draw) {
  const worded = options.map(([value, name]) => [value, titled(name)]);
  return labels.map((label, axis) => menu(label, worded, axes[axis], (value) => ((axes[axis] = value), draw())));
}
