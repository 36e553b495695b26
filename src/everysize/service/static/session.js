// One open ad. Every change is saved at once, in order, against the revision that it was made on.

import { adPath, coalesced, json, pause } from "./api.js";
import { askConflict, complain, toast } from "./dialogs.js";

const BURST = 1500; // ms: keystrokes closer than this are undone together

export class Session {
  past = [];
  future = [];
  status = "Saved";
  /** Called with true when the change did not come from the control that is in use. */
  onchange = () => {};
  onstatus = () => {};
  #queue = [];
  #last = {};

  constructor(state) {
    this.state = state;
  }

  get isSaving() {
    return this.#queue.length > 0;
  }

  /** Edits of one `gesture` set the same keys, so one that is still waiting gives way. */
  edit(patch, gesture) {
    const waiting = this.#queue.length > 1 && this.#queue.at(-1);
    if (gesture && waiting.gesture === gesture) waiting.patch = patch;
    else this.#enqueue({ patch, gesture });
  }

  undo = () => this.#enqueue({ from: "past", to: "future" });
  redo = () => this.#enqueue({ from: "future", to: "past" });

  async replace(source, { revision, source: before }) {
    const state = await this.#send("PUT", source, revision);
    this.#remember(before, state);
    this.#adopt(state, true);
  }

  async saved() {
    while (this.isSaving) await pause(0.02);
  }

  /** Picks up what a colleague or a text editor has saved. */
  async poll() {
    const known = this.state;
    const state = await json(adPath(known.name));
    if (this.isSaving || this.state !== known) return;
    if (state.revision !== known.revision) {
      toast("Updated with a change saved elsewhere.");
      this.#adoptTheirs(state);
    } else if (state.version !== known.version) this.#adopt(state, false);
  }

  #enqueue(change) {
    this.#queue.push(change);
    this.#report("Saving…");
    this.#flush();
  }

  #flush = coalesced(async () => {
    let status = "Saved";
    while (this.isSaving) {
      try {
        const [change] = this.#queue;
        await (change.patch ? this.#patch(change) : this.#step(change));
        this.#queue.shift();
        status = "Saved";
      } catch (error) {
        status = await this.#recover(error);
      }
    }
    this.#report(status);
  });

  async #patch({ patch, gesture }) {
    const state = await this.#send("PATCH", JSON.stringify(patch));
    this.#remember(this.state.source, state, gesture);
    this.#adopt(state, false);
  }

  async #step({ from, to }) {
    if (!this[from].length) return;
    const state = await this.#send("PUT", this[from].at(-1));
    this[from].pop();
    this[to].push(this.state.source);
    this.#last = {};
    this.#adopt(state, true);
  }

  async #recover(error) {
    if (error.status === 412) {
      const theirs = await json(adPath(this.state.name)).catch(() => null);
      if (theirs) return this.#resolve(theirs);
    } else if (!error.status || error.status === 503) {
      this.#report("Not saved. Trying again…");
      return pause(1);
    }
    this.#queue.shift();
    complain(error);
    return "Last change not saved";
  }

  async #resolve(theirs) {
    const keeps = this.#queue[0].patch && (await askConflict(this.state.source, theirs.source));
    if (!this.#queue[0].patch) toast("Not undone: someone else has saved this ad since.", ".bad");
    if (!keeps) this.#queue = [];
    this.#adoptTheirs(theirs, !keeps);
    return "Saved";
  }

  #send(method, body, revision = this.state.revision) {
    return json(adPath(this.state.name), {}, { method, body, headers: { "if-match": revision } });
  }

  #remember(before, state, gesture) {
    if (before === state.source) return;
    const isDrag = typeof gesture === "symbol";
    const goesOn = gesture === this.#last.gesture && (isDrag || Date.now() - this.#last.at < BURST);
    if (!gesture || !goesOn) this.past.push(before);
    this.future = [];
    this.#last = { gesture, at: Date.now() };
  }

  /** Undo would now erase their work along with ours, so it starts afresh. */
  #adoptTheirs(state, isOutside = true) {
    [this.past, this.future, this.#last] = [[], [], {}];
    this.#adopt(state, isOutside);
  }

  #adopt(state, isOutside) {
    this.state = state;
    this.onchange(isOutside);
  }

  #report(status) {
    this.status = status;
    this.onstatus();
  }
}
