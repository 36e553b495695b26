// The other layouts that the size could have.

import { coalesced } from "../common/api.js";
import { button, fill, h, icon } from "../common/dom.js";
import { nameOf } from "../common/names.js";
import { hasApproval } from "../common/previews.js";
import { titleOf } from "../warnings/notes.js";

const COMPOSITIONS = {
  overlay: "Full photo",
  extended: "Photo extended",
  fade: "Photo fades",
  panel: "Panel",
  inset: "Photo inset",
  none: "No photo",
};
const ARRANGEMENTS = {
  left: "copy left",
  right: "copy right",
  top: "copy on top",
  bottom: "copy below",
  split: "copy split",
  center: "copy centred",
  "row-left": "row at the left",
  "row-right": "row at the right",
  master: "as designed",
  whole: "kept whole",
  none: "",
};

export function layouts(fix) {
  const list = h(".others");
  const element = h("section", { hidden: true }, h("h2", {}, "Layouts"), list);
  let [offered, preview] = [[], null];

  const refresh = coalesced(async () => {
    const found = await fix.work
      .json("alternatives", { size: fix.placement.name })
      .catch(() => offered);
    const isNew =
      found.length !== offered.length ||
      found.some((one, index) => one.picture !== offered[index].picture);
    if (isNew) fill(list, found.map(choice));
    offered = found;
    update(preview);
  });

  function choice(layout) {
    const { composition, arrangement, warnings, width, height } = layout;
    const named = [
      COMPOSITIONS[composition],
      ARRANGEMENTS[arrangement] ?? arrangement.replace("-", " "),
    ];
    const label = h(
      "span",
      {},
      warnings.some((each) => !each.in_every_size) && icon("warning"),
      nameOf(named.filter(Boolean).join(", ")),
    );
    const shape = width > 2.5 * height ? ".strip" : height > 1.5 * width ? ".tower" : "";
    const title = warnings.map(titleOf).join(", ");
    return Object.assign(
      button(shape, () => fix.pick(layout), h("img", { src: layout.picture, alt: "" }), label),
      { title },
    );
  }

  function update(shown) {
    preview = shown;
    element.hidden = offered.length < 2 || Boolean(preview && hasApproval(preview));
    offered.forEach(({ composition, arrangement }, index) => {
      list.children[index].ariaPressed =
        composition === preview?.composition && arrangement === preview?.arrangement;
    });
  }

  return { element, refresh, update };
}
