// A picture that pans and zooms, and marks the chosen game.

const atlas = readData("atlas");
const { games } = atlas;
const linksOf = (number) => atlas.links.filter((link) => link.source === number || link.target === number);
const pinned = ([x, y], attributes, ...parts) =>
  svg("g", { transform: `translate(${x} ${y})`, ...attributes }, svg("g", { class: "pin" }, parts));

const CLOSEST = 40; // pixels to a unit of the picture
const LEGIBLE = 0.6;

function viewer(name, onZoom = () => {}) {
  const picture = document.getElementById(`${name}-picture`).content.firstElementChild.cloneNode(true);
  const { width, height } = picture.viewBox.baseVal;
  const labels = picture.querySelectorAll("[data-zoom]");
  const callouts = picture.appendChild(svg("g"));
  let [x, y, zoom] = [width / 2, height / 2, 1];
  const fit = () => Math.min(frame.clientWidth / width, frame.clientHeight / height, 1.4);
  const scale = () => fit() * zoom;

  function show() {
    if (!frame.clientWidth) return;
    const [across, down] = [frame.clientWidth / scale(), frame.clientHeight / scale()];
    const within = (at, seen, all) => (seen >= all ? all / 2 : Math.min(Math.max(at, seen / 2), all - seen / 2));
    [x, y] = [within(x, across, width), within(y, down, height)];
    picture.setAttribute("viewBox", [x - across / 2, y - down / 2, across, down].join(" "));
  }

  function rescale() {
    if (!frame.clientWidth) return;
    show();
    frame.classList.toggle("zoomed", zoom > 1);
    frame.classList.toggle("distant", scale() < LEGIBLE);
    picture.style.setProperty("--pixel", 1 / scale());
    picture.style.setProperty("--pin", Math.min(1 / scale(), 1));
    for (const label of labels)
      label.setAttribute("display", label.dataset.zoom <= Math.max(scale(), 1) ? "inline" : "none");
    onZoom(scale());
  }

  // The middle of a picture may be empty, so the buttons zoom in on the chosen game, or else on the thick of them.
  function centreOfGames() {
    const marks = [...picture.querySelectorAll(picture.querySelector(".game.chosen") ? ".game.chosen" : ".game")];
    const spots = marks.filter((each) => each.dataset.at).map((each) => each.dataset.at.split(" ").map(Number));
    const median = (axis) => spots.map((spot) => spot[axis]).sort((a, b) => a - b)[spots.length >> 1];
    return spots.length ? [median(0), median(1)] : [x, y];
  }

  // The point under the pointer stays where it is.
  function magnify(factor, event) {
    const box = frame.getBoundingClientRect();
    const [right, down] = event ? [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2] : [0, 0];
    if (!event && zoom === 1) [x, y] = centreOfGames();
    const before = scale();
    zoom = Math.min(Math.max(zoom * factor, 1), CLOSEST / fit());
    x += right / before - right / scale();
    y += down / before - down / scale();
    rescale();
  }

  function move(right, down) {
    x += right / scale();
    y += down / scale();
    show();
  }

  let dragged = 0;
  let last = null;
  picture.addEventListener("pointerdown", (event) => ([last, dragged] = [event, 0]));
  picture.addEventListener("pointermove", (event) => {
    if (!event.buttons || event.pointerId !== last?.pointerId) return;
    dragged += Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    move(last.clientX - event.clientX, last.clientY - event.clientY);
    last = event;
  });
  picture.addEventListener("click", (event) => dragged > 5 && event.stopImmediatePropagation(), true);
  picture.addEventListener("click", (event) => {
    const mark = event.target.closest("[data-game]");
    if (!event.target.closest(".site")) choose(mark && Number(mark.dataset.game), false);
  });
  picture.addEventListener("dblclick", (event) => magnify(2, event));
  picture.addEventListener("wheel", (event) => {
    if (zoom === 1 && event.deltaY > 0) return;
    event.preventDefault();
    magnify(2 ** (-event.deltaY / (event.deltaMode ? 8 : 300)), event);
  });
  const keydown = (event) => {
    const way = { ArrowLeft: [-60, 0], ArrowRight: [60, 0], ArrowUp: [0, -60], ArrowDown: [0, 60] }[event.key];
    if (!way || zoom === 1) return;
    event.preventDefault();
    move(...way);
  };

  const zooms = div(
    "zooms",
    button("+", () => magnify(2), { class: "button", "aria-label": "Zoom in" }),
    button("−", () => magnify(0.5), { class: "button", "aria-label": "Zoom out" }),
    button("All", () => magnify(0), { class: "button" }),
  );
  const frame = html("div", { class: "viewer", tabindex: 0, keydown }, picture, zooms);
  new ResizeObserver(rescale).observe(frame);

  const spotOf = (number) => picture.querySelector(`[data-game="${number}"]`)?.dataset.at.split(" ").map(Number);
  const callOut = (spot, words) =>
    callouts.append(pinned(spot, { class: "callout" }, svg("circle", { r: 9 }), words && svg("text", { y: -15 }, words)));

  function mark(number, isSought) {
    for (const each of picture.querySelectorAll(".chosen")) each.classList.remove("chosen");
    callouts.replaceChildren();
    const spot = spotOf(number);
    if (!spot) return;
    for (const each of picture.querySelectorAll(`[data-game="${number}"], [data-ends~="${number}"]`))
      each.classList.add("chosen");
    callOut(spot, name === "correspondence" && games[number].name);
    if (!isSought) return;
    [x, y] = spot;
    // Far out, the point of the network is where the links go.
    if (name === "phylogeny" && scale() < LEGIBLE) zoom = 1 / fit();
    rescale();
  }

  return { frame, picture, callouts, callOut, spotOf, mark };
}

const keyed = (drawing, words, kind = "") =>
  [svg("svg", { class: `swatch ${kind}`, viewBox: "-9 -9 18 18", "aria-hidden": "true" }, drawing), words];

function swatchOf(colour, form) {
  if (form === "o") return svg("circle", { r: 4.5, fill: colour });
  const d = form === "x" ? "M-3-3l6 6m0-6l-6 6" : "M-9 0h18";
  return svg("path", { d, stroke: colour, "stroke-width": 1.5, "stroke-dasharray": form === "--" && "3 3" });
}

function pictureView(name, view = viewer(name)) {
  const keys = atlas.keys[name].map(([words, colour, form]) => keyed(swatchOf(colour, form), words));
  return { parts: [legend(...keys), view.frame], mark: view.mark };
}
