// Sheets at the table. A tap shows at once and waits in localStorage until the server has it.
// The server ignores an id that it has seen, so a tap is simply sent until it is acknowledged.

const PREFIX = "tap ";
const POLL_MS = 2000;
const TIMEOUT_MS = 8000;
const BATCH = 100;

const banner = document.getElementById("unsent");
const sheet = () => document.querySelector("[data-taps]");
const all = (selector) => [...document.querySelectorAll(selector)];
let trouble = "";
// Sheets that turn their taps away, and why. They are tried again when a page next loads.
const stuck = new Map();
let refusals = [];
let busy = false;

// A key for each tap, so that two tabs cannot overwrite each other's.
function waiting(url) {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage[key]))
    .filter((tap) => !url || tap.url === url)
    .sort((a, b) => a.place - b.place);
}

function enqueue(button) {
  // randomUUID exists only over HTTPS, and a club's LAN has none.
  const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
  const [, op, value, cell] = button.value.match(/(\S+) (\S+) (.+)/);
  const change = op === "add" ? (value > 0 ? " +1" : " −1") : value > 0 ? "" : ", taken back";
  const where = button.closest("[data-where]").dataset.where;
  const label = `${where}: ${button.closest("[data-label]").dataset.label}${change}`;
  const place = (waiting().at(-1)?.place ?? 0) + 1;
  const tap = { id, place, url: sheet().dataset.taps, op, value: Number(value), cell, label };
  localStorage[PREFIX + id] = JSON.stringify(tap);
}

function paintCells(taps) {
  document.dispatchEvent(new CustomEvent("taps", { detail: taps }));
  const cells = all("[data-cell]");
  const shown = new Map(cells.map((cell) => [cell, Number(cell.dataset.value)]));
  for (const tap of taps) {
    const cell = cells.find(({ dataset }) => dataset.cell === tap.cell);
    if (!cell) continue;
    const { least, most, group } = cell.dataset;
    const value = tap.op === "add" ? shown.get(cell) + tap.value : tap.value;
    for (const rival of cells) if (value && group && rival.dataset.group === group) shown.set(rival, 0);
    shown.set(cell, Math.min(Math.max(value, least), most));
  }
  for (const [cell, value] of shown) {
    cell.classList.toggle("is-unsent", taps.some((tap) => tap.cell === cell.dataset.cell));
    if (cell.matches("button")) {
      cell.setAttribute("aria-pressed", value > 0);
      cell.value = `set ${value ? 0 : 1} ${cell.dataset.cell}`;
    } else write(cell.querySelector("output"), String(value));
  }
  for (const note of all("[data-unsent]")) {
    const own = cells.filter(({ dataset }) => dataset.cell.startsWith(note.dataset.unsent));
    const worth = own.reduce((sum, c) => sum + (shown.get(c) - c.dataset.value) * c.dataset.worth, 0);
    write(note, worth ? `${worth > 0 ? "+" : "−"}${Math.abs(worth)} unsent` : "");
  }
}

// Screen readers announce an output again whenever it is written.
function write(element, text) {
  if (element.matches("input")) element.value = text;
  else if (element.textContent !== text) element.textContent = text;
}

function paint() {
  const taps = waiting();
  const held = trouble ? taps : [];
  if (sheet()) paintCells(waiting(sheet().dataset.taps));
  banner.hidden = !held.length && !refusals.length;
  const count = `${held.length} ${held.length > 1 ? "taps" : "tap"} unsent`;
  write(banner.querySelector("summary"), held.length ? `${count}. ${trouble}` : "Not counted");
  const lines = [...refusals, ...held.map((tap) => tap.label)];
  const items = lines.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  banner.querySelector("ol").replaceChildren(...items);
  banner.querySelector("button").hidden = !stuck.size && !refusals.length;
  for (const state of all("[data-sent]")) write(state, trouble || (taps.length ? "Sending…" : "All sent"));
}

