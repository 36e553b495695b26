// One open ad: what the server has of it, with the edits that are on their way laid over that.

import { RETRY_SECONDS, adPath, isAway, json, pause, post, upload, within } from "../common/api.js";
import { complain, toast } from "../common/dialogs.js";
import { titleOfPath } from "../common/names.js";
import { dig, isSame, withChange } from "../common/tables.js";
import { History } from "./history.js";
import { newId } from "./outbox.js";

const POLL_SECONDS = 5; // for its answer

export class Session {
  history = new History();
  /** The ad file's own tables, as they will be. */
  tables = {};
  onchange = () => {};
  #isGone = false;
  #uploads = 0;

  /** `signal` ends it. */
  constructor(state, outbox, signal) {
    Object.assign(this, { state, outbox, name: state.name });
    outbox.addEventListener("change", () => this.#update(), { signal });
    outbox.addEventListener("saved", ({ detail }) => this.#adopt(detail), { signal });
    addEventListener("storage", () => this.poll(), { signal }); // another tab has saved something
    this.#update();
  }

  get status() {
    const trouble = (words) => ({ words, isBad: true });
    if (this.outbox.edits(this.name).some((edit) => edit.held))
      return trouble("Not saved: needs your answer");
    if (this.outbox.isAway)
      return trouble(this.isSaved ? "The server is away" : "Not saved yet: waiting for the server");
    if (!this.isSaved) return { words: "Saving…" };
    return this.#isGone ? trouble("This ad was moved or removed") : { words: "Saved" };
  }

  /** Changes whenever the previews may. A broken ad has only its text's revision. */
  get version() {
    return this.state.version ?? this.state.revision;
  }

  get isSaved() {
    return !this.outbox.edits(this.name).length && !this.#uploads;
  }

  /** Makes the changes that `changesFor(path)` gives, once the server has the file. */
  async upload(file, changesFor) {
    const staying = new AbortController(); // a file cannot wait in the browser's storage
    addEventListener("beforeunload", (event) => event.preventDefault(), staying);
    this.#uploads++;
    this.#update();
    try {
      this.edit(changesFor(await this.#uploaded(file)));
    } catch (error) {
      complain(error);
    }
    staying.abort();
    this.#uploads--;
    this.#update();
  }

  async #uploaded(file) {
    for (;;) {
      try {
        return await upload(this.name, file);
      } catch (error) {
        if (!isAway(error)) throw error;
        await file.slice(0, 1).arrayBuffer(); // a file that has gone fails just as a server does
        await pause(RETRY_SECONDS);
      }
    }
  }

  /**
   * Each change has a `path` and a `value`; its `was` defaults to what is there. Edits with the
   * same `gesture`, such as keystrokes in one field, are sent and undone together.
   */
  edit(wanted, { label, gesture } = {}) {
    const changes = wanted
      .map((change) => ({
        was: change.among ? null : (dig(this.tables, change.path) ?? null),
        ...change,
      }))
      .filter(({ was, value }) => !isSame(was, value));
    if (!changes.length) return;
    const edit = { ad: this.name, label: label ?? titleOfPath(changes[0].path), gesture, changes };
    this.history.remember(edit);
    this.outbox.add(edit);
  }

  /** At once and not through the queue, since its dialog shows what is wrong and keeps the text. */
  async editText(text, overrules) {
    await this.saved();
    const body = JSON.stringify({ id: newId(), text, overrules });
    const before = this.state.source;
    this.#adopt(await post(adPath(this.name, "/edits"), {}, { body }));
    const whole = { was: before, value: this.state.source };
    this.history.remember({ ad: this.name, label: "The ad file's text", changes: [], text: whole });
    this.#update();
  }

  undo = () => this.#step(true, "Undone");
  redo = () => this.#step(false, "Redone");

  /** Waits until the server has every edit, or throws if it cannot. */
  async saved() {
    while (!this.isSaved) {
      if (this.status.isBad) throw new Error("some changes are not saved yet. See the top bar.");
      await pause(0.02);
    }
  }

  /** Picks up what a colleague or a text editor has saved. */
  async poll() {
    const known = this.state;
    try {
      const state = await json(adPath(this.name), {}, within(POLL_SECONDS));
      if (this.state === known) this.#adopt(state); // or else a save has overtaken this
      this.#isGone = false;
      this.outbox.heard(this.name);
    } catch (error) {
      this.#isGone = error.status === 404;
      this.outbox.heard(this.name, error);
    }
    this.#update();
  }

  #step(isBack, done) {
    const edit = this.history.step(isBack);
    if (!edit) return;
    this.outbox.add(edit);
    toast(`${done}: ${edit.label}`);
  }

  /** While the file is broken, the fields go on showing what it last said. */
  #adopt(state) {
    const { own, ad } = this.state;
    if (state.name === this.name) this.state = { own, ad, ...state };
  }

  #update() {
    const changes = this.outbox.edits(this.name).flatMap((edit) => edit.changes);
    this.tables = changes.reduce(withChange, this.state.own ?? {});
    this.onchange();
  }
}
