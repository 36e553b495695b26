// What a designer's ad was taken apart into, and corrections to that.

import { complain, toast } from "../common/dialogs.js";
import { button, checkbox, enable, fill, h, inline, place, setChoices } from "../common/dom.js";
import { plain } from "../common/names.js";
import { isSame, pathOf, wordsKey } from "../common/tables.js";
import { designButton, titleOfDesign } from "../editor/designs.js";
import { copyField } from "../panel/copy.js";

const KINDS = {
  copy: {
    headline: "Headline",
    subhead: "Subhead",
    text: "Other words",
    price: "Price",
    badge: "Badge",
    cta: "Button's words",
    legal: "Small print",
  },
  picture: {
    logo: "Logo",
    product: "Product",
    picture: "Picture",
    lockup: "Words as a picture",
    decoration: "Decoration",
  },
  behind: {
    plate: "Button's or label's shape",
    photo: "Photo",
    band: "Band",
    card: "Card",
    ground: "Background",
    frame: "Border",
  },
};
const ROLES = Object.assign({}, ...Object.values(KINDS));
const kindOf = (role) => Object.keys(KINDS).find((kind) => role in KINDS[kind]);
const boxOf = (layer) => layer.body ?? layer.box;
const HINT =
  "A piece moves as one, to where its role says. Click one to correct it; Shift-click to group.";
const THUMBNAIL = [56, 32]; // px

