// Gestures on one size, as the keys of its [sizes.…] table.

import { clamp, rounded } from "./dom.js";
import { nest } from "./workspace.js";

const ROLES = ["badge", "headline", "subhead", "price", "cta", "legal", "logo", "product"];
const SHORT_OF_FRAME = ["extended", "fade"]; // the photo does not reach every edge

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
    const patch = { ...holding(arrangement, composition), crop: null };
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

  /** The part of the photo that shows, as fractions of it, and the canvas pixels that it fills. */
  get view() {
    const { photo, photo_size: whole, composition, width, height } = this.layout;
    const [x, y, across, down] = photo.source.map((part, index) => part / whole[index % 2]);
    if (!SHORT_OF_FRAME.includes(composition)) return { crop: [x, y, across, down], pixels: photo.box.slice(2) };
    // A crop fills its frame, so such a photo starts from the widest crop that does.
    const scale = Math.max(width / whole[0], height / whole[1]);
    const size = [width / scale / whole[0], height / scale / whole[1]];
    return { crop: around([x + across / 2, y + down / 2], size), pixels: [width, height] };
  }

  get magnification() {
    return 1 / Math.max(...this.view.crop.slice(2));
  }

  /** Slides the photo from `view` by so many canvas pixels, and gives the new view. */
  pan({ crop: [x, y, across, down], pixels }, dx, dy, gesture) {
    const centre = [x + across * (0.5 - dx / pixels[0]), y + down * (0.5 - dy / pixels[1])];
    return { crop: this.#crop(around(centre, [across, down]), gesture), pixels };
  }

  zoom(magnification) {
    const [x, y, across, down] = this.view.crop;
    const by = this.magnification / magnification;
    this.#crop(around([x + across / 2, y + down / 2], [across * by, down * by]), "zoom");
  }

  /** The layout is held too, or it would jump about as the photo moves. */
  #crop(crop, gesture) {
    const { arrangement, composition } = this.layout;
    const held = holding(arrangement, SHORT_OF_FRAME.includes(composition) ? "overlay" : composition);
    this.#set({ crop: rounded(crop), ...held }, gesture);
    return crop;
  }

  #set(patch, gesture) {
    this.work.set(["sizes", this.key], patch, gesture);
  }
}

const holding = (arrangement, composition) => ({
  arrangement: arrangement === "none" ? null : arrangement,
  compositions: [composition],
});

/** A box of that size, as near to `centre` as stays inside the whole. */
export function around(centre, size) {
  const sides = size.map((side) => Math.min(side, 1));
  return [...sides.map((side, axis) => clamp(centre[axis] - side / 2, 0, 1 - side)), ...sides];
}
