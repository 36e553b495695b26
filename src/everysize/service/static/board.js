// Every chosen size at once, those with warnings first.

import { button, fill, h, icon } from "./dom.js";
import { chooseSizes } from "./sheets.js";
import { nameOf, sizeOf } from "./workspace.js";

const GAP = 16;
const CAPTION = 34;
const NOTE = 20;
const [NARROWEST, NARROWEST_NOTE] = [52, 120];
const LEAST_FITTED = 40;
const LARGEST = 560; // px: a social size is shown no larger, as a feed would show it

const packOf = ({ name }) => name.split("/").at(-2);
export const problemsOf = (preview) =>
  preview.failed ? [{ code: "cannot-be-made", message: preview.failed }] : preview.warnings;
export const titleOf = ({ code }) => nameOf(code.replaceAll("-", " "));
export const briefNote = (problem) =>
  h("p", { title: problem.message }, icon("warning"), titleOf(problem));

export function board(work) {
  const cards = new Map();
  const groups = { flagged: group("Needs a look"), ready: group("Ready") };
  const zoom = h("input", { type: "range", min: 30, max: 100, step: 2, ariaLabel: "Zoom" });
  const [percent, summary] = [h("output"), h("span.muted")];
  const scroller = h(".scroller", {}, groups.flagged.element, groups.ready.element);
  let fitted = {};

  function setZoom(value) {
    work.zoom = value;
    arrange();
  }

  function arrange() {
    const sorted = [...cards.values()].sort((a, b) => a.rank - b.rank);
    const [room, height] = [scroller.clientWidth - 56, scroller.clientHeight - 36];
    if (room < 0) return; // not on the page
    const key = [room, height, ...cards.keys()].join();
    if (fitted.key !== key) fitted = { key, zoom: fitting(sorted, room, height) };
    zoom.value = work.zoom ?? fitted.zoom;
    percent.value = `${zoom.value}%`;
    const flagged = sorted.filter((card) => card.notes);
    const ready = sorted.filter((card) => !card.notes);
    groups.flagged.show(flagged, room, zoom.value / 100);
    groups.ready.show(ready, room, zoom.value / 100);
    work.order = [...flagged, ...ready].map((card) => card.name);
  }

  async function refresh() {
    const { chosen, sizes } = work;
    const previews = await work.previews(sizes);
    for (const name of cards.keys()) if (!sizes.split(",").includes(name)) cards.delete(name);
    chosen.forEach((placement, index) => {
      if (!cards.has(placement.name)) cards.set(placement.name, card(work, placement));
      cards.get(placement.name).show(previews[index]);
    });
    const packs = new Set(chosen.map((placement) => packOf(placement) || placement.name));
    summary.textContent = [...packs].join(", ");
    arrange();
  }

  new ResizeObserver(arrange).observe(scroller);
  const sizes = button("", () => chooseSizes(work), icon("plus"), "Sizes");
  const fit = button("", () => setZoom(null), "Fit");
  zoom.oninput = () => setZoom(zoom.value);
  const tools = h(".toolbar", {}, sizes, summary, h(".row.end", {}, zoom, percent, fit));
  return { element: h(".view", {}, tools, scroller), refresh };
}

function card(work, placement) {
  const { name, width, height } = placement;
  const [frame, caption, notes] = [h(".frame"), h(".caption"), h(".notes")];
  const image = h("img", { alt: "", draggable: false, decoding: "sync" });
  const element = h(
    "a.card",
    { href: work.link({ size: name }), title: name },
    frame,
    caption,
    notes,
  );
  const shrink = Math.min(LARGEST / Math.sqrt(width * height), 1);
  const shown = (zoom, room) =>
    [width, height].map((side) => Math.round(side * Math.min(zoom * shrink, room / width)));
  return {
    name,
    element,
    // Towers first, then by width: the small ones fill the gaps that the rest leave.
    rank: height >= 2 * width ? -1e4 - height * shrink : -(width + height / 100) * shrink,
    show(preview) {
      const problems = problemsOf(preview);
      if (!preview.failed) image.src = preview.picture;
      const content = preview.failed ? icon("warning") : image;
      if (frame.firstChild !== content) fill(frame, content);
      const isFixed = work.value("sizes", work.fixKey(placement));
      const dropped =
        preview.dropped?.length && `no ${preview.dropped.map(nameOf).join(", ").toLowerCase()}`;
      const isMixed = work.chosen.some((other) => packOf(other) !== packOf(work.chosen[0]));
      const aside = [isMixed && packOf(placement), dropped].filter(Boolean).join(" · ");
      fill(caption, sizeOf(placement), isFixed && h("em", {}, "Fixed"), h("span", {}, aside));
      fill(notes, problems.map(briefNote));
      element.classList.toggle("failed", Boolean(preview.failed));
      this.notes = problems.length;
    },
    /** The room that it takes, with its caption and so many notes. */
    extent(zoom, room, noteCount) {
      const [across, down] = shown(zoom, room);
      const outer = Math.max(across, noteCount ? NARROWEST_NOTE : NARROWEST);
      return [outer + GAP, down + CAPTION + NOTE * noteCount];
    },
    resize(zoom, room) {
      const [[across, down], extent] = [shown(zoom, room), this.extent(zoom, room, this.notes)];
      Object.assign(frame.style, { width: `${across}px`, height: `${down}px` });
      element.style.width = `${extent[0] - GAP}px`;
      return extent;
    },
  };
}

function group(title) {
  const [count, wall] = [h("span"), h(".wall")];
  const element = h("section", { hidden: true, ariaLabel: title }, h("h2", {}, title, count), wall);
  function show(cards, room, zoom) {
    const elements = cards.map((card) => card.element);
    const isSame = (one, index) => one === wall.children[index];
    if (wall.children.length !== cards.length || !elements.every(isSame)) fill(wall, elements);
    element.hidden = !cards.length;
    count.textContent = cards.length;
    const spots = packed(
      cards.map((card) => card.resize(zoom, room)),
      room + GAP,
    );
    spots.forEach(({ x, y }, index) => (elements[index].style.translate = `${x}px ${y}px`));
    wall.style.height = `${depth(spots)}px`;
  }
  return { element, show };
}

/** Each box in the highest place, then the leftmost, where it fits. */
function packed(boxes, room) {
  const spots = [];
  const ascending = (values) => [...new Set([0, ...values])].sort((a, b) => a - b);
  for (const [width, height] of boxes) {
    const lefts = ascending(spots.map((spot) => spot.right).filter((x) => x + width <= room));
    for (const y of ascending(spots.map((spot) => spot.bottom))) {
      const level = spots.filter((spot) => spot.y < y + height && spot.bottom > y);
      const x = lefts.find((x) => !level.some((spot) => spot.x < x + width && spot.right > x));
      if (x === undefined) continue;
      spots.push({ x, y, right: x + width, bottom: y + height });
      break;
    }
  }
  return spots;
}

const depth = (spots) => Math.max(0, ...spots.map((spot) => spot.bottom));

/** The largest zoom that shows every card. Warnings are left out, so that typing never changes it. */
function fitting(cards, room, height) {
  const fits = (zoom) =>
    depth(
      packed(
        cards.map((card) => card.extent(zoom / 100, room, 0)),
        room + GAP,
      ),
    ) <= height;
  let zoom = 100;
  while (zoom > LEAST_FITTED && !fits(zoom)) zoom -= 2;
  return zoom;
}