/** `design` names the master to start at. */
export function pieces(work, { design }) {
  const image = h("img", { alt: "The design", draggable: false });
  const [boxes, list, words] = [h(".pieces"), h(".piece-list"), h("")];
  const sheet = h(".artboard.design", {}, image, boxes);
  const which = h("select", { ariaLabel: "Design", onchange: () => open(which.value) });
  const role = h("select", {
    ariaLabel: "Role",
    onchange: () => correct("role", { role: role.value }, "Role of a piece"),
  });
  const group = button("", () => correct("group", {}, "Grouping"), "Group");
  const split = button("", () => correct("split", {}, "Splitting"), "Split");
  const remove = button("", removeDesign, "Remove this design");
  let master = design;
  let selected = []; // ids
  let field = null; // for the selected piece's words
  let shown = null; // what the boxes and the list were drawn from
  let isBusy = false;
  const layers = () => work.masters[master].layers;

  /** While the ad has the first design's words, each of the others keeps its own. */
  function wordsOf(id) {
    const readsOf = (layer) => layer.lettering?.reads ?? "";
    const bare = (text) => text.replace(/\s/g, "");
    const typed = plain(work.value(...pathOf(id), wordsKey(id)));
    const isRetyped = typed && bare(typed) !== bare(readsOf(work.layersNamed(id)[0]));
    return isRetyped ? typed : readsOf(layers()[id]);
  }

  function open(name) {
    [master, selected] = [name, []];
    update();
    work.refresh();
  }

  function select(id, isAdded) {
    const others = selected.filter((other) => other !== id);
    if (!isAdded) selected = [id];
    else selected = selected.includes(id) ? others : [...others, id];
    update();
  }

  async function applyCorrection(route, query, label) {
    await work.session.saved();
    const { changes } = await work.json(route, { master, ...query }, { method: "POST" });
    work.session.edit(changes, { label });
  }

  async function correct(kind, query, label) {
    const [ids, before] = [selected, layers()];
    isBusy = true;
    update();
    try {
      await applyCorrection(`pieces/${kind}`, { id: ids, ...query }, label);
      const isOld = (layer) =>
        Object.entries(before).some(([id, old]) => !ids.includes(id) && isSame(old.box, layer.box));
      selected = Object.keys(layers()).filter((id) => !isOld(layers()[id]));
      if (kind === "split") toast(`Split into ${selected.length} pieces.`);
    } catch (error) {
      complain(error);
    }
    isBusy = false;
    update();
  }

  async function removeDesign() {
    const title = titleOfDesign(master);
    try {
      await applyCorrection("masters/remove", {}, "Removing a design");
      toast(`Removed ${title}.`, { action: button("", work.session.undo, "Undo") });
      (which.hidden ? element.closest("main") : which).focus();
    } catch (error) {
      complain(error);
    }
  }

  function box([id, layer]) {
    const onclick = (event) => select(id, event.shiftKey || event.ctrlKey || event.metaKey);
    const element = h(
      `.piece.${kindOf(layer.role)}`,
      { onclick, "data-id": id },
      h("span", {}, ROLES[layer.role]),
    );
    return place(element, boxOf(layer), work.masters[master].size);
  }

  function row([id, layer]) {
    const about = h(
      "span",
      {},
      h("b", {}, ROLES[layer.role]),
      h("span.muted", { dir: "auto" }, wordsOf(id)),
    );
    return checkbox([thumbnail(boxOf(layer)), about], {
      value: id,
      onchange: () => select(id, true),
    });
  }

  function thumbnail([x, y, width, height]) {
    const zoom = Math.min(THUMBNAIL[0] / width, THUMBNAIL[1] / height);
    const whole = place(
      h("img", { alt: "" }),
      [-x, -y, ...work.masters[master].size],
      [width, height],
    );
    const style = { width: `${width * zoom}px`, height: `${height * zoom}px` };
    return h("span.crop", {}, h("span", { style }, whole));
  }

  function draw() {
    const all = Object.entries(layers());
    const area = ([, layer]) => boxOf(layer)[2] * boxOf(layer)[3];
    const order = ([, layer]) => Object.keys(ROLES).indexOf(layer.role);
    // The small lie on the large, so that each can be clicked.
    fill(
      boxes,
      all
        .filter(([, layer]) => layer.role !== "frame")
        .sort((one, other) => area(other) - area(one))
        .map(box),
    );
    fill(list, all.sort((one, other) => order(one) - order(other)).map(row));
    sheet.style.setProperty("--ratio", work.masters[master].size.join("/"));
    showPicture();
  }

  function showPicture() {
    if (image.src) for (const each of list.querySelectorAll("img")) each.src = image.src;
  }

  function update() {
    if (!work.masters) return;
    if (!work.masters[master]) [master, selected] = [Object.keys(work.masters).at(0), []];
    const wanted = [master, layers(), Object.keys(layers()).map(wordsOf)];
    if (!isSame(shown, wanted)) draw();
    shown = wanted;
    selected = selected.filter((id) => id in layers());
    for (const each of boxes.children)
      each.classList.toggle("selected", selected.includes(each.dataset.id));
    for (const input of list.querySelectorAll("input"))
      input.checked = selected.includes(input.value);
    const id = selected.length === 1 ? selected[0] : null;
    setChoices(
      which,
      Object.keys(work.masters).map((name) => [name, titleOfDesign(name)]),
      master,
    );
    which.hidden = remove.hidden = which.length < 2;
    if (!isBusy)
      setChoices(
        role,
        id ? Object.entries(ROLES) : [["", "Choose one piece"]],
        id ? layers()[id].role : "",
      );
    role.disabled = !id;
    enable(group, selected.length > 1 && !isBusy);
    enable(split, id && !isBusy);
    const copyId = id && kindOf(layers()[id].role) === "copy" ? id : undefined;
    if (copyId !== field?.id) field = copyId && { id, ...copyField(work, id) };
    fill(words, field?.element);
    field?.update();
  }

  async function refresh() {
    const [preview] = await work.previews(work.masters[master].size.join("x"));
    if (preview.picture) image.src = preview.picture;
    showPicture();
  }

  const element = h(
    ".view.one",
    {},
    h(
      ".toolbar",
      {},
      which,
      h(".row.end", {}, remove, designButton(work, "Add a shape or a larger file")),
    ),
    h(".stage", {}, sheet),
    h(
      "aside.panel",
      { ariaLabel: "Pieces", tabIndex: -1 },
      h("section.sticky", {}, inline("Role", role), words, h(".row", {}, group, split)),
      h("section", {}, list),
    ),
    h("p.hint", {}, HINT),
  );
  return { element, refresh, update };
}
