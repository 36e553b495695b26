// A new ad, from a designer's files or from a photo.

import { adPath, isSurelyDesign, json, postFiles, upload } from "../common/api.js";
import { whileReading } from "../common/dialogs.js";
import { link } from "../common/places.js";
import { keepImportNotes } from "../warnings/import-notes.js";

const LONGEST_STEM = 40; // characters
const MOST_TRIES = 20; // of names that a folder which is no ad has taken

export const startFromDesigns = (...files) =>
  start(files, async (name) => {
    const { notes } = await postFiles(adPath(name, "/import"), files);
    keepImportNotes(name, notes);
  });

export function startFromPhoto(file) {
  if (isSurelyDesign(file)) return startFromDesigns(file);
  return start([file], async (name) => {
    const body = JSON.stringify({ image: await upload(name, file) });
    await json(adPath(name), {}, { method: "PATCH", body });
    keepImportNotes(name, []);
  });
}

function start(files, create) {
  return whileReading(files, async () => {
    const taken = await json("/ads");
    for (let tries = 1; ; tries++) {
      const name = freeName(stemOf(files[0]), taken);
      try {
        await create(name);
        return void (location.hash = link({ ad: name }));
      } catch (error) {
        if (error.status !== 409 || tries === MOST_TRIES) throw error;
        taken.push(name);
      }
    }
  });
}

function stemOf(file) {
  const words = file.name
    .replace(/\.[^.]*$/, "")
    .normalize()
    .toLowerCase()
    .slice(0, LONGEST_STEM);
  return words.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "ad";
}

export function freeName(stem, names) {
  const taken = new Set(names.map((name) => name.toLowerCase()));
  let name = stem;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem}-${number}`;
  return name;
}
