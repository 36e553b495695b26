// What is wrong with a size, in the editor's words.

import { sentence } from "../common/dialogs.js";
import { h, icon } from "../common/dom.js";
import { inEditorWords, listed, nameOf, nounOf } from "../common/names.js";
import { remedyFor } from "./remedies.js";

const TITLES = {
  "approval-no-room": "New words do not fit",
  "approval-outdated": "No longer as approved",
  "avoid-shown": "Shows what to avoid",
  "cutout-declined": "Cannot be cut out",
  "fix-moved": "Had to move",
  "font-fallback": "Font lacks letters",
  "font-stand-in": "Font is missing",
  format: "Wrong format",
  "join-visible": "Backdrop shows a join",
  "keep-lost": "Kept region is cut",
  "left-out": "Something left out",
  "logo-enlarged": "Logo looks soft",
  "low-contrast": "Hard to read",
  "master-enlarged": "Looks soft",
  "no-click": "No link",
  "no-composition": "Layout not possible",
  "no-room": "Does not fit",
  "over-cap": "File too heavy",
  "photo-enlarged": "Photo looks soft",
  "rough-words": "Rough letters",
  "subject-unsure": "Check the crop",
  "text-small": "Small text",
  "too-fast": "Too fast to read",
  "too-long": "Moves for too long",
  "under-controls": "Under the controls",
  untranslated: "Not translated",
};

export const titleOf = ({ code }) => TITLES[code] ?? nameOf(code);

// Failures that one change to the whole ad has caused, and one more mends.
const OF_THE_WHOLE_AD = ["approval-outdated", "too-fast", "too-long"];

export const isOfTheWholeAd = (problem) =>
  problem.in_every_size || OF_THE_WHOLE_AD.includes(problem.code);

/** Lists of the problems that have one code, each problem once. */
function byKind(problems) {
  const distinct = new Map(problems.map((problem) => [problem.code + problem.problem, problem]));
  return [...Map.groupBy(distinct.values(), ({ code }) => code).values()];
}

export const briefNotes = (problems) =>
  byKind(problems).map((kind) =>
    h("p", { title: wordsOf(kind) }, icon("warning"), titleOf(kind[0])),
  );

/** Each with a button that mends it, if one can. `placement` is their size, if they have only one. */
export const fullNotes = (work, problems, placement) =>
  byKind(problems).map((kind) => {
    const { hint, buttons } = remedyFor(work, kind, placement);
    return h(
      ".note",
      {},
      h("b", {}, icon("warning"), titleOf(kind[0])),
      h("p", {}, wordsOf(kind), hint && ` ${hint}`),
      buttons.some(Boolean) && h(".row", {}, buttons),
    );
  });

/** Sentences that differ only in the element that they name become one. */
function wordsOf(problems) {
  const names = listed(problems.map(({ element = "" }) => nounOf(element)));
  const together = {
    "font-fallback": `The font lacks some letters of the ${names}, so another stands in.`,
    "font-stand-in": `The design's own font is not at hand, so the nearest stands in for the ${names}.`,
    "too-fast": "The messages need more time to be read.",
    untranslated: `The ${names} have not been translated.`,
    "left-out": `There is no room for the ${names}.`,
    "low-contrast": `The ${names} are hard to read on their ground.`,
  };
  if (problems.length > 1 && together[problems[0].code]) return together[problems[0].code];
  return problems.map(({ problem }) => sentence(inEditorWords(problem))).join(" ");
}
