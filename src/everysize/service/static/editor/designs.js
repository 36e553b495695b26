// More of the designer's files for an ad that was made from one: another shape, or a larger file.

import { DESIGNS, IMAGES, adPath, postFiles } from "../common/api.js";
import { toast, whileReading } from "../common/dialogs.js";
import { fileButton } from "../common/dom.js";
import { listed } from "../common/names.js";
import { keepImportNotes } from "../warnings/import-notes.js";

export const titleOfDesign = (name) => name.replace("x", " × ");

export const designButton = (work, label) =>
  fileButton(label, `${DESIGNS},${IMAGES}`, (...files) => addDesigns(work, files), true);

/** It ends at the new design's pieces, since their roles are fresh guesses. */
export const addDesigns = (work, files) =>
  whileReading(files, async () => {
    await work.session.saved();
    const before = work.masters;
    const { changes, notes } = await postFiles(adPath(work.name, "/masters/add"), files);
    if (!changes.length) return toast("The ad has that design already.");
    work.session.edit(changes, { label: "Adding a design" });
    keepImportNotes(work.name, notes);
    const onlyIn = (one, other) => Object.keys(one).filter((name) => !(name in other));
    const [added, gone] = [onlyIn(work.masters, before), onlyIn(before, work.masters)];
    const titles = (names) => listed(names.map(titleOfDesign));
    if (!added.length) toast("Replaced the design of that size.");
    else toast(`Added ${titles(added)}${gone.length ? `, in place of ${titles(gone)}` : ""}.`);
    location.hash = work.link({ view: "pieces", design: added[0] });
  });
