// The address after # says what is shown, so Back, reload and shared links work.
//
// common/    building the page, the pointer, the server, dialogs, names
// saving/    edits: their queue, undo, and those that need an answer
// home/      the list of ads, and starting one
// editor/    the frame round one ad, and what its parts share
// panel/     the ad's own fields
// views/     all sizes, any size, regions to keep, a design's pieces
// size/      one size, and adjusting it by hand
// warnings/  what is wrong with a size, and buttons that mend it
// sheets/    the larger dialogs

import { RETRY_SECONDS, isAway, json, renamedTo } from "./common/api.js";
import { complain } from "./common/dialogs.js";
import { fill } from "./common/dom.js";
import { link, placeNow } from "./common/places.js";
import { openEditor } from "./editor/editor.js";
import { openHome } from "./home/home.js";
import { finishTyping } from "./panel/fields.js";
import { Outbox } from "./saving/outbox.js";

let server, page;
let turn = 0; // so that a page which was slow to open does not replace a later one

async function connect() {
  const catalogue = await json("/placements");
  return { catalogue, outbox: new Outbox(catalogue.folder) };
}

/** The page for an ad; or the first screen, if no ad is named or there is no such ad. */
async function open(name) {
  const { catalogue, outbox } = await (server ??= connect()).catch((error) => {
    server = null;
    throw error;
  });
  try {
    return name ? await openEditor(name, catalogue, outbox) : openHome(outbox);
  } catch (error) {
    if (isAway(error)) throw error;
    const renamed = renamedTo(error);
    if (renamed) location.replace(link({ ad: renamed }));
    else complain(error);
    return openHome(outbox);
  }
}

async function route() {
  finishTyping();
  const { token, ...place } = placeNow();
  if (token) {
    sessionStorage.token = token;
    history.replaceState(null, "", "/");
  }
  const ownTurn = ++turn;
  if (place.ad && page?.name === place.ad) return page.go(place);
  let opened;
  try {
    opened = await open(place.ad);
  } catch (error) {
    complain(error);
    if (isAway(error)) setTimeout(() => ownTurn === turn && route(), 1000 * RETRY_SECONDS);
    return;
  }
  if (ownTurn !== turn) return opened.close();
  page?.close();
  page = opened;
  document.title = page.name ? `${page.name} · everysize` : "everysize";
  fill(document.body, page.element, document.querySelector(".toast"));
  page.go(place);
}

addEventListener("hashchange", route);
addEventListener("beforeunload", finishTyping);
addEventListener("pagehide", finishTyping);
route();
