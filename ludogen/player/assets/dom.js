// Making elements. Children that are strings become text, so a name from a game is never read as markup.

const SVG = "http://www.w3.org/2000/svg";

function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child != null && child !== false));
  return element;
}

const html = (tag, attributes = {}, ...children) => furnish(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  furnish(document.createElementNS(SVG, tag), attributes, children);
const button = (label, click, attributes = {}) => html("button", { type: "button", click, ...attributes }, label);

const parsedShapes = new Map();

// Only for markup from engine.drawing, which has escaped its text.
function shape(markup) {
  if (!parsedShapes.has(markup)) {
    const group = svg("g");
    group.innerHTML = markup;
    parsedShapes.set(markup, group);
  }
  return parsedShapes.get(markup).cloneNode(true);
}

const ICON = { class: "lg-icon", viewBox: "-25 -25 50 50", "text-anchor": "middle", "aria-hidden": "true" };
const icon = (markup) => svg("svg", ICON, shape(markup));

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
