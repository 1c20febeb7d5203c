// Making elements, and reading data. Children that are strings become text, so a name from a game is never read as markup.

const SVG = "http://www.w3.org/2000/svg";

function furnish(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

const html = (tag, attributes = {}, ...children) => furnish(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  furnish(document.createElementNS(SVG, tag), attributes, children);
const button = (label, click, attributes = {}) => html("button", { type: "button", click, ...attributes }, label);

const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const readData = (name) => JSON.parse(document.getElementById(name).textContent);
const decode = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
const unpack = (base64) =>
  new Response(new Blob([decode(base64)]).stream().pipeThrough(new DecompressionStream("deflate")));
