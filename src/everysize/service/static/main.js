// The address after # says what is shown, so Back, reload and shared links work.

import { complain } from "./dialogs.js";
import { fill } from "./dom.js";
import { openEditor } from "./editor.js";
import { home } from "./home.js";

let editor;

async function route() {
  const address = location.hash;
  const { token, ...place } = Object.fromEntries(new URLSearchParams(address.slice(1)));
  if (token) {
    sessionStorage.token = token;
    history.replaceState(null, "", "/");
  }
  if (editor && editor.name === place.ad) return editor.go(place);
  editor?.close();
  editor = null;
  const opened = place.ad && (await openEditor(place.ad).catch(complain));
  const page = opened?.element ?? (await home());
  if (!token && location.hash !== address) return opened?.close();
  document.title = opened ? `${place.ad} · everysize` : "everysize";
  fill(document.body, page, document.querySelector(".toast"));
  editor = opened;
  editor?.go(place);
}

addEventListener("hashchange", () => route().catch(complain));
route().catch(complain);
