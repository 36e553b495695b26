// Building the page. Strings only ever become text nodes, so copy cannot turn into markup.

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

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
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
};

export function icon(name) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.ariaHidden = "true";
  path.setAttribute("d", ICONS[name]);
  return fill(svg, path);
}

export const button = (kind, onclick, ...label) =>
  h(`button${kind}`, { type: "button", onclick }, label);

export const iconButton = (name, label, onclick) =>
  h("button.icon", { type: "button", title: label, ariaLabel: label, onclick }, icon(name));

export const labelled = (label, ...controls) =>
  h("label.field", {}, h("span", {}, label), controls);

/** Text in which backticks mark code. */
export const prose = (text = "") =>
  text.split("`").map((part, i) => (i % 2 ? h("code", {}, part) : part));

/** Lays `element` over a part of its parent, given as fractions. */
export function place(element, box) {
  const [left, top, width, height] = box.map((part) => `${100 * part}%`);
  Object.assign(element.style, { left, top, width, height });
  return element;
}

/** `begin(event)` gives the function that is then called with how far the pointer has gone. */
export function draggable(element, begin) {
  element.addEventListener("pointerdown", (down) => {
    if (down.button) return;
    down.stopPropagation();
    element.focus({ preventScroll: true }); // Safari leaves a clicked button without it
    const move = begin(down);
    const drag = new AbortController();
    let isDrag = false; // a click is rarely quite still
    const follow = ({ clientX, clientY }) => {
      const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
      if ((isDrag ||= Math.hypot(dx, dy) > 3)) move(dx, dy);
    };
    addEventListener("pointermove", follow, drag);
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => drag.abort(), drag);
  });
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function onArrows(element, move) {
  element.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    move(...ARROWS[event.key], event.shiftKey);
  });
}

export function onDrop(element, take) {
  element.addEventListener("dragover", (event) => {
    event.stopPropagation();
    event.preventDefault();
    element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    event.stopPropagation();
    event.preventDefault();
    element.classList.remove("dropping");
    if (event.dataTransfer.files.length) take(event.dataTransfer.files[0]);
  });
  return element;
}

export function fileInput(label, accept, take) {
  const onchange = ({ target }) => {
    if (target.files.length) take(target.files[0]);
    target.value = "";
  };
  return h("input.unseen", { type: "file", ariaLabel: label, accept, onchange });
}

/** Shows a value, unless that would pull it from under someone's fingers. */
export function show(input, value, force) {
  if (force || document.activeElement !== input) input.value = value ?? "";
}
