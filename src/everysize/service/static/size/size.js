// One size, large: its warnings, its approval, other layouts, and adjustments by hand.

import { bodyOf } from "../common/api.js";
import { button, enable, fill, h, icon, iconButton } from "../common/dom.js";
import { sizeOf, whereOf } from "../common/names.js";
import { hasApproval, problemsOf } from "../common/previews.js";
import { isSame } from "../common/tables.js";
import { fullNotes } from "../warnings/notes.js";
import { approval } from "./approval.js";
import { Arrangement } from "./arrangement.js";
import { elementFields, photoFields } from "./element.js";
import { Fix } from "./fix.js";
import { layouts } from "./layouts.js";
import { stage } from "./stage.js";

const HINT =
  "Drag anything; Alt ignores the guides. Arrow keys nudge, with Shift by 10 px; + and − resize.";

export function oneSize(work, placement) {
  const { session } = work;
  const { name } = placement;
  const fix = new Fix(work, placement);
  const arrangement = new Arrangement(fix);
  const [fields, photo, others] = [
    elementFields(arrangement),
    photoFields(arrangement),
    layouts(fix),
  ];
  const canvas = stage(work, arrangement, fields.select);
  const approved = approval(work, placement, () => show(false));
  const [facts, notes, hint] = [
    h("span.muted", {}, whereOf(placement)),
    h("section.notes"),
    h("p.hint"),
  ];
  const reset = button("", () => fix.reset(), "Reset this size");
  const play = button("", () => work.whenShown(canvas.play), icon("play"), "Play");
  let [preview, partsTag, shownProblems] = [null, null, null];

  function update() {
    canvas.update();
    fields.update(preview);
    photo.update(preview);
    others.update(preview);
    enable(reset, fix.own());
    play.hidden = !work.isAnimated || !preview?.picture;
  }

  function show(isCurrent) {
    facts.textContent = [whereOf(placement), weight(preview, placement)]
      .filter(Boolean)
      .join(" · ");
    hint.textContent = hasApproval(preview) ? "To move anything, lift the approval first." : HINT;
    if (!isSame(problemsOf(preview), shownProblems))
      fill(notes, fullNotes(work, problemsOf(preview), placement));
    shownProblems = problemsOf(preview);
    approved.update(preview);
    canvas.show(preview, isCurrent, approved.isAsApproved());
    update();
  }

  /** A size that cannot be made has none. */
  async function fetchParts() {
    const response = await work.request("parts", { size: name }).catch((error) => {
      if (error.status !== 422) throw error;
    });
    const tag = response?.headers.get("etag");
    return tag && tag !== partsTag && { tag, parts: await bodyOf(response) };
  }

  async function refresh() {
    const [asked, wasSaved] = [session.tables, session.isSaved];
    const [[shown], inherited, fetched] = await Promise.all([
      work.previews(name),
      work.json("inherited", { size: name, main: fix.table[0] === "main" }),
      fetchParts(),
    ]);
    [preview, fix.inherited] = [shown, inherited];
    if (fetched) {
      partsTag = fetched.tag;
      arrangement.load(fetched.parts);
      canvas.load();
    }
    const isCurrent = wasSaved && isSame(asked, session.tables) && !arrangement.draft;
    show(isCurrent);
    if (isCurrent) others.refresh();
  }

  const step = (by) => () => {
    const order = work.order.length ? work.order : work.sizes.chosen.map((each) => each.name);
    location.hash = work.link({ size: order.at((order.indexOf(name) + by) % order.length) });
  };
  const back = h("a.button", { href: work.link({}) }, icon("left"), "All sizes");
  const steps = [
    iconButton("left", "Previous size", step(-1)),
    iconButton("right", "Next size", step(1)),
  ];
  const element = h(
    ".view.one",
    {},
    h(
      ".toolbar",
      {},
      back,
      h("h2", {}, sizeOf(placement)),
      facts,
      h(".row.end", {}, play, canvas.zoom, reset, steps),
    ),
    canvas.element,
    h(
      "aside.panel",
      { ariaLabel: "This size", tabIndex: -1 },
      // Warnings come and go, so they stand below what a hand may be on.
      photo.element,
      fields.element,
      notes,
      approved.element,
      others.element,
    ),
    hint,
  );
  return { element, refresh, update };
}

function weight({ bytes, format, made_as: madeAs = format }, { max_bytes: cap }) {
  if (madeAs !== format) return madeAs.toUpperCase();
  const kilobytes = (count) => Math.ceil(count / 1000).toLocaleString("en");
  return (
    bytes && `${format.toUpperCase()}, ${kilobytes(bytes)}${cap ? ` of ${kilobytes(cap)}` : ""} kB`
  );
}
