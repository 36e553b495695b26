// Regions of the photo that no size may cut or cover.

import { button, fill, h, icon, iconButton, place } from "../common/dom.js";
import { around, clamp, rounded } from "../common/geometry.js";
import { sizeOf } from "../common/names.js";
import { draggable, onArrows } from "../common/pointer.js";
import { problemsOf } from "../common/previews.js";
import { briefNotes } from "../warnings/notes.js";
import { photoOf } from "./photo.js";

const SMALLEST = 0.02; // of the photo
const STEP = 0.01;

const moved = ([x, y, w, h], dx, dy) => around([x + w / 2 + dx, y + h / 2 + dy], [w, h]);
const grown = ([x, y, w, h], dx, dy) => [
  x,
  y,
  clamp(w + dx, SMALLEST, 1 - x),
  clamp(h + dy, SMALLEST, 1 - y),
];

export function keep(work) {
  const photo = photoOf(work, "The whole photo");
  const [marks, samples, draft] = [h(".marks"), h(".samples"), h(".mark", { hidden: true })];
  const sheet = h(".artboard.whole", {}, photo.element, marks, draft);
  const share = (dx, dy) => [dx / sheet.clientWidth, dy / sheet.clientHeight];
  const inherited = () => (work.variant && work.own("image") ? [] : (work.inherited("keep") ?? []));
  const regions = () => work.own("keep") ?? inherited();
  let isDragging = false;

  /** Each region is a member of its own, so two people can mark at once. */
  function save(was, box, gesture) {
    work.edit([{ path: ["keep"], among: inherited(), was, value: box && rounded(box) }], {
      gesture,
    });
  }

  function update() {
    if (isDragging) return;
    const boxes = regions();
    while (marks.children.length > boxes.length) {
      if (marks.lastChild.contains(document.activeElement))
        (marks.lastChild.previousSibling ?? adder).focus();
      marks.lastChild.remove();
    }
    boxes.forEach((box, index) =>
      place(marks.children[index] ?? marks.appendChild(mark(index)), box),
    );
  }

  /** Shows `boxAt(dx, dy)` on `element` while it is dragged, and then saves it in place of `was`. */
  function drag(element, was, boxAt) {
    let box;
    return {
      move(dx, dy) {
        isDragging = true;
        element.hidden = false;
        place(element, (box = boxAt(...share(dx, dy))));
      },
      end(isKept) {
        isDragging = false;
        draft.hidden = true;
        if (isKept) save(was, box);
        update();
      },
    };
  }

  function mark(index) {
    const own = () => regions()[index];
    const remove = () => save(own(), null);
    const [corner, ariaLabel] = [h(".corner"), `Region ${index + 1}`];
    const cross = iconButton("close", `Remove region ${index + 1}`, remove);
    const element = h(".mark", { tabIndex: 0, role: "group", ariaLabel }, cross, corner);
    const dragWith = (change) => () => {
      const was = own();
      return drag(element, was, (dx, dy) => change(was, dx, dy));
    };
    draggable(element, dragWith(moved));
    draggable(corner, dragWith(grown));
    onArrows(element, (dx, dy, resizes) =>
      save(own(), (resizes ? grown : moved)(own(), dx * STEP, dy * STEP), work.variant + ariaLabel),
    );
    element.onkeydown = ({ key }) => void (["Delete", "Backspace"].includes(key) && remove());
    return element;
  }

  draggable(sheet, ({ clientX, clientY }) => {
    const { left, top } = sheet.getBoundingClientRect();
    const start = share(clientX - left, clientY - top);
    return drag(draft, null, (...distance) => {
      const end = distance.map((part, axis) => clamp(start[axis] + part, 0, 1));
      const centre = start.map((part, axis) => (part + end[axis]) / 2);
      return around(
        centre,
        start.map((part, axis) => Math.max(Math.abs(part - end[axis]), SMALLEST)),
      );
    });
  });

  function add() {
    const offset = 2 * STEP * regions().length; // so that it does not hide the last
    save(null, around([0.5 + offset, 0.5 + offset], [0.2, 0.2]));
    marks.lastChild.focus();
  }

  async function refresh() {
    const [previews] = await Promise.all([work.previews(), photo.refresh()]);
    const lost = (preview) => problemsOf(preview).filter(({ code }) => code === "keep-lost");
    const sample = (preview) =>
      h(
        "a",
        { href: work.link({ size: preview.placement }) },
        h("img", { src: preview.picture, alt: "" }),
        h(".caption", {}, sizeOf(work.sizes.placement(preview.placement))),
        h(".notes", {}, briefNotes(lost(preview))),
      );
    const withPhoto = previews.filter((preview) => preview.photo);
    fill(
      samples,
      withPhoto.sort((one, other) => lost(other).length - lost(one).length).map(sample),
    );
  }

  const adder = button("", add, icon("plus"), "Add a region");
  const about = h(
    "span.muted",
    {},
    "What you mark outranks the faces and the subject that were found.",
  );
  const element = h(
    ".view.one",
    {},
    h(".toolbar", {}, adder, about),
    h(".stage", {}, sheet),
    h("aside.panel", { ariaLabel: "Result" }, h("section", {}, h("h2", {}, "Your sizes"), samples)),
    h(
      "p.hint",
      {},
      "Drag over what must stay whole. Arrow keys move a region; with Shift, they resize it.",
    ),
  );
  return { element, refresh, update };
}
