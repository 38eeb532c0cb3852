// Shows a sheet as the server will have it: its last reading, with this phone's unsent taps applied.

// A static file's address holds its hash, which only the page knows.
const load = (id) => import(document.getElementById(id).href);
const [{ Spreadsheet }, taps] = await Promise.all([load("formulas-js"), load("taps-js")]);
const { all, ask, recall, remember, waiting, write } = taps;

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;

const root = () => document.querySelector("[data-taps]");
const url = () => root().dataset.taps;
const embedded = (id) => JSON.parse(document.getElementById(id).textContent);
const script = document.querySelector("[data-worker]");
let rules;
// A link opens the browser's copy even when there is a signal, and its words may be out of date.
let isOld = script.hasAttribute("data-kept");
let hasCopy = false;
let lastTap = null;

function reading() {
  return recall(url()).reading ?? embedded("reading");
}

function current() {
  const sheet = new Spreadsheet(rules, reading().cells);
  for (const tap of waiting(url())) sheet.tap(tap);
  return sheet;
}

// A blank is written for one place on the sheet, and its names begin with that place's prefix.
function fillFromBlank(slot) {
  const blank = document.getElementById(slot.dataset.blank);
  slot.innerHTML = blank.innerHTML.replaceAll(blank.dataset.prefix, slot.dataset.prefix);
}

function paint() {
  const sheet = current();
  for (const slot of all("[data-blank]")) {
    if (sheet.get(slot.dataset.while) && !slot.childElementCount) fillFromBlank(slot);
  }
  for (const part of all("[data-while]")) part.hidden = !sheet.get(part.dataset.while);
  for (const part of all("[data-offered]")) part.hidden = !sheet.offers(part.dataset.offered);
  for (const list of all("[data-opened-by]")) {
    const asking = sheet.get(list.dataset.openedBy) > 0;
    if (asking === list.hasAttribute("data-asking")) continue;
    list.open = list.toggleAttribute("data-asking", asking);
    if (asking) list.scrollIntoView({ block: "center" });
  }
  for (const figure of all("[data-figure]")) write(figure, sheet.value(["words", figure.dataset.figure]));
  for (const input of all("[data-revision]")) input.value = reading().revision;
  const unsent = new Set(waiting(url()).map((tap) => tap.cell));
  for (const cell of all("[data-cell]")) {
    const name = cell.dataset.cell;
    const value = sheet.get(name);
    cell.classList.toggle("is-unsent", unsent.has(name));
    if (cell.matches("button")) {
      cell.setAttribute("aria-pressed", value > 0);
      cell.value = `set ${value ? 0 : 1} ${name}`;
    } else write(cell.querySelector("output"), String(value));
  }
}

// The round and the column that this phone is on.
function rememberView() {
  const chosen = all("[data-taps] [type=radio]:checked").map((radio) => [radio.name, radio.value]);
  remember(url(), { view: Object.fromEntries(chosen) });
}

function turnTo(view) {
  for (const radio of all("[data-taps] [type=radio]")) {
    if (view[radio.name] === radio.value) radio.checked = true;
  }
  rememberView();
}

// The page may be an old copy, or may already count a tap whose answer was lost. So a reading that
// this phone has kept comes first, until the next exchange.
function begin(view) {
  rules = embedded("rules");
  if (!recall(url()).reading) remember(url(), { reading: embedded("reading") });
  turnTo(view);
}

// The browser keeps this answer, and opens it when there is no signal.
async function fetchCopy() {
  const response = await ask(location.pathname, { cache: "reload", headers: { "Offline-Copy": "yes" } });
  if (response.redirected) return location.assign(response.url);
  if (!response.ok) throw new Error(response.statusText);
  const html = await response.text();
  hasCopy = true;
  return html;
}

async function replaceSheet() {
  const page = new DOMParser().parseFromString(await fetchCopy(), "text/html");
  const fresh = page.querySelector("[data-taps]");
  isOld = false;
  if (!fresh) return;
  const { view = {} } = recall(url());
  const focused = document.activeElement.dataset.cell;
  const opened = all("details[id][open]");
  root().replaceWith(fresh);
  begin(view);
  paint();
  for (const { id } of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused) all("[data-cell]").find(({ dataset }) => dataset.cell === focused)?.focus({ preventScroll: true });
}

async function poll() {
  const { revision, shape } = reading();
  const address = new URL(url(), location);
  address.searchParams.set("seen", revision);
  address.searchParams.set("shape", shape);
  const response = await ask(address);
  // A game that has gone is not asked after again: that would look like guessing at links.
  if (response.status === 404 || response.redirected) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  if (response.status === 200) remember(url(), { reading: await response.json() });
}

async function catchUp(justSent) {
  if (!justSent.has(url())) await poll();
  paint();
  if (isOld || reading().shape !== root().dataset.shape) await replaceSheet();
  else if (!hasCopy) await fetchCopy();
}

// A tap can move the page, and then the second half of a double tap would land on something else.
function strayed(event, button) {
  if (!lastTap || lastTap.button === button || !event.detail) return false;
  const distance = Math.hypot(event.clientX - lastTap.event.clientX, event.clientY - lastTap.event.clientY);
  return distance < FINGER_PX && event.timeStamp - lastTap.event.timeStamp < DOUBLE_TAP_MS;
}

function tapOf(button) {
  const [, op, value, cell] = button.value.match(/(\S+) (\S+) (.+)/);
  const changes = op === "add" ? [" −1", " +1"] : [", taken back", ""];
  const { where } = button.closest("[data-where]").dataset;
  const { label } = button.closest("[data-label]").dataset;
  return { url: url(), op, value: Number(value), cell, label: `${where}: ${label}${changes[Number(value > 0)]}` };
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=tap]");
  if (strayed(event, button)) return event.preventDefault();
  if (!button) return;
  event.preventDefault();
  lastTap = { event, button };
  const tap = tapOf(button);
  const reason = current().tap(tap);
  if (reason) taps.refuse(tap, reason);
  else taps.enqueue(tap);
});
document.addEventListener("change", rememberView);
// Without a service worker, a reload with no signal would show the browser's error page.
addEventListener("beforeunload", (event) => {
  if (taps.hasNoSignal() && !navigator.serviceWorker?.controller) event.preventDefault();
});

begin({ ...recall(url()).view, ...Object.fromEntries(new URLSearchParams(location.search)) });
// The copy is kept under the bare address.
history.replaceState(null, "", location.pathname);
navigator.serviceWorker?.register(script.dataset.worker).catch(() => {});
taps.watch({ url, paint, catchUp });
