// Whether the size is approved, and what has changed since.

import { complain } from "../common/dialogs.js";
import { button, h, icon } from "../common/dom.js";
import { changesOf } from "../common/previews.js";
import { approve, lift } from "../sheets/approval.js";

/** `oncompare` is called when the person asks for the approved picture, or for today's again. */
export function approval(work, { name }, oncompare) {
  const about = h("p.muted");
  const accept = button("", () => approve(work, [name]).catch(complain));
  const lifting = button("", () => lift(work, [name]), "Lift…");
  const compare = button("", toggle, "Show as approved");
  const element = h(
    "section",
    { hidden: true },
    about,
    h(".row.wraps", {}, accept, compare, lifting),
  );
  const isAsApproved = () => compare.ariaPressed === "true";

  function toggle() {
    compare.ariaPressed = !isAsApproved();
    oncompare();
  }

  function update(preview) {
    const { approved, before, failed } = preview;
    const focused = document.activeElement;
    const changed = changesOf(preview);
    element.hidden = Boolean(failed && !before);
    about.hidden = !approved;
    about.textContent = `Approved on ${approved?.date}, so its layout is held. ${changed ? `New since then: ${changed}.` : ""}`;
    accept.hidden = Boolean(failed || (approved && !changed));
    accept.replaceChildren(icon("check"), changed ? "Approve the change" : "Approve this size");
    compare.hidden = !before;
    lifting.hidden = !approved;
    if (!before) compare.ariaPressed = false;
    if (element.contains(focused) && focused.hidden) (approved ? lifting : accept).focus();
  }

  return { element, update, isAsApproved };
}