function ask(url, body) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  const post = body && { method: "POST", body, headers: { "X-CSRFToken": token } };
  return fetch(url, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS), ...post });
}

async function show(reading) {
  const { dataset } = sheet();
  for (const cell of all("[data-cell]")) cell.dataset.value = reading.cells[cell.dataset.cell] ?? 0;
  for (const figure of all("[data-figure]")) write(figure, reading.figures[figure.dataset.figure] ?? "");
  if (reading.shape === dataset.shape) dataset.revision = reading.revision;
  else await fetchSheet();
}

async function fetchSheet() {
  const response = await ask(location.pathname);
  if (response.redirected) return location.assign(response.url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const focused = document.activeElement.dataset.cell;
  const opened = all("details[id][open]");
  sheet().replaceWith(page.querySelector("[data-taps]") ?? sheet());
  for (const { id } of opened) document.getElementById(id)?.setAttribute("open", "");
  paint();
  all("[data-cell]").find(({ dataset }) => dataset.cell === focused)?.focus({ preventScroll: true });
}

async function send(url) {
  const taps = waiting(url).slice(0, BATCH);
  const fields = taps.flatMap((tap) => [["id", tap.id], ["tap", `${tap.op} ${tap.value} ${tap.cell}`]]);
  const response = await ask(url, new URLSearchParams(fields));
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  if (!response.ok || response.redirected) {
    const closed = "Their sheet has gone, or you need to sign in again.";
    stuck.set(url, response.status === 409 ? (await response.json()).detail : closed);
    return stuck.get(url);
  }
  const reading = await response.json();
  for (const tap of taps) {
    localStorage.removeItem(PREFIX + tap.id);
    if (reading.refused[tap.id]) refusals.push(`${tap.label}. ${reading.refused[tap.id]}`);
  }
  if (Object.keys(reading.refused).length) banner.open = true;
  if (url === sheet()?.dataset.taps) await show(reading);
  else if (!waiting(url).length && all("[data-filled-by]").some((e) => e.dataset.filledBy === url)) location.reload();
  return waiting(url).length ? send(url) : "";
}

async function poll() {
  const { taps, revision, shape } = sheet().dataset;
  const response = await ask(`${taps}?${new URLSearchParams({ seen: revision, shape })}`);
  // A game that has gone is not asked after again: that would look like guessing at links.
  if (response.status === 404 || response.redirected) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  if (response.status === 200) await show(await response.json());
}

// One exchange at a time, which keeps taps in order and answers from crossing.
async function sync() {
  if (busy) return;
  busy = true;
  try {
    const [urls, problems] = [new Set(waiting().map((tap) => tap.url)), []];
    for (const url of urls) problems.push(stuck.get(url) ?? (await send(url)));
    if (sheet() && !document.hidden && !urls.has(sheet().dataset.taps)) await poll();
    trouble = problems.find(Boolean) ?? "";
  } catch {
    trouble = "No signal";
  }
  busy = false;
  paint();
  if (!trouble && waiting().length) sync();
}

document.addEventListener("submit", (event) => {
  if (event.submitter?.name !== "tap") return;
  enqueue(event.submitter);
  event.preventDefault();
  paint();
  sync();
});
// Finishing must not overtake the taps that it adds up.
document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-after-taps]") || !waiting(sheet().dataset.taps).length) return;
  event.preventDefault();
  trouble ||= "One moment";
  banner.open = true;
  paint();
});
banner.querySelector("button").addEventListener("click", () => {
  for (const tap of waiting()) if (stuck.has(tap.url)) localStorage.removeItem(PREFIX + tap.id);
  stuck.clear();
  refusals = [];
  paint();
});
addEventListener("online", sync);
addEventListener("storage", paint);
document.addEventListener("visibilitychange", sync);
setInterval(sync, POLL_MS);
paint();
if (waiting().length) sync();
