// Building the page. Strings only ever become text nodes, so copy cannot turn into markup.

const FOCUSABLE = "a, button, input, select, textarea, [tabindex]";

export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key === "style") Object.assign(element.style, value);
    else if (key.includes("-")) element.setAttribute(key, value);
    else element[key] = value;
  }
  return fill(element, ...children);
}

/** If the keyboard was on a control inside, it goes to the one that has taken that one's place. */
export function fill(element, ...children) {
  const wanted = children.flat(Infinity).filter(Boolean);
  const isUnchanged = (child, index) => child === element.childNodes[index];
  if (wanted.length === element.childNodes.length && wanted.every(isUnchanged)) return element;
  const focused = document.activeElement;
  const wasInside = focused !== element && element.contains(focused);
  element.replaceChildren(...wanted);
  if (wasInside) refocus(element, focused);
  return element;
}

function refocus(element, old) {
  const nameOf = (control) => control.ariaLabel ?? control.textContent;
  const twin = [...element.querySelectorAll(FOCUSABLE)].find((one) => nameOf(one) === nameOf(old));
  const heir = element.contains(old) ? old : (twin ?? element.closest("[tabindex]"));
  heir?.focus({ preventScroll: true });
}

const ICONS = {
  undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9",
  left: "m10 3-5 5 5 5",
  right: "m6 3 5 5-5 5",
  download: "M8 2v8M5 7l3 3 3-3M3 13h10",
  plus: "M8 3v10M3 8h10",
  close: "m4 4 8 8m0-8-8 8",
  code: "m5 5-3 3 3 3m6-6 3 3-3 3M9 3 7 13",
  warning: "M8 2.5 14 13H2zM8 7v2.5M8 11.3v.1",
  photo: "M2 3h12v10H2zm0 8 3.5-3.5L9 11l2-2 3 3M10.5 6v.1",
  layers: "M8 2 2 5.5 8 9l6-3.5zM2 8.5 8 12l6-3.5M2 11l6 3.5 6-3.5",
  check: "m3 8.5 3.5 3.5L13 4.5",
  play: "M5 3v10l8-5z",
  copy: "M6 6h7v7H6zM3 10V3h7",
  rename: "m3 13 .5-3L11 2.5 13.5 5 6 12.5z",
  remove: "M3 4.5h10M6 4.5v-2h4v2M4.5 4.5l.5 9h6l.5-9",
  hide: "M2 8s2-4 6-4 6 4 6 4-2 4-6 4-6-4-6-4zM3 13 13 3",
  shorter: "M3 4h10M3 8h7M3 12h4",
};

export function icon(name) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.ariaHidden = "true";
  path.setAttribute("d", ICONS[name]);
  return fill(svg, path);
}

export function button(kind, act, ...label) {
  const onclick = (event) => element.ariaDisabled === "true" || act(event);
  const element = h(`button${kind}`, { type: "button", onclick }, label);
  return element;
}

export const iconButton = (name, label, act) =>
  Object.assign(button(".icon", act, icon(name)), { title: label, ariaLabel: label });

/** Unlike `disabled`, this leaves the keyboard on a button that has just done its job. */
export const enable = (control, isOn) => (control.ariaDisabled = String(!isOn));

export const labelled = (label, ...controls) =>
  h("label.field", {}, h("span", {}, label), controls);

export const inline = (label, ...controls) =>
  h("label.field.inline", {}, h("span", {}, label), controls);

export const checkbox = (label, properties) =>
  h("label.check", {}, h("input", { type: "checkbox", ...properties }), label);

/** `choices` are pairs of a value and its label. An open list is left alone if they are the same. */
export function setChoices(select, choices, value) {
  const shown = [...select.options].map((option) => [option.value, option.text]);
  if (JSON.stringify(shown) !== JSON.stringify(choices))
    select.replaceChildren(...choices.map(([each, label]) => new Option(label, each)));
  select.value = value;
  return select;
}

/** Lays `element` over a box of its parent, whose own size is `whole`. */
export function place(element, box, whole = [1, 1]) {
  const [left, top, width, height] = box.map((part, i) => `${(100 * part) / whole[i % 2]}%`);
  Object.assign(element.style, { left, top, width, height });
  return element;
}

export function fileInput(label, accept, take, multiple = false) {
  const onchange = ({ target }) => {
    if (target.files.length) take(...target.files);
    target.value = "";
  };
  return h("input.unseen", { type: "file", ariaLabel: label, accept, multiple, onchange });
}

export const fileButton = (label, ...input) =>
  h("label.button", {}, `${label}…`, fileInput(label, ...input));
