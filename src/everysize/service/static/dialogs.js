// Questions that need an answer, and notes that do not.

import { button, h, labelled } from "./dom.js";

export const sentence = (text) =>
  text.replace(/^[a-z]+(?= )/, (w) => w[0].toUpperCase() + w.slice(1));

export function toast(message, kind = "") {
  document.querySelector(".toast")?.remove();
  const note = h(`.toast${kind}`, { role: kind ? "alert" : "status" }, sentence(message));
  document.body.append(note);
  setTimeout(() => note.remove(), kind ? 9000 : 4000);
}

export const complain = (error) => toast(error.message, ".bad");

/** Resolves to whether it was accepted. It stays open, and says why, if `submit` throws. */
export function ask({ title, body, yes, no = "Cancel", submit, insist, kind = "" }) {
  const problem = h("p.problem", { role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await submit?.();
      dialog.close("yes");
    } catch (error) {
      problem.textContent = sentence(error.message);
    }
    form.ariaBusy = null;
  };
  const answers = [no && button("", () => dialog.close(), no), h("button.primary", {}, yes)];
  const form = h("form", { onsubmit }, h("h2", {}, title), body, problem, h("footer", {}, answers));
  const dialog = h(`dialog${kind}`, { ariaLabel: title }, form);
  if (insist) dialog.setAttribute("closedby", "none");
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

export async function askToken(wasWrong) {
  const input = h("input", { type: "password", required: true, pattern: "[ -~]+" });
  const hint = wasWrong ? "That token was not accepted." : "It printed one when it started.";
  const body = [h("p", {}, hint), labelled("Token", input)];
  await ask({ title: "This server needs a token", body, yes: "Continue", no: null, insist: true });
  return input.value.trim();
}

/** Whether to make a change after all, given the lines that someone else has just saved. */
export function askConflict(before, theirs) {
  const only = (text, other, kind) => {
    const shared = new Set(other.split(/\r?\n/));
    const lines = text.split(/\r?\n/).filter((line) => line && !shared.has(line));
    return lines.map((line) => h(kind, {}, line));
  };
  // The focus stays off the buttons: someone who is still typing would press one.
  const changes = [only(before, theirs, "del"), only(theirs, before, "ins")];
  const body = [
    h("p", {}, "Your last change is not saved yet. This is what they changed:"),
    h("pre", { tabIndex: -1, autofocus: true }, changes),
  ];
  const answers = { yes: "Apply mine on top", no: "Discard mine", insist: true };
  return ask({ title: "Someone else saved this ad", body, ...answers });
}
