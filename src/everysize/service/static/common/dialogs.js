// Questions that need an answer, and notes that do not.

import { button, h, labelled } from "./dom.js";
import { inEditorWords } from "./names.js";

export const sentence = (text) =>
  text.replace(/^[a-z]+(?= )/, (w) => w[0].toUpperCase() + w.slice(1));

const [SHORT, LONG] = [4000, 10_000]; // ms

function showNote(message, isBad, action) {
  document.querySelector(".toast")?.remove();
  const role = isBad ? "alert" : "status";
  const note = h(isBad ? ".toast.bad" : ".toast", { role }, sentence(message), action);
  return document.body.appendChild(note);
}

/** `action` is a button that goes with it. */
export function toast(message, { isBad, action } = {}) {
  const note = showNote(message, isBad, action);
  action?.addEventListener("click", () => note.remove());
  setTimeout(() => note.remove(), isBad || action ? LONG : SHORT);
}

export const complain = (error) => toast(inEditorWords(error.message), { isBad: true });

/** Says so for as long as `read` takes, and then why it failed, if it did. */
export async function whileReading(files, read) {
  const note = showNote(`Reading ${files.map((file) => file.name).join(", ")}…`);
  await read().catch(complain);
  note.remove();
}

/**
 * Resolves to whether it was accepted. It stays open, and says why, if `submit` throws. That is
 * given the button which was pressed.
 */
export function ask({ title, body, yes, no = "Cancel", submit, insist, kind = "" }) {
  const problem = h("p.problem", { role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await submit?.(event.submitter);
      dialog.close("yes");
    } catch (error) {
      problem.textContent = sentence(error.message);
    }
    form.ariaBusy = null;
  };
  const answers = [no && button("", () => dialog.close(), no), yes && h("button.primary", {}, yes)];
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

/** `submit` is given the text. */
export function askText({ label, value = "", about, submit, ...dialog }, properties) {
  const input = h("input", {
    value,
    required: true,
    pattern: ".*\\S.*",
    dir: "auto",
    autofocus: true,
    ...properties,
  });
  const body = [about && h("p", {}, about), labelled(label, input)];
  const answer = ask({ ...dialog, body, submit: () => submit(input.value.trim()) });
  input.select();
  return answer;
}

export async function askToken(wasWrong) {
  const input = h("input", { type: "password", required: true, pattern: "[ -~]+" });
  const hint = wasWrong ? "That token was not accepted." : "It printed one when it started.";
  const body = [h("p", {}, hint), labelled("Token", input)];
  await ask({ title: "This server needs a token", body, yes: "Continue", no: null, insist: true });
  return input.value.trim();
}
