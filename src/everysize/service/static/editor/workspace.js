// What the editor's parts share: the ad as the chosen variant sees it.

import { adPath, bodyOf, pause, request } from "../common/api.js";
import { link } from "../common/places.js";
import { dig } from "../common/tables.js";
import { Sizes } from "./sizes.js";

// The roles of a master's layers that are fitted to the rest, and cannot be placed by hand.
const FITTED = ["ground", "photo", "band", "card", "plate", "decoration", "frame"];
const LONGEST_WAIT = 10_000; // ms

export class Workspace {
  /** Empty for the ad itself. */
  variant = "";
  /** The sizes' names as the board last showed them. */
  order = [];
  /** The name of the size that was open before this view, if one was. */
  lastSize;
  /** The board's, in percent; null fits the window. */
  zoom = null;
  /** The built-in look that the last previews had. */
  shownLook = null;
  /** The ad's version that the last previews show. */
  shownVersion = null;
  /** The width and height of the frame in Any size. */
  frame = [640, 400];
  /** Draws the view's previews again. The editor's frame supplies this, and `focusField`. */
  refresh;
  focusField;

  constructor(session, catalogue) {
    Object.assign(this, { session, catalogue, name: session.name });
    this.sizes = new Sizes(this);
  }

  /** What the ad file has at a whole path, or else its brand kit. */
  stated(...path) {
    return dig(this.session.tables, path) ?? this.#ofKit(path);
  }

  /** What the variant itself states; or the ad, if no variant is chosen. */
  own(...path) {
    return dig(this.session.tables, this.address(path));
  }

  /** What it would have without that. */
  inherited(...path) {
    const address = this.address(path);
    return (
      this.#ofKit(address) ?? (address.length > path.length ? this.stated(...path) : undefined)
    );
  }

  value(...path) {
    return this.own(...path) ?? this.inherited(...path);
  }

  /** The whole path of a key, for the variant that is being edited. */
  address(path) {
    if (this.variant) return ["variants", this.variant, ...path];
    return dig(this.session.tables, ["main", ...path]) === undefined ? path : ["main", ...path];
  }

  /** `changes` are as for `Session.edit`, with paths from the variant's table. */
  edit(changes, options) {
    this.session.edit(
      changes.map((each) => ({ ...each, path: this.address(each.path) })),
      options,
    );
  }

  set(path, value) {
    this.edit([{ path, value }]);
  }

  /** Changes that remove keys, named from each fix's table, from all of the variant's fixes. */
  clearingFixes(paths, isMeant = () => true) {
    const scopes = this.variant ? [["variants", this.variant]] : [[], ["main"]];
    return scopes.flatMap((scope) =>
      Object.entries(dig(this.session.tables, [...scope, "sizes"]) ?? {})
        .filter(([, fix]) => isMeant(fix))
        .flatMap(([key, fix]) =>
          paths
            .filter((path) => dig(fix, path))
            .map((path) => ({ path: [...scope, "sizes", key, ...path], value: null })),
        ),
    );
  }

  /** What was marked or cropped on the variant's photo goes with that photo. */
  clearingMarks() {
    const marks = ["focus", "keep", "avoid", "mask", "crop", "pan", "zoom"].map((key) => [key]);
    const own = marks.map((mark) => ({ path: this.address(mark), value: null }));
    return [...own, ...this.clearingFixes(marks, (fix) => !fix.image)];
  }

  get variants() {
    const saved = Object.keys(this.session.state.ad?.variants ?? {});
    const ofKit = saved.filter((name) => this.#ofKit(["variants", name]));
    return [...new Set([...Object.keys(this.session.tables.variants ?? {}), ...ofKit])];
  }

  /** A designer's own layouts, by size. Undefined for an ad that is made from a photo and words. */
  get masters() {
    return this.stated("masters");
  }

  /** The masters' layers of one id: one for each master that has it. */
  layersNamed(id) {
    return Object.values(this.masters ?? {}).flatMap(({ layers }) => layers[id] ?? []);
  }

  /** The ids of the masters' copy, logos and pictures. */
  get layerIds() {
    const layers = Object.values(this.masters ?? {}).flatMap((one) => Object.entries(one.layers));
    return [...new Set(layers.filter(([, { role }]) => !FITTED.includes(role)).map(([id]) => id))];
  }

  get hasPhoto() {
    if (this.masters) return this.layersNamed("image").some(({ role }) => role === "photo");
    return Boolean(this.value("image"));
  }

  get isAnimated() {
    return Boolean(this.value("animate"));
  }

  /** For something that this browser keeps about the variant. */
  storageKey(...topic) {
    return `${this.catalogue.folder}:${JSON.stringify([this.name, this.variant, ...topic])}`;
  }

  link(place) {
    return link({ ad: this.name, variant: this.variant, ...place });
  }

  request(what, query, options) {
    return request(adPath(this.name, `/${what}`), { variant: this.variant, ...query }, options);
  }

  async json(...call) {
    return bodyOf(await this.request(...call));
  }

  /** By default, of the ad's own sizes. */
  async previews(sizes) {
    const response = await this.request("previews", { sizes });
    const previews = await bodyOf(response);
    this.shownVersion = response.headers.get("x-version");
    this.shownLook = previews.find((preview) => preview.look)?.look ?? this.shownLook;
    return previews;
  }

  /** Calls `act` once the previews have caught up, since the next ones would undo what it shows. */
  async whenShown(act) {
    const isBehind = () => !this.session.isSaved || this.shownVersion !== this.session.version;
    const deadline = Date.now() + LONGEST_WAIT;
    while (isBehind() && Date.now() < deadline) await pause(0.05);
    act();
  }

  #ofKit(path) {
    const { own, ad } = this.session.state;
    return dig(own, path) === undefined ? dig(ad, path) : undefined;
  }
}
