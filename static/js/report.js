// A battle report on a bad signal. Its typing waits in localStorage until the server has it, and
// once it is confirmed it is sent from whichever page is open when the signal returns.

const PREFIX = "report ";
const RETRY_MS = 4000;
const TIMEOUT_MS = 10000;

const form = document.querySelector("form[data-report]");
const banner = document.createElement("div");
// Reports that the server turns away. They are tried again when a page next loads.
const stuckUrls = new Set();
let isSending = false;
let isLeaving = false;

const load = (url) => JSON.parse(localStorage.getItem(PREFIX + url));
const store = (report) => localStorage.setItem(PREFIX + report.url, JSON.stringify(report));
const forget = (url) => localStorage.removeItem(PREFIX + url);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const link = (textContent, href) => element("a", { className: "button", textContent, href });

function storedReports() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => JSON.parse(localStorage.getItem(key)));
}

function storeForm({ confirmed }) {
  const fields = new URLSearchParams(new FormData(form));
  fields.delete("csrfmiddlewaretoken");
  const { report: url, battle, receipt } = form.dataset;
  store({ url, battle, receipt, confirmed, fields: String(fields) });
}

function showTestsDue() {
  for (const test of form.querySelectorAll("[data-shown-by]")) {
    test.hidden = !document.getElementById(test.dataset.shownBy).checked;
  }
}

// The hidden fields come back too: they say what the typing was done against.
function refillForm(report) {
  const fields = new URLSearchParams(report.fields);
  for (const control of form.querySelectorAll("input[name], select[name]")) {
    const values = fields.getAll(control.name);
    if (control.matches("[type=checkbox], [type=radio]")) control.checked = values.includes(control.value);
    else if (values.length) control.value = values[0];
  }
  showTestsDue();
}

function notify(textContent, control) {
  banner.className = "trouble unsent-report notice row";
  banner.role = "status";
  banner.replaceChildren(element("p", { textContent }));
  if (control) banner.append(control);
  document.querySelector("main").prepend(banner);
}

function offerToDiscard(url) {
  const button = element("button", { className: "button", textContent: "Discard" });
  button.addEventListener("click", () => {
    forget(url);
    banner.remove();
  });
  notify("Your report is saved here, but was refused. Sign in again, or discard it if the battle was removed.", button);
}

function post(report) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  return fetch(report.url, {
    method: "POST",
    body: new URLSearchParams(`${report.fields}&confirm=`),
    headers: { Accept: "application/json", "X-CSRFToken": token },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

async function send(report) {
  const response = await post(report);
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  const isReported = (path) => [report.receipt, report.battle].includes(path);
  // The server redirects if it already has this report, as when its first answer was lost.
  const { pathname } = new URL(response.url);
  const isRepeat = isReported(pathname);
  if (!response.ok || (response.redirected && !isRepeat)) {
    stuckUrls.add(report.url);
    return offerToDiscard(report.url);
  }
  const next = isRepeat ? pathname : (await response.json()).next;
  if (load(report.url)?.fields === report.fields) forget(report.url);
  isLeaving = form?.dataset.report === report.url;
  if (isLeaving && next) location.assign(next);
  else if (isLeaving) submitForErrors();
  else if (isReported(next)) notify("Your report has reached the server.", link("See the battle", next));
  else notify("Your report needs another look before it counts.", link("Open it", report.url));
}

// Sent as a plain form, the report is answered by its page with the errors marked.
function submitForErrors() {
  form.append(element("input", { type: "hidden", name: "confirm" }));
  form.submit();
}

async function sendConfirmed() {
  if (isSending) return;
  isSending = true;
  try {
    for (const report of storedReports()) {
      if (report?.confirmed && !stuckUrls.has(report.url)) await send(report);
    }
  } catch {
    form?.classList.toggle("is-behind", Boolean(load(form.dataset.report)));
    notify("No signal. Your report is kept on this phone, and will be sent as soon as there is one.");
  }
  isSending = false;
}

// The browser caches a copy of the page, which it opens when there is no signal, and sometimes when
// there is. The copy is older than the draft, so it gives way to the real page if it can.
async function refreshOfflineCopy(url, isOfflineCopy) {
  const headers = { "Offline-Copy": "yes" };
  await fetch(url, { cache: "reload", headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const [navigation] = performance.getEntriesByType("navigation");
  if (isOfflineCopy && navigation?.type !== "reload" && !load(url)?.confirmed) location.reload();
}

// Typing that the server has saved stays in storage, for any page that is older than that draft.
function markWhenSaved(url, xhr) {
  const sent = load(url);
  xhr.addEventListener("load", () => {
    if (xhr.status !== 200 || new URL(xhr.responseURL).pathname !== url) return;
    form.classList.remove("is-behind");
    const latest = load(url);
    const savedAs = Number(xhr.getResponseHeader("Draft-Revision"));
    if (latest && !latest.confirmed && latest.fields === sent?.fields) store({ ...latest, savedAs });
  });
}

function restoreTyping(url, isOfflineCopy) {
  const report = load(url);
  if (!report) return;
  const pageHasIt = !isOfflineCopy && report.savedAs <= Number(form.dataset.revision);
  if (pageHasIt) return forget(url);
  refillForm(report);
  form.classList.add("is-behind");
  if (report.confirmed || (isOfflineCopy && report.savedAs)) return;
  // Save it as the draft. htmx starts to listen only once the page has loaded.
  addEventListener("load", () => form.querySelector("[hx-post]").dispatchEvent(new Event("retry")));
}

function watchForm(url) {
  form.addEventListener("input", () => {
    if (load(url)?.confirmed) notify("You have changed the report. Confirm it again to send it.");
    storeForm({ confirmed: false });
    showTestsDue();
  });
  // A confirmed report needs no draft, and one would race it.
  form.addEventListener("htmx:beforeRequest", (event) => {
    if (isLeaving || load(url)?.confirmed) event.preventDefault();
  });
  form.addEventListener("htmx:beforeSend", ({ detail }) => markWhenSaved(url, detail.xhr));
  for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
    form.addEventListener(failure, () => form.classList.add("is-behind"));
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter?.name !== "confirm" || isLeaving) return;
    storeForm({ confirmed: true });
    stuckUrls.delete(url);
    sendConfirmed();
  });
}

if (form) {
  const url = form.dataset.report;
  const isOfflineCopy = "offlineCopy" in form.dataset;
  restoreTyping(url, isOfflineCopy);
  watchForm(url);
  navigator.serviceWorker?.register(form.dataset.worker).catch(() => {});
  refreshOfflineCopy(url, isOfflineCopy).catch(() => {});
}
addEventListener("online", sendConfirmed);
setInterval(sendConfirmed, RETRY_MS);
sendConfirmed();
