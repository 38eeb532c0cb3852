// A tap waits in localStorage until the server has it, and any page of the site sends it on.
// The server ignores an id that it has seen, so a tap is simply sent until it is acknowledged.

const TAP = "tap ";
const SHEET = "sheet ";
const POLL_MS = 2000;
const TIMEOUT_MS = 8000;
const BATCH = 100;
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;
const NO_SIGNAL = "No signal";

const banner = document.getElementById("unsent");
// Sheets that turn their taps away, and why. They are tried again when a page next loads.
const stuck = new Map();
let trouble = "";
let refusals = [];
let busy = false;
// Whether Finish or Report was pressed before the taps had gone.
let tooSoon = false;
// The sheet on this page, if there is one.
let open = null;

export const all = (selector) => [...document.querySelectorAll(selector)];
export const hasNoSignal = () => trouble === NO_SIGNAL;
const isBehind = () => hasNoSignal() || waiting(open?.url()).length > 0;
const stored = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

// A key for each tap, so that two tabs cannot overwrite each other's.
export function waiting(url) {
  return stored(TAP)
    .map((key) => JSON.parse(localStorage[key]))
    .filter((tap) => !url || tap.url === url)
    .sort((a, b) => a.place - b.place);
}

export function enqueue(tap) {
  // randomUUID exists only over HTTPS, and a club's LAN has none.
  const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
  const place = (waiting().at(-1)?.place ?? 0) + 1;
  localStorage[TAP + id] = JSON.stringify({ ...tap, id, place });
  refusals = refusals.filter((refusal) => refusal.late);
  if (!refusals.length) banner.open = false;
  paint();
  sync();
}

// A refusal that comes `late`, from the server, stays until it is dismissed.
export function refuse(tap, reason, late = false) {
  refusals = refusals.filter((refusal) => refusal.late);
  refusals.push({ text: `${tap.label}. ${reason}`, late });
  banner.open = true;
  paint();
}

// What the server last said of a sheet, and where its reader was.
export const recall = (url) => JSON.parse(localStorage[SHEET + url] ?? "{}");

export function remember(url, news) {
  localStorage[SHEET + url] = JSON.stringify({ ...recall(url), ...news, at: Date.now() });
}

export function watch(sheet) {
  open = sheet;
  paint();
  sync();
}

// Screen readers announce an output again whenever it is written.
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function paint() {
  open?.paint();
  const taps = waiting();
  const held = trouble ? taps : [];
  tooSoon &&= isBehind();
  banner.hidden = !held.length && !refusals.length && !tooSoon;
  const count = `${held.length} ${held.length > 1 ? "taps" : "tap"} unsent. ${trouble}`;
  const otherwise = refusals.length ? "Not counted" : "Not yet";
  write(banner.querySelector("summary"), held.length ? count : otherwise);
  const lines = [...refusals.map(({ text }) => `Not counted: ${text}`), ...held.map((tap) => tap.label)];
  if (tooSoon) lines.unshift("Press it again when the page says “All sent”.");
  const items = lines.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  banner.querySelector("ol").replaceChildren(...items);
  banner.querySelector("button").hidden = !stuck.size && !refusals.length;
  write(banner.querySelector("button"), stuck.size ? "Discard" : "OK");
  const state = stuck.size ? "Not sent" : trouble || (taps.length ? "Sending…" : "All sent");
  for (const note of all("[data-sent]")) write(note, state);
}

export function ask(url, options) {
  return fetch(url, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS), ...options });
}

async function send(url) {
  const taps = waiting(url).slice(0, BATCH);
  if (!taps.length) return;
  const fields = taps.flatMap((tap) => [["id", tap.id], ["tap", `${tap.op} ${tap.value} ${tap.cell}`]]);
  const headers = { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "" };
  const response = await ask(url, { method: "POST", body: new URLSearchParams(fields), headers });
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  if (!response.ok || response.redirected) {
    const closed = "Their sheet has gone, or you need to sign in again.";
    return stuck.set(url, response.status === 409 ? (await response.json()).detail : closed);
  }
  const reading = await response.json();
  remember(url, { reading });
  for (const tap of taps) localStorage.removeItem(TAP + tap.id);
  for (const tap of taps) if (reading.refused[tap.id]) refuse(tap, reading.refused[tap.id], true);
  if (waiting(url).length) return send(url);
  if (all("[data-filled-by]").some((form) => form.dataset.filledBy === url)) location.reload();
}

// One exchange at a time, which keeps taps in order and answers from crossing.
async function sync() {
  if (busy) return;
  busy = true;
  const sendable = () => waiting().map((tap) => tap.url).filter((url) => !stuck.has(url));
  try {
    const urls = new Set(sendable());
    for (const url of urls) await send(url);
    if (!document.hidden) await open?.catchUp(urls);
    trouble = [...stuck.values()][0] ?? "";
  } catch {
    trouble = NO_SIGNAL;
  }
  busy = false;
  paint();
  if (trouble !== NO_SIGNAL && sendable().length) sync();
}

// Finishing must not overtake the taps that it adds up, nor lose the page for want of a signal.
document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-after-taps]") || !isBehind()) return;
  event.preventDefault();
  tooSoon = true;
  banner.open = true;
  paint();
});
banner.querySelector("button").addEventListener("click", () => {
  for (const tap of waiting()) if (stuck.has(tap.url)) localStorage.removeItem(TAP + tap.id);
  stuck.clear();
  refusals = [];
  banner.open = false;
  paint();
});
addEventListener("online", sync);
addEventListener("storage", paint);
document.addEventListener("visibilitychange", sync);
setInterval(sync, POLL_MS);
for (const key of stored(SHEET)) {
  if (JSON.parse(localStorage[key]).at < Date.now() - KEPT_MS) localStorage.removeItem(key);
}
paint();
if (waiting().length) sync();
