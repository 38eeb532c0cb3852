// Shows a sheet as the server will have it: its last reading, with this phone's unsent taps applied.

// A static file's address holds its hash, which only the page knows.
const load = (id) => import(document.getElementById(id).href);
const [{ Sums }, taps] = await Promise.all([load("formulas-js"), load("taps-js")]);
const { all, recall, remember, request, setText, unsent } = taps;

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;

const root = () => document.querySelector("[data-taps]");
const tapsUrl = () => root().dataset.taps;
const embeddedJson = (id) => JSON.parse(document.getElementById(id).textContent);
const script = document.querySelector("[data-worker]");
let rules;
// A link opens the browser's offline copy even when there is a signal, and its words may be out of date.
let showsOfflineCopy = script.hasAttribute("data-offline-copy");
let hasSavedOfflineCopy = false;
let lastTap = null;

function reading() {
  return recall(tapsUrl()).reading ?? embeddedJson("reading");
}

function withUnsentTaps() {
  const sheet = new Sums(rules, reading().cells);
  for (const tap of unsent(tapsUrl())) sheet.tap(tap);
  return sheet;
}

function paint() {
  const sheet = withUnsentTaps();
  fillSlots(sheet);
  for (const part of all("[data-while]")) part.hidden = !sheet.get(part.dataset.while);
  for (const part of all("[data-offered]")) part.hidden = !sheet.offers(part.dataset.offered);
  openQuestions(sheet);
  for (const figure of all("[data-figure]")) setText(figure, sheet.value(["words", figure.dataset.figure]));
  for (const input of all("[data-revision]")) input.value = reading().revision;
  paintCells(sheet);
}

// The page has each card once, as a blank. A slot copies it, changing the prefix of its cells' names.
function fillSlots(sheet) {
  for (const slot of all("[data-blank]")) {
    if (!sheet.get(slot.dataset.while) || slot.childElementCount) continue;
    const blank = document.getElementById(slot.dataset.blank);
    slot.innerHTML = blank.innerHTML.replaceAll(blank.dataset.prefix, slot.dataset.prefix);
  }
}

// A list opens when its question is asked and closes when it is answered. In between, the user may toggle it.
function openQuestions(sheet) {
  for (const list of all("[data-opened-by]")) {
    const asking = sheet.get(list.dataset.openedBy) > 0;
    if (asking === list.hasAttribute("data-asking")) continue;
    list.toggleAttribute("data-asking", asking);
    list.open = asking;
    if (asking) list.scrollIntoView({ block: "center" });
  }
}

function paintCells(sheet) {
  const unsentCells = new Set(unsent(tapsUrl()).map((tap) => tap.cell));
  for (const cell of all("[data-cell]")) {
    const name = cell.dataset.cell;
    const value = sheet.get(name);
    cell.classList.toggle("is-unsent", unsentCells.has(name));
    if (cell.matches("button")) {
      cell.setAttribute("aria-pressed", value > 0);
      cell.value = `set ${value ? 0 : 1} ${name}`;
    } else {
      setText(cell.querySelector("output"), String(value));
    }
  }
}

// The view is the round and the player that this phone is showing.
function rememberView() {
  const chosen = all("[data-taps] [type=radio]:checked").map((radio) => [radio.name, radio.value]);
  remember(tapsUrl(), { view: Object.fromEntries(chosen) });
}

function showView(view) {
  for (const radio of all("[data-taps] [type=radio]")) {
    if (view[radio.name] === radio.value) radio.checked = true;
  }
  rememberView();
}

// The page may be an old copy, or may already count a tap whose answer was lost. So a reading that
// this phone has stored comes first, until the next exchange.
function setUp(view) {
  rules = embeddedJson("rules");
  if (!recall(tapsUrl()).reading) remember(tapsUrl(), { reading: embeddedJson("reading") });
  showView(view);
}

// The browser caches this answer, and opens it when there is no signal.
async function fetchOfflineCopy() {
  const response = await request(location.pathname, { cache: "reload", headers: { "Offline-Copy": "yes" } });
  if (response.redirected) return location.assign(response.url);
  if (!response.ok) throw new Error(response.statusText);
  const html = await response.text();
  hasSavedOfflineCopy = true;
  return html;
}

async function replaceSheet() {
  const page = new DOMParser().parseFromString(await fetchOfflineCopy(), "text/html");
  const freshRoot = page.querySelector("[data-taps]");
  showsOfflineCopy = false;
  if (!freshRoot) return;
  const { view = {} } = recall(tapsUrl());
  const focusedCell = document.activeElement.dataset.cell;
  const openLists = all("details[id][open]");
  root().replaceWith(freshRoot);
  setUp(view);
  paint();
  for (const { id } of openLists) document.getElementById(id)?.setAttribute("open", "");
  const toFocus = all("[data-cell]").find((cell) => cell.dataset.cell === focusedCell);
  toFocus?.focus({ preventScroll: true });
}

async function poll() {
  const { revision, shape } = reading();
  const address = new URL(tapsUrl(), location);
  address.searchParams.set("seen", revision);
  address.searchParams.set("shape", shape);
  const response = await request(address);
  // Stop polling a game that has gone: to the server, that would look like guessing at links.
  if (response.status === 404 || response.redirected) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  if (response.status === 200) remember(tapsUrl(), { reading: await response.json() });
}

async function catchUp(urlsJustSent) {
  if (!urlsJustSent.has(tapsUrl())) await poll();
  paint();
  if (showsOfflineCopy || reading().shape !== root().dataset.shape) await replaceSheet();
  else if (!hasSavedOfflineCopy) await fetchOfflineCopy();
}

// A tap can move the page, and then the second half of a double tap would land on something else.
function isStrayDoubleTap(event, button) {
  const byKeyboard = !event.detail;
  if (!lastTap || lastTap.button === button || byKeyboard) return false;
  const distance = Math.hypot(event.clientX - lastTap.event.clientX, event.clientY - lastTap.event.clientY);
  return distance < FINGER_PX && event.timeStamp - lastTap.event.timeStamp < DOUBLE_TAP_MS;
}

function changeInWords(op, value) {
  if (op === "add") return value > 0 ? " +1" : " −1";
  return value > 0 ? "" : ", taken back";
}

function tapOf(button) {
  const [, op, digits, cell] = button.value.match(/(\S+) (\S+) (.+)/);
  const value = Number(digits);
  const { where } = button.closest("[data-where]").dataset;
  const { label } = button.closest("[data-label]").dataset;
  return { url: tapsUrl(), op, value, cell, label: `${where}: ${label}${changeInWords(op, value)}` };
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=tap]");
  if (isStrayDoubleTap(event, button)) return event.preventDefault();
  if (!button) return;
  event.preventDefault();
  lastTap = { event, button };
  const tap = tapOf(button);
  const refusal = withUnsentTaps().tap(tap);
  if (refusal) taps.showRefusal(tap, refusal);
  else taps.enqueue(tap);
});
document.addEventListener("change", rememberView);
// Without a service worker, a reload with no signal would show the browser's error page.
addEventListener("beforeunload", (event) => {
  if (taps.hasNoSignal() && !navigator.serviceWorker?.controller) event.preventDefault();
});

const viewInAddress = Object.fromEntries(new URLSearchParams(location.search));
setUp({ ...recall(tapsUrl()).view, ...viewInAddress });
// The offline copy is cached under the bare address.
history.replaceState(null, "", location.pathname);
navigator.serviceWorker?.register(script.dataset.worker).catch(() => {});
taps.watch({ url: tapsUrl, paint, catchUp });
