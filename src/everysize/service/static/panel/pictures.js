// The ad's files: its photo, logo and font.

import { FONTS, IMAGES, isOneOf, isSurelyDesign } from "../common/api.js";
import { ask } from "../common/dialogs.js";
import { fileInput, fill, h, icon, iconButton } from "../common/dom.js";
import { onDrop } from "../common/pointer.js";
import { addDesigns } from "../editor/designs.js";
import { startFromDesigns } from "../home/start.js";
import { hideButton } from "./copy.js";
import { switchField, when } from "./fields.js";

const PATHS = { Photo: ["image"], Logo: ["logo", "image"], Font: ["font"] };

export const pictureFields = (work) => [
  fileField(work, "Photo", IMAGES),
  when(() => !work.masters && work.hasPhoto, switchField(work, "Cut out the subject", ["cutout"])),
  fileField(work, "Logo", IMAGES),
  fileField(work, "Font", FONTS),
];

/** Asks what it is, unless its name tells. */
export async function takeDropped(work, files) {
  const [file] = files;
  if (isOneOf(file, FONTS)) return setFile(work, "Font", file);
  const uses = {
    ...(!isSurelyDesign(file) && {
      Photo: () => setFile(work, "Photo", file),
      Logo: () => setFile(work, "Logo", file),
    }),
    ...(work.masters && { "Another shape or a larger file": () => addDesigns(work, files) }),
    "New ad": () => startFromDesigns(...files),
  };
  const body = h(
    ".choices",
    {},
    Object.keys(uses).map((value) => h("button", { value }, value)),
  );
  const submit = ({ value }) => void uses[value](); // the dialog does not wait for it
  ask({ title: `Use ${file.name} as`, body, submit });
}

function setFile(work, label, file) {
  const path = work.address(PATHS[label]); // the variant may be another by the time it has arrived
  const versions = ["on_dark", "on_light"].map((key) => ({
    path: work.address(["logo", key]),
    value: null,
  }));
  const outdated = { Photo: work.clearingMarks(), Logo: versions, Font: [] }[label];
  work.session.upload(file, (value) => [{ path, value }, ...outdated]);
}

function fileField(work, label, accept) {
  const [path, noun, name] = [PATHS[label], label.toLowerCase(), h("span")];
  const take = (file) => setFile(work, label, file);
  const input = fileInput(label, accept, take);
  const clear = () => {
    input.focus();
    work.set(path, !work.variant && work.inherited(...path) ? "" : null);
  };
  const remove = iconButton("close", `Remove the ${noun}`, clear);
  const hide = label === "Logo" ? hideButton(work, "logo") : null;

  function update() {
    const value = work.value(...path);
    const layers = work.layersNamed(path[0]);
    const isDesigners = layers.some((layer) => layer.image === value);
    const words = isDesigners ? "The design's own" : value?.split(/[\\/]/).at(-1);
    fill(name, words || [icon("plus"), `Add a ${noun}`]);
    name.classList.toggle("muted", !value);
    const isNeeded = isDesigners || (label === "Photo" && !work.variant);
    remove.hidden = !work.own(...path) || isNeeded;
    if (!hide) return;
    hide.element.hidden = !value;
    hide.update();
  }

  const control = h(".control", {}, h("label", {}, name, input), hide?.element, remove);
  return { element: onDrop(h(".field.inline", {}, h("span", {}, label), control), take), update };
}
