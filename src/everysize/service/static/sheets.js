// The editor's dialogs: choosing sizes, the ad file's text, and downloading.

import { ask, toast } from "./dialogs.js";
import { h, labelled } from "./dom.js";

export async function chooseSizes(work) {
  const rest = new Set(work.sizes.split(","));
  const packs = Object.entries(work.catalogue.packs).map(([pack, placements]) => {
    const checked = placements.every(({ name }) => rest.has(name));
    if (checked) placements.forEach(({ name }) => rest.delete(name));
    const count = h("span.muted", {}, String(placements.length));
    return h(
      "label.check",
      {},
      h("input", { type: "checkbox", value: pack, checked }),
      pack,
      count,
    );
  });
  const others = h("input", { value: [...rest].join(", "), placeholder: "300x200, meta/story" });
  function submit() {
    const ticked = packs.map((label) => label.control).filter((box) => box.checked);
    return work.choose([...ticked.map((box) => box.value), others.value, ""].join(","));
  }
  const body = [h(".packs", {}, packs), labelled("Other sizes", others)];
  if (await ask({ title: "Sizes", body, yes: "Show these", submit })) work.refresh();
}

export async function editSource(session) {
  await session.saved();
  const opened = session.state;
  const text = h("textarea", { value: opened.source, spellcheck: false, ariaLabel: "TOML" });
  const newline = opened.source.includes("\r\n") ? "\r\n" : "\n";
  const submit = () => session.replace(text.value.replaceAll("\n", newline), opened);
  const about = h("p", {}, "The editor and the command line both work from this text.");
  ask({ title: "The ad file", body: [about, text], yes: "Save", submit, kind: ".source" });
}

export function download(work) {
  const { formats, format: preset } = work.catalogue;
  const options = formats.map(
    (name) => new Option(name.toUpperCase(), name, false, name === preset),
  );
  const format = h("select", {}, !preset && new Option("What each network prefers", ""), options);
  const fluid = h("input", { type: "checkbox" });
  const variants = Object.keys(work.ad.variants ?? {}).length;
  async function submit() {
    await work.session.saved();
    const query = {
      sizes: work.sizes,
      format: format.value,
      variant: "",
      responsive: fluid.checked,
    };
    const response = await work.get("pack.zip", query);
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: `${work.name}.zip` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const failed = Number(response.headers.get("x-failed"));
    if (failed) toast(`${failed} could not be made. The pack's review.html says why.`, ".bad");
  }
  const each = variants ? `, for the ad and ${variants} variant${variants > 1 ? "s" : ""}` : "";
  const about = `A zip of ${work.chosen.length} sizes${each}, with a page for reviewing them.`;
  const extra = h("label.check", {}, fluid, "Add one responsive HTML5 ad that fits any slot");
  const body = [h("p", {}, about), labelled("Format", format), extra];
  ask({ title: "Download the pack", body, yes: "Download zip", submit });
}
