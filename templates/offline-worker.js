// Opens the browser's own copy of a page when the server cannot be reached. It stores nothing itself.

const PATIENCE_MS = 5000;

async function whole(response) {
  await response.clone().blob();
  return response;
}

async function copyOf(url) {
  const kept = { cache: "only-if-cached", mode: "same-origin" };
  const response = await fetch(new URL(url).pathname, kept).catch(() => null);
  return response?.headers.has("{{ header }}") ? whole(response) : null;
}

async function open(request) {
  // The copy comes first, because a request that hangs keeps the cache's entry locked.
  const copy = await copyOf(request.url);
  if (!copy) return fetch(request);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const fresh = { cache: "no-store", redirect: "manual", signal };
  const answer = await fetch(request, fresh).then(whole).catch(() => null);
  // A proxy answers 502 and above for a server that it cannot reach.
  return answer && answer.status < 502 ? answer : copy;
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { mode, method } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(open(event.request));
});
