// Downloading the ad's files. It says beforehand what the zip will lack.

import { coalesced } from "../common/api.js";
import { ask, sentence } from "../common/dialogs.js";
import { checkbox, fill, h, labelled, setChoices } from "../common/dom.js";
import { counted, inEditorWords, sizeOf } from "../common/names.js";
import { isSame } from "../common/tables.js";
import { switched } from "../panel/fields.js";

const FORMAT_NAMES = {
  html5: "HTML5",
  svg: "SVG, with layers",
  psd: "PSD, with layers",
  webp: "WebP",
};
const PACK = { variant: "", editor: true }; // every variant, with no advice on the ad file
const OF_RENDER = ["google"]; // the sizes that `render` makes of an ad which names none
const KEPT = 60_000; // ms, for the browser to save the zip in

export function download(work) {
  const { session, catalogue } = work;
  const format = setChoices(
    h("select"),
    formatChoices(work),
    work.stated("output", "format")?.toLowerCase() ?? catalogue.format ?? "",
  );
  const report = h(".report", { role: "status" });
  const setOutput = (key, value) => session.edit([{ path: ["output", key], value }]);

  const check = coalesced(async () => {
    fill(report, h("p", {}, "Making the files…"));
    try {
      await session.saved();
      fill(report, described(work, await work.json("pack.json", PACK)));
    } catch (error) {
      fill(report, h("p.problem", {}, sentence(inEditorWords(error.message))));
    }
  });

  format.onchange = () => {
    setOutput("format", format.value || null);
    check();
  };

  function extra(key, label) {
    const ofKit = () => session.tables.output?.[key] === undefined && work.stated("output", key);
    const onchange = ({ target }) => {
      setOutput(key, switched(target.checked, ofKit()));
      check();
    };
    return checkbox(label, { checked: Boolean(work.stated("output", key)), onchange });
  }

  async function submit() {
    // What only the server's options chose goes into the ad file, so that it makes this zip anywhere.
    if (!work.stated("output", "sizes") && !isSame(catalogue.sizes, OF_RENDER))
      setOutput("sizes", catalogue.sizes);
    if (!work.stated("output", "format") && catalogue.format) setOutput("format", catalogue.format);
    await session.saved();
    const response = await work.request("pack.zip", PACK);
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: `${work.name}.zip` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT);
  }

  ask({
    title: "Download",
    body: [
      labelled("Format", format),
      extra("proof", "Add a proof to send to the client"),
      extra("responsive", "Add one responsive HTML5 ad that fits any slot"),
      report,
    ],
    yes: "Download zip",
    no: "Close",
    submit,
    kind: ".medium",
  });
  check();
}

function formatChoices(work) {
  const { formats, layered_formats: layered, format: ofServer } = work.catalogue;
  const { chosen } = work.sizes;
  const choices = formats.flatMap((name) => {
    const { length } = chosen.filter(
      (size) => layered.includes(name) || size.formats.includes(name),
    );
    const share = length < chosen.length ? ` (${length} of ${chosen.length} sizes take it)` : "";
    const isStated = name === work.stated("output", "format");
    return length || isStated ? [[name, (FORMAT_NAMES[name] ?? name.toUpperCase()) + share]] : [];
  });
  const usual = work.isAnimated
    ? "What each network prefers for animation"
    : "What each network prefers";
  return ofServer ? choices : [["", usual], ...choices];
}

function described(work, { ads, warned, bytes, missing }) {
  const variants = work.variants.length
    ? `, for the ad and ${counted(work.variants.length, "variant")}`
    : "";
  const weight = `${(bytes / 1e6).toFixed(1)} MB`;
  const warnings = warned ? ` It lists the warnings of ${warned}.` : "";
  const named = ({ placement: name, variant }) => {
    const placement = work.sizes.placement(name);
    const size = placement
      ? `${sizeOf(placement)} ${work.sizes.whereOf(placement)}`.trim()
      : "The responsive ad";
    return variant ? `${size} (${variant})` : size;
  };
  const line = ([problem, sizes]) =>
    h("li", {}, h("b", {}, inEditorWords(problem)), " ", sizes.map(named).join(", "));
  const causes = [...Map.groupBy(missing, ({ problem }) => problem)];
  return [
    ads &&
      h(
        "p",
        {},
        `${counted(ads, "ad")}${variants}, ${weight}, with a page for reviewing them.${warnings}`,
      ),
    missing.length && [
      h("p.bad", {}, ads ? `${missing.length} will be missing:` : "No size can be made:"),
      h("ul", { tabIndex: 0 }, causes.map(line)),
    ],
  ];
}
