// A frame whose corner is dragged, with the ad laid out afresh at each size on the way.

import { toast } from "../common/dialogs.js";
import { button, fill, h, icon } from "../common/dom.js";
import { clamp } from "../common/geometry.js";
import { draggable, onArrows } from "../common/pointer.js";
import { problemsOf } from "../common/previews.js";
import { briefNotes } from "../warnings/notes.js";

const [SHORTEST, LONGEST] = [32, 4000]; // px
const [STEP, LARGE_STEP] = [10, 50];
const MARGINS = [96, 72]; // px of the stage, round the frame and its label

export function reflow(work) {
  const size = work.frame;
  const image = h("img", { alt: "The ad in the frame's size", draggable: false, decoding: "sync" });
  const corner = h("button.corner", { type: "button", ariaLabel: "Resize the frame" });
  const [label, notes] = [h("output.size"), h(".notes")];
  const frame = h(".artboard.free", {}, image, label, corner);
  const stage = h(".stage.anchored", {}, frame);
  const inputs = ["Width", "Height"].map((ariaLabel) =>
    h("input", { type: "number", ariaLabel, min: SHORTEST, max: LONGEST }),
  );
  let zoom = 1;

  function draw() {
    inputs.forEach((input, axis) => (input.value = size[axis]));
    Object.assign(frame.style, { width: `${size[0] * zoom}px`, height: `${size[1] * zoom}px` });
    label.value = size.join(" × ") + (zoom < 1 ? ` at ${Math.round(100 * zoom)}%` : "");
  }

  function fit() {
    const room = [stage.clientWidth - MARGINS[0], stage.clientHeight - MARGINS[1]];
    zoom = clamp(Math.min(room[0] / size[0], room[1] / size[1]), 0.01, 1);
    draw();
  }

  /** The zoom is left alone, so that a dragged corner stays under the pointer. */
  function resize(...wanted) {
    wanted.forEach((side, axis) => (size[axis] = clamp(Math.round(side), SHORTEST, LONGEST)));
    draw();
    work.refresh();
  }

  async function refresh() {
    const [preview] = await work.previews(size.join("x"));
    if (!preview.failed) image.src = preview.picture;
    frame.classList.toggle("failed", Boolean(preview.failed));
    fill(notes, briefNotes(problemsOf(preview)));
  }

  function add() {
    work.sizes.change([size.join("x")], []);
    toast(`${size.join(" × ")} is now among your sizes.`);
  }

  draggable(corner, () => {
    const [width, height] = size;
    return {
      move: (dx, dy) => resize(width + dx / zoom, height + dy / zoom),
      end(isKept) {
        if (!isKept) resize(width, height);
        fit();
      },
    };
  });
  onArrows(corner, (dx, dy, isLarge) => {
    const step = isLarge ? LARGE_STEP : STEP;
    resize(size[0] + dx * step, size[1] + dy * step);
    fit();
  });
  for (const input of inputs)
    input.onchange = () => {
      resize(...inputs.map((one) => one.value));
      fit();
    };
  new ResizeObserver(fit).observe(stage);
  draw();

  const actions = h(".row.end", {}, button("", add, icon("plus"), "Add to my sizes"));
  const tools = h(".toolbar", {}, inputs[0], "×", inputs[1], notes, actions);
  const hint = h("p.hint", {}, "Drag the corner, or focus it and use the arrow keys.");
  return { element: h(".view", {}, tools, stage, hint), refresh };
}
