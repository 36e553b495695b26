// What the editor calls things that the ad file has other names for.

const ELEMENTS = { cta: "Button", legal: "Small print", image: "Photo", text: "Other words" };
const KEYS = {
  animate: "Motion",
  background: "Background colour",
  click: "Link",
  color: "Colour",
  compositions: "Layout",
  arrangement: "Layout",
  cutout: "Cut-out",
  fill: "Colour",
  keep: "Region to keep",
  lang: "Language",
  masters: "Pieces",
  nudge: "Place",
  pan: "Photo's place",
  scale: "Size",
  shorter: "Shorter wordings",
  was: "Old price",
  zoom: "Photo zoom",
};
const UNSAID = ["text", "now", "name", "elements", "sizes", "main", "output", "preset"];

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const nameOf = (id) =>
  capitalised(id.replace(/^\w+/, (first) => ELEMENTS[first] ?? first).replaceAll("-", " "));
export const nounOf = (id) => nameOf(id).toLowerCase();
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);
export const sizeOf = ({ width, height }) => `${width} × ${height}`;
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** What tells a placement from others of its size, such as "Meta story" or "Amazon @2x". */
export function whereOf({ name, network, width, height }) {
  const own = name.split("/").at(-1).replace(`${width}x${height}`, "");
  return [network, own.replaceAll("-", " ")].filter(Boolean).join(" ").trim();
}

/** A place in the ad file, as in "de, google/300x250: headline". */
export function titleOfPath(path) {
  let [rest, places] = [path, []];
  if (isSizeChoice(path)) return "Sizes";
  for (const collection of ["variants", "main", "sizes"]) {
    if (rest[0] !== collection) continue;
    if (collection !== "main") places.push(rest[1].replace("@1x", ""));
    rest = rest.slice(collection === "main" ? 1 : 2);
  }
  if (rest[0] === "masters") rest = rest.slice(0, 1);
  const isFileOfElement = (key, index) => index > 0 && key === "image";
  const keys = rest.filter((key, index) => !UNSAID.includes(key) && !isFileOfElement(key, index));
  const what = keys.map((key) => (KEYS[key] ?? nameOf(key)).toLowerCase()).join("'s ");
  if (!what) return path.includes("sizes") ? places.join(", ") : `Variant ${places}`;
  return capitalised(what) + (places.length ? ` (${places.join(", ")})` : "");
}

const isSizeChoice = ([table, key]) => table === "output" && ["sizes", "without"].includes(key);

// The server speaks of the ad file and the command line.
const REWORDINGS = [
  [/^(the ad( \[.*?\])?(, \S+)?|[\w.]+): /i, ""],
  [/Expected \w+ of length <= (\d+)\..*/, "It can have at most $1."],
  [/,? or name one with `font`.*/, ", or choose a font that has it."],
  [/ Choose it with --artboard\.|, as `render` makes/, ""],
  [/\b(the|new) (cta|legal)\b/gi, (_, the, id) => `${the} ${nounOf(id)}`],
  [/\b(the) master\b/gi, "$1 design"],
  [/`([\w.-]+)`/g, (_, key) => `the ${titleOfPath(key.split(".")).toLowerCase()}`],
];

/** A message of the server's, as the editor would put it. */
export const inEditorWords = (text) =>
  REWORDINGS.reduce((words, rewording) => words.replace(...rewording), text);

/** Text that may have styled runs, as its words alone. */
export const plain = (text) =>
  [text ?? ""]
    .flat()
    .map((run) => run.text ?? run)
    .join("");
