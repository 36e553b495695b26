// Choosing, adding, copying, renaming and removing variants.

import { askText, toast } from "../common/dialogs.js";
import { button, h, iconButton, setChoices } from "../common/dom.js";
import { placeNow } from "../common/places.js";
import { dig } from "../common/tables.js";

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_ -]*$/u;
const LONGEST_NAME = 60; // characters

export function variantField(work) {
  const { session } = work;
  const select = h("select", { ariaLabel: "Variant", onchange: () => open(select.value) });
  const table = () => dig(session.tables, ["variants", work.variant]);

  function open(variant) {
    location.hash = work.link({ ...placeNow(), variant });
  }

  /** `old` is the variant that the new one takes the place of. The server moves its approvals. */
  function create(dialog, value, old) {
    function submit(name) {
      if (name === old) return;
      checkName(
        name,
        work.variants.filter((other) => other !== old),
      );
      const removal = old ? [{ path: ["variants", old], value: null }] : [];
      work.variant = ""; // or its going would send the page to the ad itself
      session.edit([{ path: ["variants", name], value }, ...removal]);
      open(name);
    }
    askText({ label: "Name", submit, ...dialog }, { placeholder: "de", maxLength: LONGEST_NAME });
  }

  const about = "Another language or message. Whatever you leave empty comes from the ad.";
  const add = () => create({ title: "Add a variant", about, yes: "Add" }, {});
  const copy = () => create({ title: `Copy “${work.variant}”`, yes: "Copy" }, table());
  const rename = () =>
    create(
      { title: "Rename the variant", value: work.variant, yes: "Rename" },
      table(),
      work.variant,
    );

  function remove() {
    const name = work.variant;
    if (session.state.approved_variants?.[name])
      return toast("This variant has approved sizes. Lift their approval first.", { isBad: true });
    select.focus();
    session.edit([{ path: ["variants", name], value: null }]);
    toast(`Removed the variant “${name}”.`, { action: button("", session.undo, "Undo") });
  }

  const tools = [
    iconButton("copy", "Copy this variant", copy),
    iconButton("rename", "Rename this variant", rename),
    iconButton("remove", "Remove this variant", remove),
  ];

  function update() {
    setChoices(
      select,
      [["", "The ad itself"], ...work.variants.map((name) => [name, name])],
      work.variant,
    );
    for (const tool of tools) tool.hidden = !table();
  }

  return {
    element: h(".control", {}, select, tools, iconButton("plus", "Add a variant", add)),
    update,
  };
}

function checkName(name, others) {
  const folded = (text) => text.normalize().toLowerCase().replace(/[ -]+/g, "-");
  const twin = others.find((other) => folded(other) === folded(name));
  if (!NAME.test(name)) throw new Error("Use letters, digits, spaces and hyphens.");
  if (twin) throw new Error(`There is already a variant named “${twin}”.`);
  if (folded(name) === "main")
    throw new Error("“main” stands for the ad itself. Choose another name.");
}
