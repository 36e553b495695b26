// Every chosen size at once, those with warnings first.

import { button, fill, h, icon } from "./dom.js";
import { chooseSizes } from "./sheets.js";
import { nameOf, sizeOf } from "./workspace.js";

const GAP = 24;
const CAPTION = 24;
const NOTE = 20;
const NARROWEST = 132;
const LARGEST = 560; // px: a social size is shown no larger, as a feed would show it

export const problemsOf = (preview) =>
  preview.failed ? [{ code: "does-not-fit", message: preview.failed }] : preview.warnings;
export const titleOf = ({ code }) => nameOf(code.replaceAll("-", " "));

export function board(work) {
  const cards = new Map();
  const groups = { flagged: group("Needs a look"), ready: group("Ready") };
  const zoom = h("input", { type: "range", min: 30, max: 100, step: 5, ariaLabel: "Zoom" });
  const [percent, summary] = [h("output"), h("span.muted")];
  const scroller = h(".scroller", {}, groups.flagged.element, groups.ready.element);
  zoom.value = localStorage.zoom ?? 60;
  zoom.oninput = () => {
    localStorage.zoom = zoom.value;
    arrange();
  };

  function arrange() {
    percent.value = `${zoom.value}%`;
    const sorted = [...cards.values()].sort((a, b) => a.rank - b.rank);
    const flagged = sorted.filter((card) => card.notes);
    const ready = sorted.filter((card) => !card.notes);
    const layout = [scroller.clientWidth - 56, zoom.value / 100];
    groups.flagged.show(flagged, ...layout);
    groups.ready.show(ready, ...layout);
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
    const packs = new Set(chosen.map(({ name }) => (name.includes("/") ? name.split("/")[0] : name)));
    summary.textContent = [...packs].join(", ");
    arrange();
  }

  new ResizeObserver(arrange).observe(scroller);
  const sizes = button("", () => chooseSizes(work), icon("plus"), "Sizes");
  const tools = h(".toolbar", {}, sizes, summary, h(".row.end", {}, zoom, percent));
  return { element: h(".view", {}, tools, scroller), refresh };
}

function card(work, placement) {
  const { name, width, height } = placement;
  const [frame, caption, notes] = [h(".frame"), h(".caption"), h(".notes")];
  const image = h("img", { alt: "", draggable: false, decoding: "sync" });
  const element = h("a.card", { href: work.link({ size: name }), title: name }, frame, caption, notes);
  const shrink = Math.min(LARGEST / Math.sqrt(width * height), 1);
  const ratio = Math.abs(Math.log(width / height));
  return {
    name,
    element,
    // Towers, then blocks, then strips: each fills the gaps that the last left.
    rank: height >= 2 * width ? -1e4 - height : ratio < 1 ? -height * shrink : 1e4 - width,
    show(preview) {
      const problems = problemsOf(preview);
      if (!preview.failed) image.src = preview.picture;
      const content = preview.failed ? icon("warning") : image;
      if (frame.firstChild !== content) fill(frame, content);
      const isFixed = work.value("sizes", work.fixKey(placement));
      const dropped = preview.dropped?.length && `no ${preview.dropped.join(", ")}`;
      const isShared = work.chosen.some((other) => !other.name.startsWith(name.split("/")[0] + "/"));
      const aside = [isShared && name.replace(/\/?\d+x\d+$/, ""), dropped].filter(Boolean).join(" · ");
      fill(caption, sizeOf(placement), isFixed && h("em", {}, "Fixed"), h("span", {}, aside));
      const note = (problem) => h("p", { title: problem.message }, icon("warning"), titleOf(problem));
      fill(notes, problems.map(note));
      element.classList.toggle("failed", Boolean(preview.failed));
      this.notes = problems.length;
    },
    resize(zoom, room) {
      const scale = Math.min(zoom * shrink, room / width);
      const [across, down] = [width, height].map((side) => Math.round(side * scale));
      const outer = Math.max(across, this.notes ? NARROWEST : NARROWEST / 2);
      Object.assign(frame.style, { width: `${across}px`, height: `${down}px` });
      element.style.width = `${outer}px`;
      return [outer + GAP, down + CAPTION + NOTE * this.notes + GAP * 0.6];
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
    const spots = packed(cards.map((card) => card.resize(zoom, room)), room + GAP);
    spots.forEach(({ x, y }, index) => (elements[index].style.translate = `${x}px ${y}px`));
    wall.style.height = `${Math.max(0, ...spots.map((spot) => spot.bottom))}px`;
  }
  return { element, show };
}

/** Each box in the highest place, then the leftmost, where it fits. */
function packed(boxes, room) {
  const spots = [];
  for (const [width, height] of boxes) {
    const lefts = [0, ...spots.map((spot) => spot.right).filter((x) => x + width <= room)];
    const [[y, x]] = lefts
      .map((left) => {
        const under = spots.filter((spot) => spot.x < left + width && spot.right > left);
        return [Math.round(Math.max(0, ...under.map((spot) => spot.bottom))), left];
      })
      .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    spots.push({ x, y, right: x + width, bottom: y + height });
  }
  return spots;
}
