// What the editor's parts share: the ad as the chosen variant sees it, and the chosen sizes.

import { adPath, json, request } from "./api.js";

export const dig = (table, path) => path.reduce((inner, key) => inner?.[key], table);
export const nest = (path, value) => path.reduceRight((inner, key) => ({ [key]: inner }), value);
export const link = (place) =>
  `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;

// The roles of a master's layers that are fitted to the rest, and cannot be placed by hand.
const FITTED = ["ground", "photo", "band", "card", "plate", "decoration", "frame"];
const NAMES = { cta: "Button", legal: "Small print" };
export const nameOf = (id) => NAMES[id] ?? id.charAt(0).toUpperCase() + id.slice(1);
export const sizeOf = ({ width, height }) => `${width} × ${height}`;

export class Workspace {
  variant = "";
  /** The placements on the board. */
  chosen = [];
  /** Their names as the board last showed them. */
  order = [];
  /** The board's, in percent; null fits the window. */
  zoom = null;

  constructor(session, catalogue) {
    Object.assign(this, { session, catalogue, name: session.state.name, chosen: catalogue.chosen });
  }

  get ad() {
    return this.session.state.ad ?? {};
  }

  /** Whether it is a designer's own ad, whose layout starts from a master. */
  get hasMaster() {
    return Boolean(this.ad.masters);
  }

  /** The masters' layers of one id: one for each master that has it. */
  layersNamed(id) {
    return Object.values(this.ad.masters ?? {}).flatMap(({ layers }) => layers[id] ?? []);
  }

  /** The ids of the masters' copy, logos and pictures. */
  get layerIds() {
    const layers = Object.values(this.ad.masters ?? {}).flatMap((one) => Object.entries(one.layers));
    return layers.filter(([, { role }]) => !FITTED.includes(role)).map(([id]) => id);
  }

  get sizes() {
    return this.chosen.map((placement) => placement.name).join(",");
  }

  async choose(sizes) {
    this.chosen = (await json("/placements", { sizes })).chosen;
    localStorage[`sizes:${this.name}`] = this.sizes;
  }

  /** What the variant itself states; or the ad, if no variant is chosen. */
  own(...path) {
    return dig(this.ad, this.#scoped(path));
  }

  value(...path) {
    return this.own(...path) ?? dig(this.ad, path);
  }

  set(path, value, gesture) {
    this.session.edit(nest(this.#scoped(path), value), gesture);
  }

  link(place) {
    return link({ ad: this.name, variant: this.variant, ...place });
  }

  get(what, query) {
    return request(adPath(this.name, `/${what}`), { variant: this.variant, ...query });
  }

  async previews(sizes) {
    return (await this.get("previews", { sizes })).json();
  }

  /** A fix goes where the file already has one, and else to this placement alone. */
  fixKey({ name, width, height }) {
    return [name, `${width}x${height}`].find((key) => this.value("sizes", key)) ?? name;
  }

  #scoped(path) {
    return this.variant ? ["variants", this.variant, ...path] : path;
  }
}
