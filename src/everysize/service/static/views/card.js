// One size on the board.

import { fill, h, icon } from "../common/dom.js";
import { nounOf, sizeOf } from "../common/names.js";
import { changesOf, hasApproval, pictureOf, problemsOf } from "../common/previews.js";
import { Fix } from "../size/fix.js";
import { player } from "../size/player.js";
import { briefNotes } from "../warnings/notes.js";

// In px.
export const GAP = 16;
const [CAPTION, NOTE] = [34, 20];
const [NARROWEST, NARROWEST_NOTE] = [52, 144];
const LARGEST = 560; // a social size is shown no larger, as a feed would show it

export class Card {
  /** "flagged", "changed", "ready" or "approved". */
  group = "ready";
  #noteCount = 0;
  #image = h("img", { alt: "", draggable: false, decoding: "sync" });
  #frame = h(".frame");
  #caption = h(".caption");
  #notes = h(".notes");

  constructor(work, placement) {
    const { name, width, height } = placement;
    Object.assign(this, { work, placement, name });
    this.element = h(
      "a.card",
      { href: work.link({ size: name }), title: name },
      this.#frame,
      this.#caption,
      this.#notes,
    );
    this.shrink = Math.min(LARGEST / Math.sqrt(width * height), 1);
    // Towers first, then by width: the small ones fill the gaps that the rest leave.
    this.rank =
      height >= 2 * width ? -1e4 - height * this.shrink : -(width + height / 100) * this.shrink;
  }

  get isApproved() {
    return hasApproval(this.preview);
  }

  show(preview, isAsApproved) {
    this.preview = preview;
    const picture = pictureOf(preview, isAsApproved);
    if (picture) this.#image.src = picture;
    fill(this.#frame, picture ? this.#image : icon("warning"));
    const problems = problemsOf(preview).filter((each) => preview.failed || !each.in_every_size);
    const changed = changesOf(preview);
    fill(this.#notes, briefNotes(problems), changed && h("p.changed", {}, `New ${changed}`));
    fill(
      this.#caption,
      sizeOf(this.placement),
      new Fix(this.work, this.placement).isAdjusted && h("em", {}, "Adjusted"),
      h("span", {}, this.#aside()),
    );
    this.#image.classList.toggle("faded", Boolean(preview.failed) && !isAsApproved);
    this.element.classList.toggle("failed", Boolean(preview.failed));
    this.#noteCount = this.#notes.children.length;
    this.group = preview.approved ? "approved" : "ready";
    if (changed) this.group = "changed";
    if (problems.length) this.group = "flagged";
  }

  play() {
    if (!this.preview.failed) fill(this.#frame, this.#image, player(this.work, this.placement));
  }

  /** The room that it takes, with its caption and so many notes. */
  extent(zoom, room, noteCount = this.#noteCount) {
    const [across, down] = this.#shownSize(zoom, room);
    const outer = Math.max(across, noteCount ? NARROWEST_NOTE : NARROWEST);
    return [outer + GAP, down + CAPTION + NOTE * noteCount];
  }

  resize(zoom, room) {
    const [[across, down], extent] = [this.#shownSize(zoom, room), this.extent(zoom, room)];
    Object.assign(this.#frame.style, { width: `${across}px`, height: `${down}px` });
    this.element.style.width = `${extent[0] - GAP}px`;
    return extent;
  }

  #shownSize(zoom, room) {
    const { width, height } = this.placement;
    return [width, height].map((side) =>
      Math.round(side * Math.min(zoom * this.shrink, room / width)),
    );
  }

  #aside() {
    const isDecoration = (id) => this.work.layersNamed(id)[0]?.role === "decoration";
    const dropped = (this.preview.dropped ?? []).filter((id) => !isDecoration(id));
    const where = this.work.sizes.whereOf(this.placement);
    const lacking = dropped.length && `no ${dropped.map(nounOf).join(", ")}`;
    return [where, lacking].filter(Boolean).join(" · ");
  }
}
