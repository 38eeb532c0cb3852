// A tap waits in localStorage until the server has it, and any page of the site sends it on.
// The server ignores an id that it has seen, so a tap is simply sent until it is acknowledged.

const TAP_PREFIX = "tap ";
const SHEET_PREFIX = "sheet ";
const POLL_MS = 2000;
const TIMEOUT_MS = 8000;
const BATCH_SIZE = 100;
const SHEET_LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;
const NO_SIGNAL = "No signal";

const banner = document.getElementById("unsent");
// Sheets that turn their taps away, and why. They are tried again when a page next loads.
const stuckSheets = new Map();
// Why taps are not getting through, or "" if they are.
let trouble = "";
let refusals = [];
let isSyncing = false;
// Whether Finish or Report was pressed before the taps had gone.
let pressedTooSoon = false;
// The sheet on this page, if there is one.
let openSheet = null;

export const all = (selector) => [...document.querySelectorAll(selector)];
export const hasNoSignal = () => trouble === NO_SIGNAL;
const isBehind = () => hasNoSignal() || unsent(openSheet?.url()).length > 0;
const storedKeys = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));
const dequeue = (tap) => localStorage.removeItem(TAP_PREFIX + tap.id);

// The unsent taps of one sheet, or of every sheet, oldest first.
export function unsent(url) {
  return storedKeys(TAP_PREFIX)
    .map((key) => JSON.parse(localStorage[key]))
    .filter((tap) => !url || tap.url === url)
    .sort((one, other) => one.place - other.place);
}

// randomUUID exists only over HTTPS, and a club's LAN has none.
function randomId() {
  const numbers = crypto.getRandomValues(new Uint32Array(3));
  return [...numbers].map((number) => number.toString(36)).join("");
}

export function enqueue(tap) {
  const id = randomId();
  const place = (unsent().at(-1)?.place ?? 0) + 1;
  // Each tap has a key of its own, so that two tabs cannot overwrite each other's.
  localStorage[TAP_PREFIX + id] = JSON.stringify({ ...tap, id, place });
  dropLocalRefusals();
  if (!refusals.length) banner.open = false;
  paint();
  sync();
}

export function showRefusal(tap, reason, { byServer = false } = {}) {
  dropLocalRefusals();
  refusals.push({ text: `${tap.label}. ${reason}`, byServer });
  banner.open = true;
  paint();
}

// The server's refusals come some time after their taps, so they stay until they are dismissed.
function dropLocalRefusals() {
  refusals = refusals.filter((refusal) => refusal.byServer);
}

// The server's last reading of a sheet, and the part of it that this phone was showing.
export const recall = (url) => JSON.parse(localStorage[SHEET_PREFIX + url] ?? "{}");

export function remember(url, changes) {
  localStorage[SHEET_PREFIX + url] = JSON.stringify({ ...recall(url), ...changes, at: Date.now() });
}

function forgetOldSheets() {
  for (const key of storedKeys(SHEET_PREFIX)) {
    const age = Date.now() - JSON.parse(localStorage[key]).at;
    if (age > SHEET_LIFETIME_MS) localStorage.removeItem(key);
  }
}

export function watch(sheet) {
  openSheet = sheet;
  paint();
  sync();
}

// Screen readers announce an output again whenever it is written.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function paint() {
  openSheet?.paint();
  pressedTooSoon &&= isBehind();
  paintBanner(trouble ? unsent() : []);
  for (const note of all("[data-sent]")) setText(note, sendingStatus());
}

function sendingStatus() {
  if (stuckSheets.size) return "Not sent";
  if (trouble) return trouble;
  return unsent().length ? "Sending…" : "All sent";
}

function paintBanner(heldTaps) {
  const lines = [...refusals.map(({ text }) => `Not counted: ${text}`), ...heldTaps.map((tap) => tap.label)];
  if (pressedTooSoon) lines.unshift("Press it again when the page says “All sent”.");
  const items = lines.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  banner.hidden = !lines.length;
  setText(banner.querySelector("summary"), bannerTitle(heldTaps.length));
  banner.querySelector("ol").replaceChildren(...items);

  const button = banner.querySelector("button");
  button.hidden = !stuckSheets.size && !refusals.length;
  setText(button, stuckSheets.size ? "Discard" : "OK");
}

function bannerTitle(heldCount) {
  if (heldCount) return `${heldCount} ${heldCount > 1 ? "taps" : "tap"} unsent. ${trouble}`;
  return refusals.length ? "Not counted" : "Not yet";
}

export function request(url, options) {
  return fetch(url, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS), ...options });
}

function post(url, taps) {
  const body = new URLSearchParams();
  for (const tap of taps) {
    body.append("id", tap.id);
    body.append("tap", `${tap.op} ${tap.value} ${tap.cell}`);
  }
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  return request(url, { method: "POST", body, headers: { "X-CSRFToken": token } });
}

async function whyTurnedAway(response) {
  if (response.status !== 409) return "Their sheet was removed, or you need to sign in again.";
  const { detail } = await response.json();
  return detail;
}

async function send(url) {
  const taps = unsent(url).slice(0, BATCH_SIZE);
  if (!taps.length) return;
  const response = await post(url, taps);
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  if (!response.ok || response.redirected) {
    stuckSheets.set(url, await whyTurnedAway(response));
    return;
  }
  const reading = await response.json();
  remember(url, { reading });
  taps.forEach(dequeue);
  for (const tap of taps) {
    const reason = reading.refused[tap.id];
    if (reason) showRefusal(tap, reason, { byServer: true });
  }
  if (unsent(url).length) return send(url);
  // A report that these taps fill in was drawn without them.
  if (all("[data-filled-by]").some((form) => form.dataset.filledBy === url)) location.reload();
}

function urlsToSend() {
  const urls = unsent().map((tap) => tap.url);
  return new Set(urls.filter((url) => !stuckSheets.has(url)));
}

// One exchange at a time, which keeps taps in order and answers from crossing.
async function sync() {
  if (isSyncing) return;
  isSyncing = true;
  try {
    const urls = urlsToSend();
    for (const url of urls) await send(url);
    if (!document.hidden) await openSheet?.catchUp(urls);
    const [firstReason = ""] = stuckSheets.values();
    trouble = firstReason;
  } catch {
    trouble = NO_SIGNAL;
  }
  isSyncing = false;
  paint();
  if (!hasNoSignal() && urlsToSend().size) sync();
}

// Finishing must not overtake the taps that it adds up, nor lose the page for want of a signal.
function holdBackFinish(event) {
  if (!event.target.closest("[data-after-taps]") || !isBehind()) return;
  event.preventDefault();
  pressedTooSoon = true;
  banner.open = true;
  paint();
}

function discardStuckTapsAndRefusals() {
  for (const tap of unsent()) {
    if (stuckSheets.has(tap.url)) dequeue(tap);
  }
  stuckSheets.clear();
  refusals = [];
  banner.open = false;
  paint();
}

document.addEventListener("click", holdBackFinish);
banner.querySelector("button").addEventListener("click", discardStuckTapsAndRefusals);
addEventListener("online", sync);
addEventListener("storage", paint);
document.addEventListener("visibilitychange", sync);
setInterval(sync, POLL_MS);
forgetOldSheets();
paint();
if (unsent().length) sync();
