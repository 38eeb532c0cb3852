// A battle report on a bad signal. Its typing waits in localStorage until the server has it, and
// once it is confirmed it is sent from whichever page is open when the signal returns.

const PREFIX = "report ";
const RETRY_MS = 4000;
const TIMEOUT_MS = 10000;

const form = document.querySelector("form[data-report]");
const banner = document.createElement("div");
// Reports that the server turns away. They are tried again when a page next loads.
const stuck = new Set();
let busy = false;
let leaving = false;

const read = (url) => JSON.parse(localStorage.getItem(PREFIX + url));
const store = (kept) => localStorage.setItem(PREFIX + kept.url, JSON.stringify(kept));
const forget = (url) => localStorage.removeItem(PREFIX + url);
const isOpen = (url) => form?.dataset.report === url;

function typed() {
  const fields = new URLSearchParams(new FormData(form));
  fields.delete("csrfmiddlewaretoken");
  return String(fields);
}

function keep(confirmed) {
  const { report: url, battle } = form.dataset;
  store({ url, battle, confirmed, fields: typed() });
}

// The hidden fields come back too: they say what the typing was done against.
function refill(kept) {
  const fields = new URLSearchParams(kept.fields);
  for (const control of form.querySelectorAll("input[name], select[name]")) {
    const values = fields.getAll(control.name);
    if (control.matches("[type=checkbox], [type=radio]")) control.checked = values.includes(control.value);
    else if (values.length) control.value = values[0];
  }
}

function say(textContent, control) {
  banner.className = "trouble kept notice row";
  banner.role = "status";
  banner.replaceChildren(Object.assign(document.createElement("p"), { textContent }));
  if (control) banner.append(control);
  document.querySelector("main").prepend(banner);
}

function link(textContent, href) {
  return Object.assign(document.createElement("a"), { className: "button", textContent, href });
}

function offerToDiscard(url) {
  const button = Object.assign(document.createElement("button"), { className: "button", textContent: "Discard" });
  button.addEventListener("click", () => {
    forget(url);
    banner.remove();
  });
  say("Your report is kept, but was turned away. Sign in again, or discard it if its battle has gone.", button);
}

async function send(kept) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  const response = await fetch(kept.url, {
    method: "POST",
    body: new URLSearchParams(`${kept.fields}&confirm=`),
    headers: { Accept: "application/json", "X-CSRFToken": token },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  // A report that had arrived before, though its answer had not, is led on to its battle.
  const repeated = new URL(response.url).pathname === kept.battle;
  if (!response.ok || (response.redirected && !repeated)) {
    stuck.add(kept.url);
    return offerToDiscard(kept.url);
  }
  const { next } = repeated ? { next: kept.battle } : await response.json();
  if (read(kept.url)?.fields === kept.fields) forget(kept.url);
  leaving = isOpen(kept.url);
  if (leaving) return next ? location.assign(next) : showErrors();
  if (next === kept.battle) say("Your report has reached the server.", link("See the battle", next));
  else say("Your report needs another look before it counts.", link("Open it", kept.url));
}

// As a plain form, whose answer is the page with its errors.
function showErrors() {
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "confirm" }));
  form.submit();
}

async function sendConfirmed() {
  if (busy) return;
  busy = true;
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  try {
    for (const kept of keys.map((key) => read(key.slice(PREFIX.length)))) {
      if (kept?.confirmed && !stuck.has(kept.url)) await send(kept);
    }
  } catch {
    form?.classList.toggle("is-behind", Boolean(read(form.dataset.report)));
    say("No signal. Your report is kept on this phone, and will be sent as soon as there is one.");
  }
  busy = false;
}

// The browser keeps a copy of the page, which it opens when there is no signal, and sometimes when
// there is. The copy is older than the draft, so it gives way to the real page if it can.
async function tendCopy(url, isCopy) {
  const headers = { "Offline-Copy": "yes" };
  await fetch(url, { cache: "reload", headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (isCopy && !reloaded && !read(url)?.confirmed) location.reload();
}

// Typing that the server has saved is still kept, for any page that is older than that draft.
function markSaved(url, xhr) {
  const sent = read(url);
  xhr.addEventListener("load", () => {
    if (xhr.status !== 200 || new URL(xhr.responseURL).pathname !== url) return;
    form.classList.remove("is-behind");
    const now = read(url);
    const savedAs = Number(xhr.getResponseHeader("Draft-Revision"));
    if (now && !now.confirmed && now.fields === sent?.fields) store({ ...now, savedAs });
  });
}

function watch(url) {
  const isCopy = "offlineCopy" in form.dataset;
  if (read(url)?.savedAs <= Number(form.dataset.revision) && !isCopy) forget(url);
  const kept = read(url);
  if (kept) {
    refill(kept);
    form.classList.add("is-behind");
  }
  // htmx starts to listen only once the page has loaded.
  if (kept && !kept.confirmed && !(isCopy && kept.savedAs)) {
    addEventListener("load", () => form.querySelector("[hx-post]").dispatchEvent(new Event("retry")));
  }

  form.addEventListener("input", () => {
    if (read(url)?.confirmed) say("You have changed the report. Confirm it again to send it.");
    keep(false);
  });
  // A confirmed report needs no draft, and one would race it.
  form.addEventListener("htmx:beforeRequest", (event) => {
    if (leaving || read(url)?.confirmed) event.preventDefault();
  });
  form.addEventListener("htmx:beforeSend", ({ detail }) => markSaved(url, detail.xhr));
  for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
    form.addEventListener(failure, () => form.classList.add("is-behind"));
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter?.name !== "confirm") return;
    if (leaving) return;
    keep(true);
    stuck.delete(url);
    sendConfirmed();
  });
  navigator.serviceWorker?.register(form.dataset.worker).catch(() => {});
  tendCopy(url, isCopy).catch(() => {});
}

if (form) watch(form.dataset.report);
addEventListener("online", sendConfirmed);
setInterval(sendConfirmed, RETRY_MS);
sendConfirmed();
