// The ad's own fields: photo, copy, brand and variant.

import { FONTS, IMAGES, upload } from "./api.js";
import { ask, complain } from "./dialogs.js";
import { fileInput, fill, h, icon, iconButton, labelled, onDrop, show } from "./dom.js";
import { pathOf } from "./fix.js";
import { dig, nameOf } from "./workspace.js";

const COPY = {
  headline: ["Headline", "What is on offer?"],
  subhead: ["Subhead", "Left out where there is no room"],
  cta: ["Button", "Shop now"],
  badge: ["Badge", "New"],
  legal: ["Small print", "Terms apply."],
};
const COLORS = { Text: ["color"], Background: ["background"], Button: ["cta", "fill"] };

export const plain = (text) =>
  [text ?? ""]
    .flat()
    .map((run) => run.text ?? run)
    .join("");

export function panel(work) {
  const setFile = (path) => (file) =>
    upload(work.name, file).then((stored) => work.set(path, stored), complain);
  const copy = Object.entries(COPY).map(([role, words]) => copyField(work, role, ...words));
  // A master's further copy, which has no field above.
  const isCopy = (id) => work.layersNamed(id).some((layer) => layer.lettering);
  for (const id of new Set(work.layerIds.filter((id) => isCopy(id) && !(id in COPY))))
    copy.push(copyField(work, id, nameOf(id), ""));
  const groups = {
    Copy: copy,
    Brand: [
      fileField(work, "Photo", ["image"], IMAGES, (file) => changePhoto(work, file)),
      fileField(work, "Logo", ["logo", "image"], IMAGES, setFile(["logo", "image"]), true),
      fileField(work, "Font", ["font"], FONTS, setFile(["font"]), true),
      codeField(work, "Link", "click", "https://"),
    ],
    Colours: Object.entries(COLORS).map(([label, path]) => colorField(work, label, path)),
    Variant: [variantField(work), codeField(work, "Language", "lang", "en")],
  };
  const section = ([title, fields]) =>
    h(
      "section",
      {},
      h("h2", {}, title),
      fields.map((field) => field.element),
    );
  return {
    element: h("aside.panel", { ariaLabel: "The ad" }, Object.entries(groups).map(section)),
    update: (force) =>
      Object.values(groups)
        .flat()
        .forEach((field) => field.update(force)),
    focus: () => copy[0].element.control.focus(),
  };
}

/** Crops and marks were made on the old photo, and go with it. */
export async function changePhoto(work, file) {
  const image = await upload(work.name, file).catch(complain);
  if (!image) return;
  const cleared = { focus: null, keep: null, avoid: null, mask: null, cutout: null, crop: null };
  const fixes = Object.entries(work.own("sizes") ?? {}).filter(([, fix]) => !fix.image);
  const sizes = Object.fromEntries(fixes.map(([key]) => [key, cleared]));
  work.set([], { image, ...cleared, sizes });
}

function copyField(work, role, label, hint) {
  const path = [...pathOf(role), role === "price" ? "now" : "text"];
  const isOutlined = work.layersNamed(role).some((layer) => !layer.lettering?.reads);
  // An emptied variant falls back on the ad's words. An emptied ad must not fall back on its kit's.
  // Emptied outlines are the designer's again, as there is no other way back to them.
  const emptied = () => (work.variant || isOutlined ? null : "");
  const oninput = () => work.set(path, input.value || emptied(), role);
  const input = h(`textarea.${role in COPY ? role : "further"}`, { rows: 1, dir: "auto", maxLength: 2000, oninput });
  function update(force) {
    const text = work.own(...path);
    show(input, plain(text), force);
    const own = work.layersNamed(role)[0];
    const drawn = own && text === undefined && (own.lettering?.reads || "As the designer drew it");
    input.placeholder = (work.variant && plain(dig(work.ad, path))) || drawn || hint;
    input.readOnly = Array.isArray(text);
    input.title = input.readOnly ? "This text has styled runs. Change it in the ad file." : "";
  }
  return { element: labelled(label, input), update };
}

function fileField(work, label, path, accept, take, isOptional) {
  const name = h("span");
  const remove = isOptional && iconButton("close", `Remove the ${label.toLowerCase()}`, clear);
  const chooser = h("label", {}, name, fileInput(label, accept, take));
  function clear() {
    work.set(path, work.variant ? null : "");
  }
  function update() {
    const value = work.value(...path);
    fill(
      name,
      value ? value.split(/[\\/]/).at(-1) : [icon("plus"), `Add a ${label.toLowerCase()}`],
    );
    name.classList.toggle("muted", !value);
    if (remove) remove.hidden = !work.own(...path);
  }
  const control = onDrop(h(".control", {}, chooser, remove), take);
  return { element: h(".field.inline", {}, h("span", {}, label), control), update };
}

function colorField(work, label, path) {
  const picker = h("input", { type: "color", ariaLabel: `${label} colour picker` });
  const code = h("input", { placeholder: "Automatic", ariaLabel: `${label} colour` });
  const reset = () => work.set(path, null);
  const remove = iconButton("close", `Choose the ${label.toLowerCase()} colour for me`, reset);
  code.spellcheck = false;
  picker.oninput = () => work.set(path, picker.value, `${label} colour`);
  code.onchange = () => work.set(path, code.value.trim().replace(/^(?=[\da-f]{6}$)/i, "#") || null);
  function update(force) {
    const value = work.value(...path);
    const color = work.value("palette", value) ?? value;
    show(code, value, force);
    show(picker, color ?? "#808080", force);
    picker.classList.toggle("automatic", !value);
    remove.hidden = !work.own(...path);
  }
  const control = h(".control", {}, picker, code, remove);
  return { element: h(".field.inline", {}, h("span", {}, label), control), update };
}

function variantField(work) {
  const open = (variant) => {
    const place = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    location.hash = work.link({ ...place, variant });
  };
  const select = h("select", { ariaLabel: "Variant", onchange: () => open(select.value) });
  async function add() {
    const input = h("input", { required: true, pattern: "[\\p{L}\\p{N}_\\-]+", placeholder: "de" });
    const about = "Another language or message. Whatever you leave empty comes from the ad.";
    const body = [h("p", {}, about), labelled("Name", input)];
    if (!(await ask({ title: "Add a variant", body, yes: "Add" }))) return;
    work.session.edit({ variants: { [input.value]: {} } });
    await work.session.saved();
    open(input.value);
  }
  function update() {
    const names = Object.keys(work.ad.variants ?? {});
    fill(
      select,
      new Option("The ad itself", ""),
      names.map((name) => new Option(name, name)),
    );
    select.value = work.variant;
    if (work.session.state.ad && select.value !== work.variant) open(""); // it was undone
  }
  const control = h(".control", {}, select, iconButton("plus", "Add a variant", add));
  return { element: h(".field.inline", {}, h("span", {}, "Editing"), control), update };
}

/** Saved when it is complete, as half of it would be an error. */
function codeField(work, label, key, placeholder) {
  const onchange = () => work.set([key], input.value.trim() || null);
  const input = h("input", { placeholder, spellcheck: false, onchange });
  const element = h("label.field.inline", {}, h("span", {}, label), input);
  return { element, update: (force) => show(input, work.own(key), force) };
}
