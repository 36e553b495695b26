// The fields for the ad's words.

import { fill, h, iconButton } from "../common/dom.js";
import { nameOf, nounOf, plain } from "../common/names.js";
import { LONGEST_WORDS, pathOf, wordsKey } from "../common/tables.js";
import { AS_LINES, bound, boundKey, keyField, switched } from "./fields.js";
import { outdatedWordings } from "./outdated.js";

const HINTS = {
  headline: "What is on offer?",
  subhead: "Left out where there is no room",
  cta: "Shop now",
  price: "$29",
  badge: "New",
  legal: "Terms apply.",
};

export function copyFields(work) {
  const [element, fields] = [h(".stack"), new Map()];

  function update() {
    const isCopy = (id) =>
      work.layersNamed(id).some((layer) => layer.lettering) || work.value("elements", id, "text");
    const further = [...work.layerIds, ...Object.keys(work.stated("elements") ?? {})].filter(
      isCopy,
    );
    const ids = [...new Set([...Object.keys(HINTS), ...further])];
    // A designer's own copy comes before the fields that would add to it.
    const isDesigners = (id) => work.layersNamed(id).length > 0;
    ids.sort((one, other) => isDesigners(other) - isDesigners(one));
    for (const id of ids) if (!fields.has(id)) fields.set(id, copyField(work, id));
    fill(
      element,
      ids.map((id) => fields.get(id).element),
    );
    for (const id of ids) fields.get(id).update();
  }

  return { element, update, inputOf: (id) => fields.get(id)?.input };
}

export function copyField(work, id) {
  const name = nameOf(id);
  const input = h(`textarea.${id === "headline" ? id : "words"}`, {
    rows: 1,
    dir: "auto",
    maxLength: LONGEST_WORDS,
    ariaLabel: name,
  });
  const outdated = outdatedWordings(work, id);
  const path = () => [
    ...pathOf(id),
    id === "price" && work.value(id, "text") ? "text" : wordsKey(id),
  ];
  const layers = () => work.layersNamed(id);

  function parse(text) {
    // An emptied variant falls back on the ad's words, and emptied outlines on the designer's.
    const hasWordsBelow =
      work.inherited(...path()) || layers().some((layer) => layer.lettering?.reads);
    const isLastWords = id === "headline" && !work.value("image");
    return text || (!work.variant && (hasWordsBelow || isLastWords) ? "" : null);
  }

  function save(value, was) {
    const change = { path: work.address(path()), value, was };
    const hadWords = plain(was).trim() !== "" && plain(was).trim() !== plain(value).trim();
    work.session.edit([change, ...(hadWords ? outdated.setAside() : [])], {
      gesture: JSON.stringify(change.path),
    });
  }

  const show = bound(input, {
    read: () => work.own(...path()),
    save,
    parse,
    format: plain,
    isLive: true,
  });
  const hide = hideButton(work, id);
  const more = id === "price" ? oldPrice(work) : shorterWordings(work, id);
  const title = h(
    ".row.title",
    {},
    h("span", { onclick: () => input.focus() }, name),
    h(".row.end", {}, more.button, hide.element),
  );
  const element = h(".field", {}, title, input, more.element, outdated.element);

  function update() {
    const [text, layer] = [work.own(...path()), layers()[0]];
    const drawn =
      layer && text === undefined && (layer.lettering?.reads || "As the designer drew it");
    const isStated = Boolean(work.value(...path()) || layer);
    show();
    input.placeholder = plain(work.inherited(...path())) || drawn || (HINTS[id] ?? "");
    input.readOnly = Array.isArray(text);
    input.title = input.readOnly ? "This text has styled parts. Change it in the ad file." : "";
    element.classList.toggle("left-out", Boolean(work.value(...pathOf(id), "hide")));
    hide.element.hidden = !isStated;
    if (more.button) more.button.hidden = !work.value(...path());
    for (const part of [hide, more, outdated]) part.update();
  }

  return { element, update, input };
}

export function hideButton(work, id) {
  const path = [...pathOf(id), "hide"];
  const toggle = () => work.set(path, switched(!work.value(...path), work.inherited(...path)));
  const element = iconButton("hide", `Leave out the ${nounOf(id)}`, toggle);
  return { element, update: () => (element.ariaPressed = Boolean(work.value(...path))) };
}

function oldPrice(work) {
  const hint = "Struck through, if it is higher";
  const field = keyField(work, "Old price", ["price", "was"], { isLive: true, hint });

  function update() {
    field.element.hidden = !work.value("price", "now");
    field.update();
    if (work.own("price", "now")) field.input.placeholder = hint; // a new price has no old one yet
  }

  return { element: field.element, update };
}

function shorterWordings(work, id) {
  const [path, name] = [[...pathOf(id), "shorter"], nounOf(id)];
  const input = h("textarea.shorter", {
    rows: 1,
    dir: "auto",
    ariaLabel: `Shorter wordings of the ${name}`,
  });
  const hint = "Shorter wordings for small sizes, one on each line";
  const show = boundKey(work, input, path, { ...AS_LINES, isLive: true, hint });

  function open() {
    input.hidden = false;
    input.focus();
  }

  function update() {
    show();
    const hasOwnWords = work.own(...pathOf(id), "text") !== undefined;
    if (hasOwnWords) input.placeholder = hint; // new words do not inherit the old ones' short forms
    input.hidden =
      document.activeElement !== input &&
      !work.own(...path) &&
      (hasOwnWords || !work.value(...path));
  }

  return { element: input, update, button: iconButton("shorter", `Add a shorter ${name}`, open) };
}
