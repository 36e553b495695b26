// One size's [sizes.…] table.

import { nest } from "./workspace.js";

const ROLES = ["badge", "headline", "subhead", "price", "cta", "legal", "logo", "product"];

export const pathOf = (id) => (ROLES.includes(id) ? [id] : ["elements", id]);

/** A table of elements' keys by id, as the ad file nests them. */
export function asTables(byId) {
  const tables = {};
  for (const [id, keys] of Object.entries(byId)) {
    if (ROLES.includes(id)) tables[id] = keys;
    else (tables.elements ??= {})[id] = keys;
  }
  return tables;
}

export const arrangementOf = ({ arrangement }) => (arrangement === "none" ? null : arrangement);

export class Fix {
  placement = null;
  /** The last layout that could be made. */
  layout = null;
  #fallback = null;

  constructor(work) {
    this.work = work;
  }

  /** The ids of the elements that the ad states, whether or not this size shows them. */
  get ids() {
    const extras = {
      ...this.work.ad.elements,
      ...this.work.own("elements"),
      ...this.own("elements"),
    };
    const isStated = (role) => {
      const { text, image, now } = {
        ...this.work.ad[role],
        ...this.work.own(role),
        ...this.own(role),
      };
      return text || image || now;
    };
    const { layerIds } = this.work;
    const isAdded = (id) => !this.work.layersNamed(id).length;
    const stated = [...ROLES.filter(isStated), ...Object.keys(extras)];
    return [...new Set([...stated.filter((id) => isAdded(id) || layerIds.includes(id)), ...layerIds])];
  }

  /** Whether the photo can be dragged and zoomed. A master's is cropped round its subject. */
  get hasMovablePhoto() {
    return Boolean(this.layout?.photo) && !this.work.hasMaster;
  }

  own(...path) {
    return this.placement && this.work.own("sizes", this.work.fixKey(this.placement), ...path);
  }

  /** `fallback` is a looser patch, for if the solver can make nothing of this one. */
  set(patch, gesture, fallback) {
    this.#fallback = fallback && [fallback, gesture];
    this.work.set(["sizes", this.work.fixKey(this.placement)], patch, gesture);
  }

  /** Whether there is something left to try, now that the size has failed. */
  fallBack() {
    if (!this.#fallback) return false;
    this.set(...this.#fallback);
    return true;
  }

  settle() {
    this.#fallback = null;
  }

  setElement(id, keys, gesture) {
    this.set(nest(pathOf(id), keys), gesture);
  }

  /** Places and sizes set by hand belong to the old layout, so they go. Wording stays. */
  pick(layout) {
    const freed = asTables(
      Object.fromEntries(this.ids.map((id) => [id, { at: null, size: null, width: null }])),
    );
    const compositions = this.work.hasMaster ? null : [layout.composition];
    this.set({ arrangement: arrangementOf(layout), compositions, crop: null, ...freed });
  }
}
