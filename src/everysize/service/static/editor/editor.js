// The editor's frame: the bar on top, the ad's fields on the left and one view beside them.

import { adPath, coalesced, isAway, json } from "../common/api.js";
import { sentence } from "../common/dialogs.js";
import { button, fill, h } from "../common/dom.js";
import { link } from "../common/places.js";
import { onDrop } from "../common/pointer.js";
import { finishTyping } from "../panel/fields.js";
import { panel } from "../panel/panel.js";
import { takeDropped } from "../panel/pictures.js";
import { heldEdits } from "../saving/held.js";
import { Session } from "../saving/session.js";
import { download } from "../sheets/download.js";
import { editSource } from "../sheets/source.js";
import { oneSize } from "../size/size.js";
import { bar, viewsOf } from "./bar.js";
import { Workspace } from "./workspace.js";

const POLL = 2000; // ms

export async function openEditor(name, catalogue, outbox) {
  const state = await json(adPath(name));
  const open = new AbortController();
  const session = new Session(state, outbox, open.signal);
  const work = new Workspace(session, catalogue);
  const [fields, top, held] = [panel(work), bar(work), heldEdits(outbox, name)];
  const banner = h("p.banner", { role: "alert" });
  const main = h("main", { tabIndex: -1 });
  const element = h(".editor", {}, top.element, held.element, fields.element, main);
  let [view, place, drawnVersion] = [null, {}, null];

  work.refresh = coalesced(async () => {
    drawnVersion = session.version;
    try {
      await view.refresh();
      fill(banner);
      fields.update();
    } catch (error) {
      // These mend themselves: the server comes back, or saves the variant that was just added.
      if (isAway(error) || (error.status === 404 && !session.isSaved)) drawnVersion = null;
      else fill(banner, sentence(error.message), error.status === 422 && mend());
    }
  });

  function mend() {
    if (session.history.past.length) return button("", session.undo, "Undo the last change");
    return button("", () => editSource(work), "Open the ad file");
  }

  function update() {
    if (work.variant && !work.variants.includes(work.variant))
      return location.replace(link({ ...place, variant: "" }));
    fields.element.inert = !session.state.own;
    for (const part of [fields, top, held, view]) part.update?.();
    if (session.version !== drawnVersion && !outbox.isAway) work.refresh();
  }

  function go(wanted) {
    const isFirst = !view;
    work.lastSize = place.size;
    place = wanted;
    work.variant = work.variants.includes(place.variant) ? place.variant : "";
    const placement = place.size && work.sizes.placement(place.size);
    const views = viewsOf(work);
    view = placement
      ? oneSize(work, placement)
      : (views[place.view] ?? views[""]).open(work, place);
    element.classList.toggle("focused", Boolean(placement));
    fill(main, view.element, banner);
    top.select(place);
    drawnVersion = null;
    update();
    if (isFirst && !placement && !work.masters && !work.value("headline")) fields.focus("headline");
    else if (document.activeElement === document.body) main.focus();
  }

  /** Leaves one size's view if need be, and puts the keyboard in one of the ad's fields. */
  work.focusField = (key) => {
    if (place.size) {
      history.pushState(null, "", work.link({}));
      go({ ad: name, variant: work.variant });
    }
    fields.focus(key);
  };

  function follow({ detail }) {
    if (detail.old === name && detail.name !== name)
      location.replace(link({ ...place, ad: detail.name }));
  }

  session.onchange = () => view && update();
  const poller = setInterval(() => document.hidden || session.poll(), POLL);
  addEventListener("keydown", (event) => shortcut(event, work), open);
  for (const type of ["input", "change", "focusout"]) element.addEventListener(type, top.update);
  outbox.addEventListener("renamed", follow, open);
  moveSizesFromBrowser(work);

  function close() {
    clearInterval(poller);
    open.abort();
  }

  return { name, go, close, element: onDrop(element, (...files) => takeDropped(work, files)) };
}

/** Version 0.1.0 kept an ad's chosen sizes in the browser. */
function moveSizesFromBrowser(work) {
  const key = `sizes:${work.name}`;
  const names = (localStorage.getItem(key) ?? "")
    .split(",")
    .filter((name) => work.sizes.placement(name));
  if (!work.session.state.ad || !names.length) return;
  const others = work.sizes.chosen.map(({ name }) => name).filter((name) => !names.includes(name));
  if (!work.stated("output", "sizes")) work.sizes.change(names, others);
  localStorage.removeItem(key);
}

function shortcut(event, work) {
  if (document.querySelector("dialog") || event.isComposing) return;
  const { session } = work;
  const commands = {
    z: event.shiftKey ? session.redo : session.undo,
    y: session.redo,
    s: () => download(work),
  };
  const command = (event.ctrlKey || event.metaKey) && commands[event.key.toLowerCase()];
  if (command) {
    event.preventDefault();
    finishTyping();
    command();
  } else if (event.key === "Escape") location.hash = work.link({});
}
