// Every chosen size at once, those with warnings first.

import { button, fill, h, icon } from "../common/dom.js";
import { counted } from "../common/names.js";
import { problemsOf } from "../common/previews.js";
import { askToApprove, lift } from "../sheets/approval.js";
import { chooseSizes } from "../sheets/sizes.js";
import { fullNotes, isOfTheWholeAd } from "../warnings/notes.js";
import { importNotes } from "../warnings/import-notes.js";
import { Card, GAP } from "./card.js";
import { depth, fitting, packed } from "./packing.js";

const GROUPS = {
  flagged: "Needs a look",
  changed: "Changed since approval",
  ready: "Ready",
  approved: "Approved",
};
const [SIDE_MARGINS, TITLE] = [56, 36]; // px

export function board(work) {
  let cards = [];
  let fitted = {};
  const groups = Object.keys(GROUPS).map(group);
  const zoom = h("input", { type: "range", min: 30, max: 100, step: 2, ariaLabel: "Zoom" });
  const [percent, general] = [h("output"), h(".general")];
  const scroller = h(
    ".scroller",
    {},
    importNotes(work),
    general,
    groups.map((each) => each.element),
  );
  const namesOf = (isMeant) => cards.filter(isMeant).map((card) => card.name);
  const awaitsApproval = (card) =>
    !card.preview.failed && (!card.isApproved || card.preview.before);

  const tools = {
    sizes: button("", () => chooseSizes(work)),
    play: button(
      "",
      () => work.whenShown(() => cards.forEach((card) => card.play())),
      icon("play"),
      "Play",
    ),
    approve: button("", approveWaiting, icon("check"), "Approve…"),
    lift: button(
      "",
      () =>
        lift(
          work,
          namesOf((card) => card.isApproved),
        ),
      "Lift…",
    ),
    compare: button("", toggleBefore, "Show as approved"),
  };
  for (const tool of Object.values(tools)) tool.hidden = true;

  function approveWaiting() {
    const named = (isFlagged) =>
      namesOf((card) => awaitsApproval(card) && (card.group === "flagged") === isFlagged);
    askToApprove(work, named(false), named(true));
  }

  function toggleBefore() {
    tools.compare.ariaPressed = tools.compare.ariaPressed !== "true";
    for (const card of cards) card.show(card.preview, tools.compare.ariaPressed === "true");
  }

  function setZoom(value) {
    work.zoom = value;
    arrange();
  }

  function arrange() {
    const [room, height] = [scroller.clientWidth - SIDE_MARGINS, scroller.clientHeight - TITLE];
    if (room < 0 || !cards.length) return; // not on the page
    // Warnings are left out of the fitting, so that typing never changes the zoom.
    const extents = (at) => cards.map((card) => card.extent(at, room, 0));
    const key = [room, height, ...namesOf(Boolean)].join();
    if (fitted.key !== key) fitted = { key, zoom: fitting(extents, room + GAP, height) };
    zoom.value = work.zoom ?? fitted.zoom;
    percent.value = `${zoom.value}%`;
    work.order = groups.flatMap((each) => each.show(cards, room, zoom.value / 100));
  }

  async function refresh() {
    const previews = await work.previews();
    tools.compare.hidden = !previews.some((preview) => preview.before);
    if (tools.compare.hidden) tools.compare.ariaPressed = false;
    cards = previews.map((preview) => {
      const known = cards.find(({ name }) => name === preview.placement);
      const card = known ?? new Card(work, work.sizes.placement(preview.placement));
      card.show(preview, tools.compare.ariaPressed === "true");
      return card;
    });
    cards.sort((one, other) => one.rank - other.rank);
    const sizesWith = ({ code }) =>
      previews.filter((each) => each.failure?.code === code).map((each) => each.placement);
    const ofTheAd = previews.flatMap(problemsOf).filter(isOfTheWholeAd);
    fill(
      general,
      fullNotes(
        work,
        ofTheAd.map((problem) => ({ ...problem, sizes: sizesWith(problem) })),
      ),
    );
    tools.approve.hidden = !cards.some(awaitsApproval);
    tools.lift.hidden = !cards.some((card) => card.isApproved);
    arrange();
    if (document.activeElement.matches("main"))
      cards.find(({ name }) => name === work.lastSize)?.element.focus();
  }

  function update() {
    tools.sizes.hidden = false;
    tools.sizes.textContent = `${counted(work.sizes.chosen.length, "size")}…`;
    tools.play.hidden = !work.isAnimated;
  }

  new ResizeObserver(arrange).observe(scroller);
  zoom.oninput = () => setZoom(zoom.value);
  const zooming = h(
    ".row.end",
    {},
    zoom,
    percent,
    button("", () => setZoom(null), "Fit"),
  );
  const toolbar = h(".toolbar", {}, Object.values(tools), zooming);
  return { element: h(".view", {}, toolbar, scroller), refresh, update };
}

function group(key) {
  const [count, wall] = [h("span"), h(".wall")];
  const element = h(
    `section.${key}`,
    { hidden: true, ariaLabel: GROUPS[key] },
    h("h2", {}, GROUPS[key], count),
    wall,
  );

  /** Gives the names of those that are its own. */
  function show(all, room, zoom) {
    const cards = all.filter((card) => card.group === key);
    fill(
      wall,
      cards.map((card) => card.element),
    );
    element.hidden = !cards.length;
    count.textContent = cards.length;
    const spots = packed(
      cards.map((card) => card.resize(zoom, room)),
      room + GAP,
    );
    spots.forEach(({ x, y }, index) => (cards[index].element.style.translate = `${x}px ${y}px`));
    wall.style.height = `${depth(spots)}px`;
    return cards.map((card) => card.name);
  }

  return { element, show };
}
