// The first screen: start from a photo, or open an ad.

import { IMAGES, adPath, json, upload } from "./api.js";
import { complain, toast } from "./dialogs.js";
import { fileInput, h, icon, onDrop } from "./dom.js";
import { link } from "./workspace.js";

export async function home() {
  const names = await json("/ads");
  const start = (file) => create(file, names).catch(complain);
  const zone = h(
    "label.start",
    {},
    icon("photo"),
    h("strong", {}, "Drop a photo to start an ad"),
    h("span", {}, "or ", h("u", {}, "choose a file"), ". JPEG, PNG, WebP, HEIC and more."),
    fileInput("Photo for a new ad", IMAGES, start),
  );
  const brand = h("span.brand", {}, h("img", { src: "/static/icon.svg", alt: "" }), "everysize");
  const page = h(
    ".home",
    {},
    h("header", {}, brand, h("a", { href: "/docs" }, "API")),
    h(
      "main",
      {},
      h("h1", {}, "One ad in, every size out."),
      zone,
      names.length && [h("h2", {}, "Your ads"), h(".ads", {}, names.map(card))],
    ),
  );
  return onDrop(page, start);
}

function card(name) {
  const onerror = ({ target }) => target.replaceWith(icon("warning"));
  const image = h("img", { loading: "lazy", alt: "", onerror });
  image.src = adPath(name, "/480x320.jpg");
  return h("a", { href: link({ ad: name }) }, h(".thumb", {}, image), name);
}

async function create(file, names) {
  const words = file.name
    .replace(/\.[^.]*$/, "")
    .normalize()
    .toLowerCase()
    .slice(0, 40);
  const stem = words.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "ad";
  const taken = new Set(names.map((name) => name.toLowerCase()));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
  toast(`Reading ${file.name}…`);
  const body = JSON.stringify({ image: await upload(name, file) });
  await json(adPath(name), {}, { method: "PATCH", body });
  document.querySelector(".toast")?.remove();
  location.hash = link({ ad: name });
}
