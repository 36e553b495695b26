// Every edit that the server has not yet agreed to, for all ads, in the order they were made.
//
// Each lies in the browser's storage under its own id, so it survives a reload, and any tab can
// send it. The server saves an id once. An edit that it will not take is `held` for an answer.

import {
  RETRY_SECONDS,
  adPath,
  coalesced,
  isAway,
  pause,
  post,
  renamedTo,
  within,
} from "../common/api.js";
import { isSame } from "../common/tables.js";

const ANSWER_SECONDS = 20;
const OWN_TAB_FIRST = 3000; // ms, for which a tab leaves another's edit alone

export const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");

/** Events: `change`; `saved`, with the ad's state; `renamed`, with its `old` and `name`. */
export class Outbox extends EventTarget {
  isAway = false;
  #tab = (sessionStorage.tab ??= newId());
  #prefix;

  constructor(folder) {
    super();
    this.folder = folder;
    this.#prefix = `${folder}:edit:`;
    addEventListener("storage", ({ key }) => key?.startsWith(this.#prefix) && this.#changed());
    addEventListener("beforeunload", (event) => this.#waiting() && event.preventDefault());
    this.#send();
  }

  /** Those of one ad, or of all. */
  edits(ad) {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => JSON.parse(localStorage.getItem(key)))
      .filter((edit) => edit && (ad === undefined || edit.ad === ad))
      .sort((one, other) => one.at - other.at);
  }

  /** It joins the last edit, if that is of the same `gesture` and has not left yet. */
  add(edit) {
    const last = this.edits().at(-1);
    const at = Math.max(Date.now(), (last?.at ?? 0) + 1);
    const own = { ...edit, id: newId(), at, tab: this.#tab };
    if (last && !last.isSent && goesOn(last, own)) this.#replace([last], joined(last, own));
    else this.#replace([], own);
  }

  /** Sends held edits again, with anything that is to differ. */
  retry(edits, differences) {
    for (const edit of edits) this.#replace([], { ...edit, ...differences, held: null });
  }

  discard(edits) {
    this.#replace(edits, null);
  }

  rename(old, name) {
    for (const edit of this.edits(old))
      this.#replace([], { ...edit, ad: name, held: edit.held?.kind === "gone" ? null : edit.held });
    this.#tell("renamed", { old, name });
  }

  /** Notes whether a request for an ad's state got through, and follows an ad that has moved: true if so. */
  heard(ad, error) {
    const name = renamedTo(error);
    if (name) this.rename(ad, name);
    const wasAway = this.isAway;
    this.isAway = Boolean(error) && isAway(error);
    if (this.isAway !== wasAway) this.#tell("change");
    return Boolean(name);
  }

  #waiting() {
    return this.edits().find((edit) => !edit.held);
  }

  #send = coalesced(async () => {
    for (let edit; (edit = this.#waiting());) {
      const isAnothers = edit.tab !== this.#tab && Math.abs(Date.now() - edit.at) < OWN_TAB_FIRST;
      const earlier = this.edits(edit.ad).findLast(
        (one) => one.held && one.at < edit.at && overlap(one, edit),
      );
      if (isAnothers) await pause(RETRY_SECONDS);
      else if (earlier && !edit.isSent) this.#replace([earlier], joined(earlier, edit));
      else await this.#post(edit);
    }
  });

  async #post(edit) {
    const { id, ad, changes, text, overrules } = edit;
    this.#store({ ...edit, isSent: true });
    try {
      const body = JSON.stringify({ id, changes, text, overrules });
      const state = await post(adPath(ad, "/edits"), {}, { body, ...within(ANSWER_SECONDS) });
      localStorage.removeItem(this.#prefix + id);
      this.#tell("saved", state);
      this.heard(ad);
    } catch (error) {
      if (this.heard(ad, error)) return;
      if (isAway(error)) return pause(RETRY_SECONDS);
      const kind = { 404: "gone", 409: "conflict" }[error.status] ?? "refused";
      const stored = this.edits(ad).find((one) => one.id === id); // another tab may have dealt with it
      if (stored) this.#store({ ...stored, held: { kind, ...error.answer } });
    }
    this.#tell("change");
  }

  /** The new one is stored first, so that there is no moment with neither. */
  #replace(old, edit) {
    if (edit) this.#store(edit);
    for (const { id } of old) localStorage.removeItem(this.#prefix + id);
    this.#changed();
  }

  #store(edit) {
    localStorage.setItem(this.#prefix + edit.id, JSON.stringify(edit));
  }

  #changed() {
    this.#tell("change");
    this.#send();
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

const goesOn = (earlier, later) =>
  Boolean(later.gesture) && earlier.gesture === later.gesture && earlier.ad === later.ad;

const overlap = (one, other) =>
  one.changes.some(
    ({ path, among }) => !among && other.changes.some((change) => isSame(change.path, path)),
  );

/** One edit that does what both do. */
export function joined(earlier, later) {
  const changes = [...earlier.changes];
  for (const change of later.changes) {
    const index = changes.findIndex(
      (one) => isSame(one.path, change.path) && (!change.among || isSame(one.value, change.was)),
    );
    if (index < 0) changes.push(change);
    else changes[index] = { ...changes[index], value: change.value };
  }
  return { ...later, changes: changes.filter(({ was, value }) => !isSame(was, value)) };
}
