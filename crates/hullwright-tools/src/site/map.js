// The viewer of a map. It draws the squares of the picture that are in view, at the scale that suits the zoom.

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{id: string, name: string, page: string, picture: string | null, places: Point[]}} Thing
 * @typedef {{folder: string, size: Point, corner: Point, levels: number, square: number, squares: string[], things: Thing[]}} Chart
 */

/** @type {Chart | undefined} Given its value by the map's chart.js. */
var chart;

/** @param {Chart} chart */
function showChart(chart) {
  const TILE = 32;
  const MOST_LISTED = 40;
  const MOST_ZOOM = 6;
  const top = document.documentElement.dataset.root ?? "";
  const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const [stage, found, status] = [part("stage"), part("found"), part("status")];
  const field = /** @type {HTMLInputElement} */ (part("find"));
  const canvas = /** @type {HTMLCanvasElement} */ (stage.querySelector("canvas"));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const there = new Set(chart.squares);
  /** @type {Map<string, HTMLImageElement>} */
  const images = new Map();
  /** The pixel of the full picture that is in the middle, and the screen pixels for each. */
  const view = { x: chart.size[0] / 2, y: chart.size[1] / 2, zoom: 1 };
  /** @type {Point[]} */
  let marks = [];
  let isDue = false;

  const wholeZoom = () => Math.min(stage.clientWidth / chart.size[0], stage.clientHeight / chart.size[1]);
  /** @type {(tile: Point) => Point} */
  const pixelOf = ([x, y]) => [(x - chart.corner[0]) * TILE, (chart.corner[1] - y) * TILE];

  /** @param {number} level @param {boolean} fetches Whether squares that are not here yet are asked for. */
  function drawLevel(level, fetches) {
    const [scale, side] = [4 ** level, chart.square * 4 ** level];
    const [across, down] = [stage.clientWidth / view.zoom / 2, stage.clientHeight / view.zoom / 2];
    for (let row = Math.max(0, Math.floor((view.y - down) / side)); row * side < view.y + down; row++) {
      for (let column = Math.max(0, Math.floor((view.x - across) / side)); column * side < view.x + across; column++) {
        const name = `${level}-${column}-${row}`;
        if (fetches && there.has(name) && !images.has(name)) {
          images.set(name, Object.assign(new Image(), { onload: redraw, src: `${top}${chart.folder}/${name}.webp` }));
        }
        const image = images.get(name);
        if (there.has(name) && !image?.naturalWidth) continue;
        // Whole device pixels leave no seams between squares.
        const [left, upper] = onScreen([column * side, row * side]);
        const [width, height] = image ? [image.naturalWidth * scale, image.naturalHeight * scale] : [side, side];
        const [right, lower] = onScreen([column * side + width, row * side + height]);
        pen.clearRect(left, upper, right - left, lower - upper);
        if (image) pen.drawImage(image, left, upper, right - left, lower - upper);
      }
    }
  }

  /** @type {(pixel: Point) => Point} */
  const onScreen = ([x, y]) => [
    Math.round(((x - view.x) * view.zoom + stage.clientWidth / 2) * devicePixelRatio),
    Math.round(((y - view.y) * view.zoom + stage.clientHeight / 2) * devicePixelRatio),
  ];

  function draw() {
    isDue = false;
    [canvas.width, canvas.height] = [stage.clientWidth * devicePixelRatio, stage.clientHeight * devicePixelRatio];
    const wanted = Math.min(
      chart.levels - 1,
      Math.max(0, Math.floor(0.25 - Math.log2(view.zoom * devicePixelRatio) / 2)),
    );
    pen.imageSmoothingQuality = "high";
    pen.imageSmoothingEnabled = view.zoom * devicePixelRatio < 1;
    for (let level = chart.levels - 1; level >= wanted; level--) {
      drawLevel(level, level === wanted || level === chart.levels - 1);
    }
    pen.beginPath();
    for (const [x, y] of marks.map(pixelOf).map(onScreen)) {
      const radius = Math.max(6, TILE * 0.7 * view.zoom) * devicePixelRatio;
      pen.moveTo(x + radius, y);
      pen.arc(x, y, radius, 0, 2 * Math.PI);
    }
    Object.assign(pen, { lineWidth: 5 * devicePixelRatio, strokeStyle: "#000" }).stroke();
    Object.assign(pen, { lineWidth: 2.5 * devicePixelRatio, strokeStyle: "#ffe14d" }).stroke();
  }

  function redraw() {
    view.x = Math.min(chart.size[0], Math.max(0, view.x));
    view.y = Math.min(chart.size[1], Math.max(0, view.y));
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  }

  /** @param {number} factor @param {Point} [still] The point that stays where it is, from the middle of the stage. */
  function zoomBy(factor, still = [0, 0]) {
    const zoom = Math.min(MOST_ZOOM, Math.max(Math.min(1, wholeZoom()) / 2, view.zoom * factor));
    view.x += still[0] / view.zoom - still[0] / zoom;
    view.y += still[1] / view.zoom - still[1] / zoom;
    view.zoom = zoom;
    redraw();
  }

  /** Marks all of a thing, and then goes to one after another. @param {Thing} thing */
  function goTo(thing) {
    const next = marks === thing.places ? Number(status.dataset.next) % marks.length : 0;
    const place = thing.places[next];
    if (!place) return;
    [view.x, view.y] = pixelOf(place);
    [marks, view.zoom, status.dataset.next] = [thing.places, Math.max(view.zoom, 1), String(next + 1)];
    status.textContent = `${thing.name}: ${next + 1} of ${marks.length}, at ${place.map(Math.floor)}`;
    history.replaceState(null, "", `#${new URLSearchParams({ find: thing.id })}`);
    redraw();
  }

  /** @param {Thing[]} things */
  function list(things) {
    const rows = things.slice(0, MOST_LISTED).map((thing) => {
      const row = document.createElement("li");
      const link = Object.assign(document.createElement("a"), { href: top + thing.page, title: thing.id });
      if (thing.picture)
        link.append(Object.assign(new Image(), { className: "icon", alt: "", src: top + thing.picture }));
      const words = Object.assign(document.createElement("span"), { textContent: thing.name });
      words.append(Object.assign(document.createElement("small"), { textContent: thing.id }));
      link.append(words);
      const button = Object.assign(document.createElement("button"), {
        type: "button",
        textContent: thing.places.length > 1 ? `Show ${thing.places.length}` : "Show",
        onclick: () => goTo(thing),
      });
      row.append(link, button);
      return row;
    });
    found.replaceChildren(...rows);
  }

  function find() {
    const words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (/** @type {Thing} */ it) =>
      words.every((word) => `${it.name} ${it.id}`.toLowerCase().includes(word));
    const rank = (/** @type {Thing} */ it) => (it.id === field.value ? 0 : it.name.length);
    const things = words.length ? chart.things.filter(matches).sort((a, b) => rank(a) - rank(b)) : [];
    marks = things.flatMap((thing) => thing.places);
    status.textContent = words.length ? `${marks.length || "None"} on this map` : "";
    list(things);
    redraw();
    return things[0];
  }

  /** @param {Point} point From the middle of the stage. */
  function inspect([east, down]) {
    const x = Math.floor(chart.corner[0] + (view.x + east / view.zoom) / TILE);
    const y = Math.floor(chart.corner[1] - (view.y + down / view.zoom) / TILE);
    const things = chart.things.filter((it) =>
      it.places.some((at) => Math.floor(at[0]) === x && Math.floor(at[1]) === y),
    );
    marks = [[x + 0.5, y + 0.5]];
    status.textContent = `${things.length ? "At" : "Nothing at"} ${x},${y}`;
    history.replaceState(null, "", `#at=${x},${y}`);
    list(things);
    redraw();
  }

  function followAddress() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const [x = Number.NaN, y = Number.NaN] = (asked.get("at") ?? "").split(",").map(Number);
    view.zoom = wholeZoom();
    if (Number.isFinite(x + y)) {
      [view.x, view.y, view.zoom] = [...pixelOf([x + 0.5, y + 0.5]), 2];
      inspect([0, 0]);
    } else if (asked.has("find")) {
      field.value = asked.get("find") ?? "";
      const first = find();
      if (first) goTo(first);
    }
    redraw();
  }

  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let dragged = 0;
  /** @type {(event: MouseEvent) => Point} */
  const pointOf = (event) => [event.offsetX - stage.clientWidth / 2, event.offsetY - stage.clientHeight / 2];
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (fingers.size === 0) dragged = 0;
    fingers.set(event.pointerId, pointOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), pointOf(event)];
    if (!from) return;
    const other = [...fingers.values()].find((it) => it !== from);
    const apart = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (other) zoomBy(apart(to, other) / Math.max(1, apart(from, other)), other);
    else [view.x, view.y] = [view.x - (to[0] - from[0]) / view.zoom, view.y - (to[1] - from[1]) / view.zoom];
    dragged += apart(from, to);
    fingers.set(event.pointerId, to);
    redraw();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (fingers.delete(event.pointerId) && dragged < 5) inspect(pointOf(event));
  });
  canvas.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / (event.deltaMode ? 10 : 300)), pointOf(event));
  });
  stage.addEventListener("keydown", (event) => {
    const step = (/** @type {string} */ less, /** @type {string} */ more) =>
      Number(more.split(" ").includes(event.key)) - Number(less === event.key);
    const [east, down, nearer] = [step("ArrowLeft", "ArrowRight"), step("ArrowUp", "ArrowDown"), step("-", "+ =")];
    if (event.key === "Enter" && event.target === stage) inspect([0, 0]);
    if (event.ctrlKey || event.metaKey || event.altKey || !(east || down || nearer)) return;
    event.preventDefault();
    [view.x, view.y] = [view.x + (east * 80) / view.zoom, view.y + (down * 80) / view.zoom];
    zoomBy(2 ** nearer);
  });
  part("zoom-in").addEventListener("click", () => zoomBy(2));
  part("zoom-out").addEventListener("click", () => zoomBy(0.5));
  field.addEventListener("input", find);
  field.addEventListener("keydown", (event) => event.key === "Enter" && found.querySelector("button")?.click());
  addEventListener("hashchange", followAddress);
  new ResizeObserver(redraw).observe(stage);
  followAddress();
}

if (chart) showChart(chart);
