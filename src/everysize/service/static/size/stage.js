// The ad, large, with its handles.

import { fill, h, place, setChoices } from "../common/dom.js";
import { isAdjustable, pictureOf } from "../common/previews.js";
import { handles } from "./handles.js";
import { player } from "./player.js";
import { sketch } from "./sketch.js";

const MOST_FITTED = 2;
const MARGIN = 32; // px, for both sides together
const ZOOMS = [1, 2, 4];

export function stage(work, arrangement, onselect) {
  const { placement } = arrangement.fix;
  const { width, height } = placement;
  const [top, right, bottom, left] = placement.keep_clear;
  const safeZone = [
    left * width,
    top * height,
    (1 - left - right) * width,
    (1 - top - bottom) * height,
  ];
  const image = h("img", { alt: "", draggable: false, decoding: "sync", hidden: true });
  const [drawn, grips] = [
    sketch(work, arrangement),
    handles(arrangement, safeZone, update, onselect),
  ];
  const safe = placement.keep_clear.some(Boolean) && place(h(".safe"), safeZone, [width, height]);
  const [screen, zoom] = [h(""), h("select.zoom", { ariaLabel: "Zoom", onchange: fit })];
  const sheet = h(".artboard", {}, image, drawn.element, screen, safe, grips.element);
  const element = h(".stage.scrolls", {}, sheet);
  let [shownKey, isLocked] = [null, true];

  function fit() {
    const room = [(element.offsetWidth - MARGIN) / width, (element.offsetHeight - MARGIN) / height];
    const most = Math.min(...room, MOST_FITTED);
    const fitted = most > 1 ? Math.floor(most * 2) / 2 : most;
    const percent = (share) => `${Math.round(100 * share)}%`;
    setChoices(
      zoom,
      [["", `Fit, ${percent(fitted)}`], ...ZOOMS.map((each) => [String(each), percent(each)])],
      zoom.value,
    );
    const by = Number(zoom.value) || fitted;
    Object.assign(sheet.style, { width: `${width * by}px`, height: `${height * by}px` });
  }

  function update() {
    grips.update(isLocked);
    drawn.update();
    drawn.element.hidden = isLocked || arrangement.key === shownKey;
    if (!drawn.element.hidden) fill(screen);
  }

  /** `isCurrent` says that it has every touch-up which has been made here. */
  function show(preview, isCurrent, isAsApproved) {
    const picture = pictureOf(preview, isAsApproved);
    sheet.classList.toggle("failed", !preview.picture && !isAsApproved);
    if (picture) Object.assign(image, { src: picture, hidden: false });
    isLocked = !isAdjustable(preview);
    if (isCurrent) shownKey = arrangement.key;
    else if (arrangement.key === shownKey) shownKey = null;
    fill(screen);
    update();
  }

  new ResizeObserver(fit).observe(element);
  return {
    element,
    zoom,
    show,
    update,
    load: drawn.load,
    play: () => fill(screen, player(work, placement)),
  };
}
