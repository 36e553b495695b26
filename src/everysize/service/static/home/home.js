// The first screen: start an ad, or find one.

import { DESIGNS, IMAGES, adPath, coalesced, json } from "../common/api.js";
import { complain, sentence } from "../common/dialogs.js";
import { button, fileInput, fill, h, icon, iconButton } from "../common/dom.js";
import { link } from "../common/places.js";
import { onDrop } from "../common/pointer.js";
import { isSame } from "../common/tables.js";
import { heldEdits } from "../saving/held.js";
import { copyAd, removeAd, renameAd, restoreAd } from "./manage.js";
import { startFromDesigns, startFromPhoto } from "./start.js";

const POLL = 3000; // ms

export function openHome(outbox) {
  const [list, bin, problem] = [h(".ads"), h("details.removed"), h("p.problem", { role: "alert" })];
  const search = h("input", { type: "search", placeholder: "Find an ad", ariaLabel: "Find an ad" });
  const yours = h(
    "section",
    { hidden: true },
    h(".row.title", {}, h("h2", {}, "Your ads"), search),
    list,
  );
  const held = heldEdits(outbox);
  let known;

  const load = coalesced(async () => {
    const found = await Promise.all([json("/ads"), json("/removed")]).catch((error) => {
      problem.textContent = sentence(error.message);
    });
    if (!found) return;
    fill(problem);
    if (isSame(found, known)) return;
    const [names, removed] = (known = found);
    yours.hidden = !names.length;
    fill(
      list,
      names.map((name) => card(name, outbox, load)),
    );
    bin.hidden = !removed.length;
    fill(bin, h("summary", {}, `Removed (${removed.length})`), removed.map(removedRow));
    filter();
  });

  function removedRow(ad) {
    const restore = button("", () => restoreAd(ad, outbox).then(load, complain), "Restore");
    restore.ariaLabel = `Restore ${ad.name}`;
    return h(".row", {}, ad.name, restore);
  }

  function filter() {
    const words = folded(search.value).split(" ");
    for (const each of list.children)
      each.hidden = !words.every((word) => folded(each.dataset.name).includes(word));
  }

  const brand = h("span.brand", {}, h("img", { src: "/static/icon.svg", alt: "" }), "everysize");
  const element = h(
    ".home",
    {},
    h("header", {}, brand, h("a", { href: "/docs" }, "API")),
    held.element,
    h(
      "main",
      { tabIndex: -1 },
      h("h1", {}, "One ad in, every size out."),
      starts(),
      problem,
      yours,
      bin,
    ),
  );
  const open = new AbortController();
  const poller = setInterval(() => document.hidden || load(), POLL);
  outbox.addEventListener("change", held.update, { signal: open.signal });
  search.oninput = filter;
  bin.hidden = true;

  function go() {
    held.update();
    load();
  }

  function close() {
    clearInterval(poller);
    open.abort();
  }

  return { element: onDrop(element, startFromDesigns), go, close };
}

/** Without case, accents or punctuation. */
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .toLowerCase();

function starts() {
  const zone = (picture, title, about, input, take) =>
    onDrop(
      h("label.start", {}, icon(picture), h("strong", {}, title), h("span", {}, about), input),
      take,
    );
  return h(
    ".starts",
    {},
    zone(
      "layers",
      "Resize an ad that you have",
      "Drop or choose a PSD, SVG, PDF, JPEG or PNG. Several shapes of one ad go together.",
      fileInput("Ad to resize", `${DESIGNS},${IMAGES}`, startFromDesigns, true),
      startFromDesigns,
    ),
    zone(
      "photo",
      "Make one from a photo",
      "Drop or choose a photo, then add your words and logo.",
      fileInput("Photo for a new ad", IMAGES, startFromPhoto),
      startFromPhoto,
    ),
  );
}

function card(name, outbox, reload) {
  const onerror = ({ target }) => target.replaceWith(icon("warning"));
  const image = h("img", { loading: "lazy", alt: "", onerror });
  image.src = adPath(name, "/480x320.jpg");
  const tool = (picture, verb, act) =>
    iconButton(picture, `${verb} ${name}`, () => act(name, outbox, reload).then(reload, complain));
  return h(
    "article",
    { "data-name": name },
    h("a", { href: link({ ad: name }) }, h(".thumb", {}, image), h("span", {}, name)),
    h(
      ".row",
      {},
      tool("copy", "Copy", copyAd),
      tool("rename", "Rename", renameAd),
      tool("remove", "Remove", removeAd),
    ),
  );
}
