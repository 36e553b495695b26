// What the server's preview of a size says. It has the picture from `before` if that was approved,
// and has since changed or failed.

import { nounOf } from "./names.js";

export const problemsOf = (preview) => (preview.failure ? [preview.failure] : preview.warnings);
export const hasApproval = (preview) => Boolean(preview.approved || preview.before);
export const isAdjustable = (preview) => !preview.approved && !preview.failed;

/** What is new since its approval, in words. Empty if nothing is. */
export const changesOf = (preview) => preview.approved?.changed.map(nounOf).join(", ") ?? "";

export const pictureOf = (preview, isAsApproved) =>
  (isAsApproved && preview.before) || preview.picture || preview.before;
