// Gestures on one size, as the keys of its [sizes.…] table.

import { clamp, rounded } from "./dom.js";
import { nest } from "./workspace.js";

const ROLES = ["badge", "headline", "subhead", "price", "cta", "legal", "logo", "product"];
const FILLERS = ["extended", "fade"];
const [MOST_ZOOM, WIDEST_CROP] = [4, 19];

export class Fix {
  placement = null;
  /** The last layout that could be made. */
  layout = null;

  constructor(work) {
    this.work = work;
  }

  get key() {
    return this.work.fixKey(this.placement);
  }

  own(...path) {
    return this.placement && this.work.own("sizes", this.key, ...path);
  }

  pathOf(id) {
    return ROLES.includes(id) ? [id] : ["elements", id];
  }

  setElement(id, keys, gesture) {
    this.#set(nest(this.pathOf(id), keys), gesture);
  }

  reset() {
    this.#set(null);
  }

  /** Hand placing was done in the old layout, so it goes. Wording stays. */
  pick({ arrangement, composition, elements }) {
    const patch = { ...holding(arrangement, [composition]), crop: null };
    for (const { id } of elements) {
      if (ROLES.includes(id)) patch[id] = { at: null };
      else (patch.elements ??= {})[id] = { at: null };
    }
    this.#set(patch);
  }

  /** `box` is where the element should be, as fractions of the canvas. */
  move(id, [x, y, width, height], gesture) {
    this.setElement(id, { at: rounded([x + width / 2, y + height / 2]) }, gesture);
  }

  /** The window on the photo, as fractions of it, and the canvas pixels that the window fills. */
  get view() {
    const { photo, photo_size: whole, composition, width, height } = this.layout;
    const frame = composition === "panel" ? photo.box : [0, 0, width, height];
    const perPixel = (axis) => photo.source[2 + axis] / photo.box[2 + axis] / whole[axis];
    const start = (axis) =>
      photo.source[axis] / whole[axis] + (frame[axis] - photo.box[axis]) * perPixel(axis);
    const crop = [start(0), start(1), frame[2] * perPixel(0), frame[3] * perPixel(1)];
    return { crop, pixels: frame.slice(2) };
  }

  /** At 1, the photo just fills its frame. */
  get magnification() {
    return 1 / Math.max(...this.view.crop.slice(2));
  }

  get zoomRange() {
    const sides = this.view.crop.slice(2);
    const contained = Math.min(...sides) / Math.max(...sides);
    return [this.#filler ? Math.max(contained / 2, 1 / WIDEST_CROP) : 1, MOST_ZOOM];
  }

  /** Slides the photo from `view` by so many canvas pixels, and gives the new view. */
  pan({ crop: [x, y, across, down], pixels }, dx, dy, gesture) {
    const centre = [x + across * (0.5 - dx / pixels[0]), y + down * (0.5 - dy / pixels[1])];
    return { crop: this.#crop(centre, [across, down], gesture), pixels };
  }

  /** About the middle of what shows of the photo. */
  zoom(magnification) {
    const { photo, photo_size: whole } = this.layout;
    const [{ crop }, by] = [this.view, this.magnification / magnification];
    const centre = [0, 1].map((axis) => {
      const pivot = (photo.source[axis] + photo.source[2 + axis] / 2) / whole[axis];
      return pivot + (crop[axis] + crop[2 + axis] / 2 - pivot) * by;
    });
    this.#crop(centre, [crop[2] * by, crop[3] * by], "zoom");
  }

  /** The composition that fills in where the photo stops short of the canvas, if any does. */
  get #filler() {
    const stated = this.own("compositions") ?? [];
    return [this.layout.composition, ...stated].find((name) => FILLERS.includes(name));
  }

  /** The layout is held too, or it would jump about as the photo moves. */
  #crop(centre, size, gesture) {
    const { arrangement, composition } = this.layout;
    const crop = this.#filler ? overlapping(centre, size) : around(centre, size);
    const compositions = this.#filler ? [this.#filler, "overlay"] : [composition];
    this.#set({ crop: rounded(crop), ...holding(arrangement, compositions) }, gesture);
    return crop;
  }

  #set(patch, gesture) {
    this.work.set(["sizes", this.key], patch, gesture);
  }
}

const holding = (arrangement, compositions) => ({
  arrangement: arrangement === "none" ? null : arrangement,
  compositions,
});

/** A box of that size, as near to `centre` as stays inside the whole. */
export function around(centre, size) {
  const sides = size.map((side) => Math.min(side, 1));
  return [...sides.map((side, axis) => clamp(centre[axis] - side / 2, 0, 1 - side)), ...sides];
}

/** The same, but it need only overlap the whole. */
function overlapping(centre, size) {
  const start = (side, axis) => {
    const least = Math.min(side, 1) / 3;
    return clamp(centre[axis] - side / 2, least - side, 1 - least);
  };
  return [...size.map(start), ...size];
}
