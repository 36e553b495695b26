// The server's advice as a button. Advice names a table of the ad file and keys to set in it. A
// key has a `value`, or else a `blank` that only a person can fill.

import { FONTS, IMAGES } from "../common/api.js";
import { ask } from "../common/dialogs.js";
import { button, fileButton, h, labelled } from "../common/dom.js";
import { capitalised, listed, nounOf, plain } from "../common/names.js";
import { LONGEST_WORDS, dig, isSame, pathOf } from "../common/tables.js";
import { Fix } from "../size/fix.js";

const QUALITIES = {
  "wider-view": "It needs a photo with more room around its subject.",
  calmer: "It needs a photo with less fine detail.",
  "shows-product": "It needs a photo of the product.",
  "plain-backdrop": "It needs a photo on a plain backdrop, unlike its subject in colour.",
};
const TOUCH_UPS = ["nudge", "scale", "pan", "zoom"];

export function adviceButton(work, advice) {
  const steps = advice.flatMap(({ table, set }) => set.map((step) => located(work, table, step)));
  const distinct = [...new Map(steps.map((step) => [JSON.stringify(step.path), step])).values()];
  const [blanks, known] = [
    distinct.filter((step) => step.blank),
    distinct.filter((step) => !step.blank),
  ];
  const label = capitalised(listed(new Set(known.map(phrase).filter(Boolean))));
  const settled = known.map(({ path, value }) => ({ path, value }));
  const filledWith = (value) => blanks.map(({ path }) => ({ path, value }));
  const apply = (filled = []) => work.session.edit([...filled, ...settled]);
  if (!blanks.length) return { buttons: [button("", () => apply(), label || "Mend it")] };

  const [{ blank, key }] = blanks;
  switch (blank.kind) {
    case "words": {
      const names = blanks.map((step) => elementOf(step.key)).join(" and ");
      const fields = blanks.map((step) => ({ ...step, most: step.blank.most_characters }));
      const shorten = () =>
        askWords(work, fields, label && `This will also ${label.toLowerCase()}.`, apply);
      return { buttons: [button("", shorten, `Shorten the ${names} here…`)] };
    }
    case "point":
      return {
        buttons: [h("a.button", { href: work.link({ view: "keep" }) }, "Mark the subject")],
      };
    case "color":
      return {
        buttons: [colorButton((value) => apply(filledWith(value)))],
      };
    default: {
      const noun = blank.kind === "image" ? elementOf(key) : blank.kind;
      // Marks still hold for a larger copy of the same photo, and one size's own photo has none.
      const isOtherPhoto =
        blank.kind === "photo" && !blank.least_width && !blanks[0].path.includes("sizes");
      const rest = [...settled, ...(isOtherPhoto ? work.clearingMarks() : [])];
      const take = (file) => work.session.upload(file, (value) => [...filledWith(value), ...rest]);
      const accept = blank.kind === "font" ? FONTS : IMAGES;
      return { hint: wanted(blank), buttons: [fileButton(`Choose a ${noun}`, accept, take)] };
    }
  }
}

/** The step with its whole `path`. */
function located(work, table, step) {
  // A plain size's own table is the editor's, which would outrank the one that advice names.
  const isPlain = table.at(-2) === "sizes" && /^\d+x\d+$/.test(table.at(-1));
  const path = [...(isPlain ? table.with(-1, `${table.at(-1)}@1x`) : table), ...step.key];
  // Advice keeps to one variant, but a touch-up is taken back where it was made.
  const places = TOUCH_UPS.includes(path.at(-1))
    ? [path, ...(path[0] === "main" ? [path.slice(1)] : [])]
    : [];
  const made = places.find((each) => dig(work.session.tables, each) !== undefined);
  return made ? { ...step, path: made, value: null } : { ...step, path };
}

const elementOf = (key) => nounOf(key.at(-2) ?? "image");

function wanted({ kind, quality, least_width: width }) {
  if (kind === "font") return "If that looks right, there is nothing to do.";
  return QUALITIES[quality] ?? (width && `It needs one that is at least ${width} pixels wide.`);
}

function phrase({ key, value }) {
  const element = `the ${elementOf(key)}`;
  const phrases = {
    hide: value ? `leave out ${element}` : `show ${element}`,
    required: value ? `keep ${element}` : `do without ${element}`,
    nudge: `put ${element} back`,
    scale: `put ${element} back`,
    pan: "put the photo back",
    zoom: "put the photo back",
    crop: value ? "" : "crop the photo for me",
    at: value ? `leave ${element} where it is` : `place ${element} for me`,
    corner: `place ${element} for me`,
    size: value ? `accept ${element} as it is` : `size ${element} for me`,
    min_height: `size ${element} for me`,
    clear_space: `let ${element} come closer`,
    rotation: `straighten ${element}`,
    color: key.length > 1 ? `colour ${element} for me` : "colour the text for me",
    fill: `colour ${element} for me`,
    text: `remove the styling of ${element}`,
    background: "choose the background for me",
    arrangement:
      { whole: "keep it whole", false: "choose the layout for me" }[value] ?? "use another layout",
    compositions: isSame(value, false) ? "choose the layout for me" : "use another layout",
    cutout: value ? "" : "keep the backdrop",
  };
  return phrases[key.at(-1)];
}

export function colorButton(take) {
  const input = h("input.unseen", { type: "color", onchange: () => take(input.value) });
  return h("label.button", {}, "Choose a colour…", input);
}

/** For an approved size, which has room for about as much as it was approved with. */
export function askWording(work, placement, id, approvedWords) {
  const key = [...pathOf(id), "text"];
  const path = [...new Fix(work, placement).table, ...key];
  askWords(
    work,
    [{ key, path, most: [...(approvedWords ?? "")].length || LONGEST_WORDS }],
    "",
    (filled) => work.session.edit(filled),
  );
}

function askWords(work, fields, about, take) {
  const inputs = fields.map(({ key, path }) => {
    const layer = work.layersNamed(key.at(-2))[0];
    const value = plain(
      dig(work.session.tables, path) ?? work.value(...key) ?? layer?.lettering?.reads,
    );
    return h("input", { value, required: true, dir: "auto" });
  });

  function field({ key, most }, index) {
    const [input, count] = [inputs[index], h("span.muted")];
    input.oninput = () => {
      const length = [...input.value.trim()].length;
      count.textContent =
        most < LONGEST_WORDS ? `${length} characters; about ${most} will fit.` : "";
      count.classList.toggle("bad", length > most);
    };
    input.oninput();
    return [labelled(capitalised(elementOf(key)), input), count];
  }

  const submit = () =>
    take(fields.map(({ path }, index) => ({ path, value: inputs[index].value.trim() })));
  const body = [h("p", {}, `These words are for this size alone. ${about}`), fields.map(field)];
  ask({ title: "Shorter words", body, yes: "Use these", submit });
}
