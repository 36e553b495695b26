// The ad with a handle on each of its parts.

import { draggable, h, onArrows, place } from "./dom.js";
import { Gesture } from "./gesture.js";
import { nameOf } from "./workspace.js";

const MOST_ZOOM = 2;
const SETTLE = 600; // ms after a key, during which the next starts from where that one left off

export function artboard(fix, onselect) {
  const image = h("img", { alt: "", draggable: false, decoding: "sync" });
  const photo = h("button.handle.photo", { type: "button", ariaLabel: "Move the photo" });
  const [sheet, scale] = [h(".artboard", {}, image, photo), h("output.scale")];
  const element = h(".stage", {}, sheet, scale);
  const handles = new Map();

  function fit() {
    if (!fix.placement) return;
    const { width, height } = fix.placement;
    const room = [(element.clientWidth - 64) / width, (element.clientHeight - 64) / height];
    const most = Math.min(...room, MOST_ZOOM);
    const zoom = most > 1 ? Math.floor(most * 2) / 2 : most;
    Object.assign(sheet.style, { width: `${width * zoom}px`, height: `${height * zoom}px` });
    scale.value = `${Math.round(100 * zoom)}%`;
  }

  /** `shift(gesture, dx, dy)` moves something by canvas pixels from where the gesture began. */
  function movable(handle, shift) {
    let run = { at: 0 };
    draggable(handle, () => {
      const [gesture, scale] = [new Gesture(fix), fix.layout.width / sheet.clientWidth];
      return (dx, dy) => shift(gesture, dx * scale, dy * scale);
    });
    onArrows(handle, (dx, dy, isLarge) => {
      if (Date.now() - run.at > SETTLE) run = { gesture: new Gesture(fix), x: 0, y: 0 };
      const step = fix.layout.scale * (isLarge ? 10 : 1);
      run = { ...run, x: run.x + dx * step, y: run.y + dy * step, at: Date.now() };
      shift(run.gesture, run.x, run.y);
    });
  }

  function handleFor(id) {
    const ariaLabel = `Move the ${nameOf(id).toLowerCase()}`;
    const handle = h("button.handle", { type: "button", ariaLabel, "data-name": nameOf(id) });
    handle.onfocus = () => onselect(id);
    movable(handle, (gesture, dx, dy) => place(handle, gesture.move(id, dx, dy)));
    sheet.append(handle);
    return handles.set(id, handle).get(id);
  }

  function show(preview) {
    fit();
    sheet.classList.toggle("failed", Boolean(preview.failed));
    photo.hidden = !fix.hasMovablePhoto;
    image.hidden = !fix.layout;
    if (preview.failed) return;
    const fractions = (box) =>
      box.map((part, i) => part / (i % 2 ? preview.height : preview.width));
    image.src = preview.picture;
    if (preview.photo) place(photo, fractions(preview.photo.box));
    for (const [id, handle] of handles) handle.hidden = !preview.elements.some((e) => e.id === id);
    for (const { id, box } of preview.elements) {
      const handle = handles.get(id) ?? handleFor(id);
      place(handle, fractions(box));
    }
  }

  movable(photo, (gesture, dx, dy) => gesture.pan(dx, dy));
  new ResizeObserver(fit).observe(element);
  return { element, show };
}
