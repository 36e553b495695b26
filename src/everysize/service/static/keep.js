// Regions of the photo that no size may cut or cover.

import { button, draggable, fill, h, icon, iconButton, onArrows, place } from "./dom.js";
import { around, clamp, rounded } from "./geometry.js";
import { sizeOf } from "./workspace.js";

const SMALLEST = 0.02;
const SAMPLES = "300x250,160x600,728x90";

export function keep(work) {
  const image = h("img", { alt: "The whole photo", draggable: false });
  const [marks, samples] = [h(".marks"), h(".samples")];
  const sheet = h(".artboard.whole", {}, image, marks);
  const share = (dx, dy) => [dx / sheet.clientWidth, dy / sheet.clientHeight];
  let regions = [];
  let etag;

  function draw() {
    while (marks.children.length > regions.length) marks.lastChild.remove();
    regions.forEach((box, index) =>
      place(marks.children[index] ?? marks.appendChild(mark(index)), box),
    );
  }

  function save(changed, gesture) {
    regions = changed;
    draw();
    work.set(["keep"], regions.length || work.variant ? regions.map(rounded) : null, gesture);
  }

  const put = (index, box, gesture) => save(regions.toSpliced(index, 1, box), gesture);
  const moved = ([x, y, w, h], dx, dy) => around([x + w / 2 + dx, y + h / 2 + dy], [w, h]);
  const grown = ([x, y, w, h], dx, dy) => [
    x,
    y,
    clamp(w + dx, SMALLEST, 1 - x),
    clamp(h + dy, SMALLEST, 1 - y),
  ];

  function mark(index) {
    const remove = () => save(regions.toSpliced(index, 1));
    const corner = h(".corner");
    const cross = iconButton("close", `Remove region ${index + 1}`, remove);
    const ariaLabel = `Region ${index + 1}`;
    const element = h(".mark", { tabIndex: 0, role: "group", ariaLabel }, cross, corner);
    for (const [handle, change] of [
      [element, moved],
      [corner, grown],
    ]) {
      draggable(handle, () => {
        const [from, gesture] = [regions[index], Symbol()];
        return (dx, dy) => put(index, change(from, ...share(dx, dy)), gesture);
      });
    }
    onArrows(element, (dx, dy, resizes) =>
      put(index, (resizes ? grown : moved)(regions[index], dx / 100, dy / 100), ariaLabel),
    );
    element.onkeydown = ({ key }) => void (["Delete", "Backspace"].includes(key) && remove());
    return element;
  }

  draggable(sheet, ({ clientX, clientY }) => {
    const { left, top } = sheet.getBoundingClientRect();
    const [start, index, gesture] = [
      share(clientX - left, clientY - top),
      regions.length,
      Symbol(),
    ];
    return (dx, dy) => {
      const end = share(dx, dy).map((part, axis) => clamp(start[axis] + part, 0, 1));
      const centre = start.map((part, axis) => (part + end[axis]) / 2);
      const size = start.map((part, axis) => Math.max(Math.abs(part - end[axis]), SMALLEST));
      put(index, around(centre, size), gesture);
    };
  });

  function add() {
    save([...regions, [0.4, 0.4, 0.2, 0.2]]);
    marks.lastChild.focus();
  }

  function update(force) {
    if (!force) return;
    regions = work.value("keep") ?? [];
    draw();
  }

  async function refresh() {
    const [photo, previews] = await Promise.all([work.get("photo"), work.previews(SAMPLES)]);
    if (etag !== (etag = photo.headers.get("etag"))) {
      URL.revokeObjectURL(image.src);
      image.src = URL.createObjectURL(await photo.blob());
      update(true);
    }
    const sample = (preview) =>
      h(
        "figure",
        {},
        h("img", { src: preview.picture, alt: "" }),
        h(".caption", {}, sizeOf(preview)),
      );
    fill(samples, previews.filter((preview) => !preview.failed).map(sample));
  }

  const about = h(
    "span.muted",
    {},
    "What you mark outranks the faces and the subject that were found.",
  );
  const hint =
    "Drag over what must stay whole. Arrow keys move a region; with Shift, they resize it.";
  const element = h(
    ".view.one",
    {},
    h(".toolbar", {}, button("", add, icon("plus"), "Add a region"), about),
    h(".stage", {}, sheet),
    h("aside.panel", { ariaLabel: "Result" }, h("section", {}, h("h2", {}, "Result"), samples)),
    h("p.hint", {}, hint),
  );
  return { element, refresh, update };
}
