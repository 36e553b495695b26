// What can be done about a warning: a hint, and buttons. One that does not apply is false.

import { button } from "../common/dom.js";
import { nounOf } from "../common/names.js";
import { pathOf } from "../common/tables.js";
import { designButton } from "../editor/designs.js";
import { lift } from "../sheets/approval.js";
import { download } from "../sheets/download.js";
import { Fix } from "../size/fix.js";
import { adviceButton, askWording, colorButton } from "./advice.js";

/** `problems` have one code. */
export function remedyFor(work, problems, placement) {
  const [{ code, element }] = problems;
  const advice = problems.map((problem) => problem.advice).filter((each) => each?.set.length);
  if (advice.length && code !== "untranslated") return adviceButton(work, advice);
  const sizes = placement ? [placement.name] : problems[0].sizes;
  const lifting = () => button("", () => lift(work, sizes), "Lift the approval…");
  const going = (key, label) => button("", () => work.focusField(key), label);
  const { chosen } = work.sizes;
  const mayGo = chosen.length > 1 && chosen.some(({ name }) => name === placement?.name);
  const leaving = () =>
    mayGo && button("", () => work.sizes.change([], [placement.name]), "Leave this size out");

  switch (code) {
    case "untranslated":
      return { buttons: [going(element, "Translate")] };
    case "no-click":
      return { buttons: [going("click", "Add a link")] };
    case "too-fast":
    case "message-left-out":
      return { buttons: [going("messages", "Shorten the messages")] };
    case "too-long":
      return { buttons: [going("seconds", "Make it shorter")] };
    case "format":
      return {
        buttons: [button("", () => download(work), "Choose another format…"), leaving()],
      };
    case "approval-no-room": {
      const name = nounOf(element);
      const isWords = !["price", "logo", "product"].includes(element);
      const shorten = button(
        "",
        () => askWording(work, placement, element, problems[0].approved_words),
        `Shorten the ${name} here…`,
      );
      return { buttons: [isWords && shorten, lifting()] };
    }
    case "approval-outdated":
      return {
        hint: "Undo that change, or let it be laid out afresh.",
        buttons: [lifting()],
      };
    case "rough-words":
      return {
        hint: "If they are, type other words for it.",
        buttons: [button("", () => acceptLetters(work, problems), "They look right")],
      };
    case "low-contrast": {
      const copy = problems.filter((each) => work.value(...pathOf(each.element), "text"));
      const recolor = (value) =>
        new Fix(work, placement).set(
          copy.map((each) => [[...pathOf(each.element), "color"], value]),
        );
      return {
        hint: copy.length ? "Move it, or give it another colour in this size." : "Try moving it.",
        buttons: copy.length ? [colorButton(recolor)] : [],
      };
    }
    case "master-enlarged":
      return { buttons: [designButton(work, "Choose a larger file"), leaving()] };
    default:
      return {
        hint: work.masters && "It may need a design of its own in this shape.",
        buttons: [work.masters && designButton(work, "Add a design"), leaving()],
      };
  }
}

function acceptLetters(work, problems) {
  const paths = Object.keys(work.masters).flatMap((master) =>
    problems.map(({ element }) => ["masters", master, "layers", element, "rough"]),
  );
  work.session.edit(
    paths.map((path) => ({ path, value: null })),
    { label: "Rough letters" },
  );
}
