// The ad with a handle on each of its parts.

import { draggable, h, onArrows, place } from "./dom.js";
import { around } from "./fix.js";
import { nameOf } from "./workspace.js";

const MOST_ZOOM = 2;
const SETTLE = 600; // ms after a key, during which the next starts from where that one left off

export function artboard(fix, onselect) {
  const image = h("img", { alt: "", draggable: false, decoding: "sync" });
  const photo = h("button.handle.photo", { type: "button", ariaLabel: "Move the photo" });
  const [sheet, scale] = [h(".artboard", {}, image, photo), h("output.scale")];
  const element = h(".stage", {}, sheet, scale);
  const handles = new Map();
  const perScreenPixel = () => fix.layout.width / sheet.clientWidth;

  function fit() {
    if (!fix.placement) return;
    const { width, height } = fix.placement;
    const room = [(element.clientWidth - 64) / width, (element.clientHeight - 64) / height];
    const most = Math.min(...room, MOST_ZOOM);
    const zoom = most > 1 ? Math.floor(most * 2) / 2 : most;
    Object.assign(sheet.style, { width: `${width * zoom}px`, height: `${height * zoom}px` });
    scale.value = `${Math.round(100 * zoom)}%`;
  }

  /** `shift(from, dx, dy, gesture)` moves something by canvas pixels, and says where it got to. */
  function movable(handle, current, shift) {
    let nudged = { at: 0 };
    draggable(handle, () => {
      const [from, gesture] = [current(), Symbol()];
      return (dx, dy) => shift(from, dx * perScreenPixel(), dy * perScreenPixel(), gesture);
    });
    onArrows(handle, (dx, dy, isLarge) => {
      const step = fix.layout.scale * (isLarge ? 10 : 1);
      const from = Date.now() - nudged.at < SETTLE ? nudged.to : current();
      nudged = { to: shift(from, dx * step, dy * step, handle.ariaLabel), at: Date.now() };
    });
  }

  function handleFor(id) {
    const ariaLabel = `Move the ${nameOf(id).toLowerCase()}`;
    const handle = h("button.handle", { type: "button", ariaLabel, "data-name": nameOf(id) });
    handle.onfocus = () => onselect(id);
    movable(handle, () => handle.box, ([x, y, across, down], dx, dy, gesture) => {
      const { width, height } = fix.layout;
      const box = around([x + across / 2 + dx / width, y + down / 2 + dy / height], [across, down]);
      place(handle, box);
      fix.move(id, box, gesture);
      return box;
    });
    sheet.append(handle);
    return handles.set(id, handle).get(id);
  }

  function show(preview) {
    fit();
    sheet.classList.toggle("failed", Boolean(preview.failed));
    photo.hidden = !fix.layout?.photo;
    image.hidden = !fix.layout;
    if (preview.failed) return;
    const fractions = (box) => box.map((part, i) => part / (i % 2 ? preview.height : preview.width));
    image.src = preview.picture;
    if (preview.photo) place(photo, fractions(preview.photo.box));
    for (const [id, handle] of handles) handle.hidden = !preview.elements.some((e) => e.id === id);
    for (const { id, box } of preview.elements) {
      const handle = handles.get(id) ?? handleFor(id);
      place(handle, (handle.box = fractions(box)));
    }
  }

  movable(photo, () => fix.view, (...move) => fix.pan(...move));
  new ResizeObserver(fit).observe(element);
  return { element, show };
}
