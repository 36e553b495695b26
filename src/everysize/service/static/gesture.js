// One drag, or one run of arrow keys, on a size. What is not being moved is held where it is.

import { arrangementOf, asTables, pathOf } from "./fix.js";
import { around, clamp, rounded } from "./geometry.js";
import { dig } from "./workspace.js";

const HELD = ["headline", "cta", "legal", "logo"]; // the rest follows the headline
const FILLERS = ["extended", "fade", "inset"];
const [MOST_ZOOM, WIDEST_CROP] = [4, 19];
const AXES = [0, 1];

export class Gesture {
  #id = Symbol();

  constructor(fix) {
    Object.assign(this, { fix, layout: fix.layout });
    this.before = fix.own() ?? {};
    this.view = fix.hasMovablePhoto && viewOf(fix.layout);
  }

  /** By canvas pixels. Gives the element's new box, as fractions of the canvas. */
  move(id, dx, dy) {
    const { width, height, elements } = this.layout;
    const element = elements.find((other) => other.id === id);
    const [x, y, across, down] = element.box;
    const centre = [(x + dx + across / 2) / width, (y + dy + down / 2) / height];
    const box = around(centre, [across / width, down / height]);
    const at = rounded(AXES.map((axis) => box[axis] + box[2 + axis] / 2));
    if (this.fix.work.hasMaster) {
      // Layout moves it last of all, so nothing else has to be held.
      this.fix.setElement(id, { at }, this.#id);
      return box;
    }
    const held = elements.filter(({ role }) => HELD.includes(role));
    const each = (keys) => asTables({ ...byId(held, keys), [id]: { ...this.#pin(element), at } });
    const { crop = null, arrangement = null, compositions = null } = this.before;
    const photo = this.view && { ...this.#showing(this.view.crop), arrangement: null };
    // Where holding everything leaves no room, the rest flows again.
    const loose = { crop, arrangement, compositions, ...each((one) => this.#asBefore(one)) };
    this.fix.set({ ...photo, ...each((one) => this.#pin(one)) }, this.#id, loose);
    return box;
  }

  pan(...distance) {
    const { crop, pixels } = this.view;
    const shifted = (axis) => crop[axis] - (distance[axis] / pixels[axis]) * crop[2 + axis];
    this.#crop(AXES.map(shifted), crop.slice(2));
  }

  /** From 0 to 1, about the middle of what shows of the photo. */
  zoom(level) {
    const { crop, middle, least } = this.view;
    const by = 1 / Math.max(...crop.slice(2)) / (least * (MOST_ZOOM / least) ** level);
    const start = AXES.map((axis) => middle[axis] + (crop[axis] - middle[axis]) * by);
    this.#crop(start, [crop[2] * by, crop[3] * by]);
  }

  #crop(wanted, size) {
    const start = AXES.map((axis) => {
      const [side, [opensBefore, opensAfter]] = [size[axis], this.view.open[axis]];
      const shown = Math.min(side, 1) / 3;
      return clamp(wanted[axis], opensBefore ? shown - side : 0, 1 - (opensAfter ? shown : side));
    });
    const photo = this.#showing([...start, ...size]);
    const headline = this.layout.elements.filter(({ role }) => role === "headline");
    const sized = (keys) => byId(headline, (one) => ({ size: keys(one).size }));
    const loose = { ...photo, ...sized((one) => this.#asBefore(one)) };
    if (this.layout.composition === "fade")
      loose.compositions = [...photo.compositions, "extended"];
    this.fix.set({ ...photo, ...sized((one) => this.#pin(one)) }, this.#id, loose);
  }

  /** A photo that fades out or is extended may come to fill the canvas. */
  #showing(crop) {
    const { composition } = this.layout;
    const compositions = [composition, ...(FILLERS.includes(composition) ? ["overlay"] : [])];
    return { crop: rounded(crop), arrangement: arrangementOf(this.layout), compositions };
  }

  #pin({ role, box: [x, y, across, down], size = down }) {
    const { width, height, scale, elements } = this.layout;
    const at = rounded([(x + across / 2) / width, (y + down / 2) / height]);
    const pinned = { at, size: Number((size / scale).toFixed(2)) };
    if (role !== "headline") return pinned;
    // Its lines, and those that follow it, keep their breaks.
    const message = elements.filter((one) => !["cta", "logo", "legal", "product"].includes(one.role));
    return { ...pinned, width: Math.ceil(Math.max(...message.map((one) => one.box[2])) / scale) + 1 };
  }

  #asBefore({ id }) {
    const { at = null, size = null, width = null } = dig(this.before, pathOf(id)) ?? {};
    return { at, size, width };
  }
}

const byId = (elements, keys) => Object.fromEntries(elements.map((one) => [one.id, keys(one)]));

/** The window on the photo as fractions of it, and how far it may go. */
export function viewOf({ photo: { source, box }, photo_size: whole, composition, width, height }) {
  const frame = composition === "panel" ? box : [0, 0, width, height];
  const perPixel = AXES.map((axis) => source[2 + axis] / box[2 + axis] / whole[axis]);
  const start = (axis) => source[axis] / whole[axis] + (frame[axis] - box[axis]) * perPixel[axis];
  const size = AXES.map((axis) => frame[2 + axis] * perPixel[axis]);
  // The sides on which the photo may stop short of the frame. A fade keeps to those that it has.
  const open = AXES.map((axis) =>
    [box[axis] > frame[axis], box[axis] + box[2 + axis] < frame[axis] + frame[2 + axis]].map(
      (isShort) => isShort || ["extended", "inset"].includes(composition),
    ),
  );
  const widest = AXES.map((axis) => (open[axis].includes(true) ? WIDEST_CROP : 1) / size[axis]);
  const magnification = 1 / Math.max(...size); // at 1, the photo just fills the frame
  const least = magnification / Math.min(...widest, 2 / Math.min(...size));
  return {
    crop: [...AXES.map(start), ...size],
    pixels: frame.slice(2),
    middle: AXES.map((axis) => (source[axis] + source[2 + axis] / 2) / whole[axis]),
    open,
    least,
    level: Math.log(magnification / least) / Math.log(MOST_ZOOM / least),
  };
}
