// The fields of whichever element is selected, and of the photo, for this size only.

import { checkbox, h, inline, labelled, setChoices } from "../common/dom.js";
import { nameOf, plain } from "../common/names.js";
import { isAdjustable } from "../common/previews.js";
import { LONGEST_WORDS, dig, pathOf, wordsKey } from "../common/tables.js";
import { colorField } from "../panel/colors.js";
import { bound, finishTyping } from "../panel/fields.js";
import { PHOTO } from "./arrangement.js";
import { LEAST_FACTOR, MOST_FACTOR, leastZoom } from "./moves.js";

const MOST_ZOOM = 4;

export function elementFields(arrangement) {
  const { fix } = arrangement;
  const { work } = fix;
  let id = "headline";
  let preview = null;
  const which = h("select", { ariaLabel: "Element", onchange: () => select(which.value) });
  const words = h("textarea", { rows: 1, dir: "auto", maxLength: LONGEST_WORDS });
  const size = h("input", { type: "number", min: 100 * LEAST_FACTOR, max: 100 * MOST_FACTOR });
  const hide = checkbox("Leave out of this size", {
    onchange: ({ target }) => fix.set([[[...pathOf(id), "hide"], target.checked]]),
  });
  const wordsPath = () => [...pathOf(id), wordsKey(id)];
  const showWords = bound(words, {
    read: () => fix.own(...wordsPath()),
    save: (value) => fix.set([[wordsPath(), value]], { goesOn: true }),
    parse: (text) => text || null,
    format: plain,
    isLive: true,
  });
  const showSize = bound(size, {
    read: () => Math.round(100 * fix.value(...pathOf(id), "scale")),
    save: (percent) =>
      arrangement.save(id, arrangement.scaled(id, percent / 100), { goesOn: true }),
    parse: (text) => Number(text) || 100,
  });
  const oldPrice = h("input", { placeholder: "None" });
  const showOldPrice = bound(oldPrice, {
    read: () => fix.own("price", "was"),
    save: (value) => fix.set([[["price", "was"], value]], { goesOn: true }),
    isLive: true,
  });
  const oldPricing = inline("Old price", oldPrice);
  const colorPath = () => [...pathOf(id), "color"];
  const color = colorField(
    work,
    "Element's",
    () => [...fix.table, ...colorPath()],
    () => dig(fix.inherited, colorPath()) ?? work.value(...colorPath()),
    "Colour",
  );
  const [wording, sizing] = [labelled("Wording in this size", words), inline("Size, %", size)];
  const element = h(
    "section",
    {},
    h("label.field.inline", {}, h("h2", {}, "Element"), which),
    wording,
    oldPricing,
    sizing,
    color.element,
    hide,
  );

  function update(shown = preview) {
    preview = shown;
    const { ids } = fix;
    element.hidden = !ids.length;
    if (!ids.includes(id)) id = ids[0] ?? id;
    const isOut = (one) => preview?.elements && !preview.elements.some((other) => other.id === one);
    setChoices(
      which,
      ids.map((one) => [one, nameOf(one) + (isOut(one) ? " (left out)" : "")]),
      id,
    );
    const text = dig(fix.inherited, wordsPath()) ?? work.value(...wordsPath());
    const isLettering = work.layersNamed(id).some((layer) => layer.lettering);
    wording.hidden = !text && !fix.own(...wordsPath()) && !isLettering;
    words.placeholder = plain(text);
    words.readOnly = Array.isArray(fix.own(...wordsPath()));
    sizing.hidden = !arrangement.element(id) || Boolean(preview && !isAdjustable(preview));
    color.element.hidden = wording.hidden;
    color.update();
    oldPricing.hidden = id !== "price" || !fix.own("price", "now");
    showOldPrice();
    showWords();
    showSize();
    const hiding = [...pathOf(id), "hide"];
    hide.control.checked =
      fix.own(...hiding) ?? dig(fix.inherited, hiding) ?? Boolean(work.value(...hiding));
  }

  function select(other) {
    finishTyping();
    id = other;
    update();
  }

  return { element, update, select };
}

export function photoFields(arrangement) {
  const zoom = h("input", { type: "range", max: 100 * MOST_ZOOM, ariaLabel: "Photo zoom" });
  const percent = h("output");
  const element = h(
    "section",
    {},
    h("label.field.inline", {}, h("h2", {}, "Photo zoom"), h(".row", {}, zoom, percent)),
  );
  zoom.oninput = () =>
    arrangement.save(
      PHOTO,
      { ...arrangement.touchUp(PHOTO), factor: zoom.value / 100 },
      { goesOn: true },
    );

  function update(preview) {
    element.hidden = !arrangement.photo || !preview || !isAdjustable(preview);
    if (element.hidden) return;
    zoom.min = Math.min(Math.ceil(100 * leastZoom(arrangement.photo)), 100);
    zoom.value = 100 * arrangement.touchUp(PHOTO).factor;
    percent.value = `${zoom.value}%`;
  }

  return { element, update };
}
