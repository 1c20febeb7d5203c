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
const listed = (items) => new Intl.ListFormat("en-GB").format(items);

const readData = (name) => JSON.parse(document.getElementById(name).textContent);
const decode = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
const unpack = (base64) =>
  new Response(new Blob([decode(base64)]).stream().pipeThrough(new DecompressionStream("deflate")));

// The browser's own store outlives a reload. Where it is shut or full, leaving the page needs a question instead.
const unkept = new Set();
addEventListener("beforeunload", (event) => unkept.size && event.preventDefault());

function keep(key, value, store = "localStorage") {
  unkept.delete(key);
  try {
    if (value === null) window[store].removeItem(`ludogen ${key}`);
    else window[store].setItem(`ludogen ${key}`, JSON.stringify(value));
  } catch {
    if (value !== null) unkept.add(key);
  }
}

function recall(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(`ludogen ${key}`));
  } catch {
    return null;
  }
}

const fileStem = (name) => name.replace(/[^\p{L}\p{N}]+/gu, "-");

function saveFile(name, text) {
  html("a", { href: URL.createObjectURL(new Blob([text])), download: name }).click();
}

function fileButton(label, use, attributes = {}) {
  const change = () => {
    if (input.files.length) use(input.files[0]);
    input.value = "";
  };
  const input = html("input", { type: "file", accept: ".json,application/json", hidden: true, change });
  return html("span", { class: "file-button" }, button(label, () => input.click(), attributes), input);
}

async function readJson(file, mostBytes) {
  if (file.size > mostBytes) throw new Error(`it is larger than ${mostBytes.toLocaleString("en-GB")} bytes`);
  return new Response(file).json().catch(() => Promise.reject(new Error("it is not JSON")));
}
