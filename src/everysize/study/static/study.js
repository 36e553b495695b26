const element = (id) => document.getElementById(id);
const SIDES = ["left", "right"];
const KEYS = { ArrowLeft: "left", ArrowUp: "left", ArrowRight: "right", ArrowDown: "right" };
const AROUND = 48; // px that the gap and the outlines take
const PAUSE = 250; // ms of blank between pairs, which also keeps a double click from voting twice

let state = null; // the server's last answer
let rounds = 1; // how many times over the participant has agreed to the goal
let busy = false;

async function post(path, credential = localStorage.participant) {
  const response = await fetch(path, { method: "POST", headers: { Authorization: `Bearer ${credential}` } });
  const answer = await response.json();
  if (response.status === 401) forget();
  else if (!response.ok) throw new Error(answer.error);
  else return answer;
}

// One thing at a time; whatever goes wrong is said, and can be tried again.
async function attempt(action) {
  if (busy) return;
  busy = true;
  element("problem").hidden = true;
  try {
    await action();
  } catch (error) {
    const isOffline = error instanceof TypeError || error instanceof DOMException;
    element("problem").textContent = isOffline ? "The study cannot be reached. Try again in a moment." : error.message;
    element("problem").hidden = false;
  }
  element("pair").classList.remove("waiting");
  busy = false;
}

function screen(id) {
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== id;
}

function forget() {
  localStorage.removeItem("participant");
  rounds = 1;
  screen("welcome");
}

async function show(next) {
  if (!next) return;
  const target = Math.min(next.goal * rounds, next.pairs);
  if (next.voted >= target) return thank(next);
  // Both appear at once, so that neither is seen first.
  const pause = new Promise((done) => setTimeout(done, PAUSE));
  const images = await Promise.all(SIDES.map((side) => loaded(`trials/${next.trial.key}/${side}`)));
  await pause;
  state = next;
  SIDES.forEach((side, index) => element(side).replaceChildren(images[index]));
  element("count").textContent = `Pair ${next.voted + 1} of ${target}`;
  Object.assign(element("progress"), { max: target, value: next.voted });
  screen("voting");
  arrange();
}

function thank(next) {
  state = next;
  element("total").textContent = `You compared ${next.voted} ${next.voted === 1 ? "pair" : "pairs"}, and your choices are saved.`;
  element("more").hidden = !next.trial;
  screen("thanks");
}

async function loaded(address) {
  const image = Object.assign(new Image(), { src: address, alt: "", draggable: false });
  await image.decode();
  return image;
}

// At true size where the screen allows: side by side, unless one above the other is larger.
function arrange() {
  if (element("voting").hidden) return;
  const { width, height } = state.trial, room = element("pair").getBoundingClientRect();
  const zoom = (across, down) =>
    Math.min((room.width - AROUND) / (across * width), (room.height - AROUND) / (down * height), 1);
  element("pair").classList.toggle("stacked", zoom(1, 2) > zoom(2, 1));
  const best = Math.max(zoom(1, 2), zoom(2, 1));
  for (const image of element("pair").querySelectorAll("img")) {
    Object.assign(image, { width: width * best, height: height * best });
  }
}

function vote(side) {
  if (element("voting").hidden) return;
  attempt(async () => {
    element("pair").classList.add("waiting");
    await show(await post(`trials/${state.trial.key}/${side}`));
  });
}

for (const side of SIDES) element(side).onclick = () => vote(side);
element("start").onclick = () => attempt(async () => {
  localStorage.participant ??= (await post("participants", location.hash.slice(1))).participant;
  await show(await post("trials"));
});
element("more").onclick = () => attempt(() => {
  rounds = Math.floor(state.voted / state.goal) + 1;
  return show(state);
});
element("hand-over").onclick = forget;
addEventListener("resize", arrange);
addEventListener("keydown", (event) => {
  if (KEYS[event.key] && !event.repeat && !event.altKey && !event.metaKey) vote(KEYS[event.key]);
});

screen("welcome");
if (localStorage.participant) {
  attempt(async () => {
    const next = await post("trials");
    if (next) rounds = Math.max(Math.ceil(next.voted / next.goal), 1);
    await show(next);
  });
}
