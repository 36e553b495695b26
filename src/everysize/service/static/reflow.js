// A frame whose corner is dragged, with the ad laid out afresh at each size on the way.

import { briefNote, problemsOf } from "./board.js";
import { complain, toast } from "./dialogs.js";
import { button, draggable, fill, h, icon, onArrows, show } from "./dom.js";
import { clamp } from "./geometry.js";

const [SHORTEST, LONGEST] = [32, 4000];

export function reflow(work) {
  const size = (work.frame ??= [640, 400]);
  const image = h("img", { alt: "The ad in the frame's size", draggable: false, decoding: "sync" });
  const corner = h("button.corner", { type: "button", ariaLabel: "Resize the frame" });
  const [label, notes] = [h("output.size"), h(".notes")];
  const frame = h(".artboard.free", {}, image, label, corner);
  const inputs = ["Width", "Height"].map((ariaLabel) =>
    h("input", { type: "number", ariaLabel, min: SHORTEST, max: LONGEST }),
  );

  function resize(...wanted) {
    wanted.forEach((side, axis) => (size[axis] = clamp(Math.round(side), SHORTEST, LONGEST)));
    inputs.forEach((input, axis) => show(input, size[axis], true));
    Object.assign(frame.style, { width: `${size[0]}px`, height: `${size[1]}px` });
    label.value = size.join(" × ");
  }

  function change(...wanted) {
    resize(...wanted);
    work.refresh();
  }

  async function refresh() {
    const [preview] = await work.previews(size.join("x"));
    if (!preview.failed) image.src = preview.picture;
    frame.classList.toggle("failed", Boolean(preview.failed));
    fill(notes, problemsOf(preview).map(briefNote));
  }

  function add() {
    const added = () => toast(`${label.value} is now among your sizes.`);
    work.choose(`${work.sizes},${size.join("x")}`).then(added, complain);
  }

  draggable(corner, () => {
    const [width, height] = size;
    return (dx, dy) => change(width + dx, height + dy);
  });
  onArrows(corner, (dx, dy, isLarge) => {
    const step = isLarge ? 50 : 10;
    change(size[0] + dx * step, size[1] + dy * step);
  });
  for (const input of inputs) input.onchange = () => change(...inputs.map((one) => one.value));
  resize(...size);

  const actions = h(".row.end", {}, button("", add, icon("plus"), "Add to my sizes"));
  const tools = h(".toolbar", {}, inputs[0], h("span.muted", {}, "×"), inputs[1], notes, actions);
  const hint = h("p.hint", {}, "Drag the corner, or focus it and use the arrow keys.");
  return { element: h(".view", {}, tools, h(".stage.anchored", {}, frame), hint), refresh };
}
