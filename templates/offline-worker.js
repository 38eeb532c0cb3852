// Opens the browser's own copy of a page when the server cannot be reached. It stores nothing itself.

const TIMEOUT_MS = 5000;

// Fails here, where the copy can still stand in, if the signal is lost part of the way through.
async function withWholeBody(response) {
  await response.clone().blob();
  return response;
}

async function copyOf(url) {
  const fromCache = { cache: "only-if-cached", mode: "same-origin" };
  const response = await fetch(new URL(url).pathname, fromCache).catch(() => null);
  return response?.headers.has("{{ header }}") ? withWholeBody(response) : null;
}

async function freshOrCopy(request) {
  // The copy comes first, because a request that hangs keeps the cache's entry locked.
  const copy = await copyOf(request.url);
  if (!copy) return fetch(request);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const fromServer = { cache: "no-store", redirect: "manual", signal };
  const answer = await fetch(request, fromServer).then(withWholeBody).catch(() => null);
  // A proxy answers 502 and above for a server that it cannot reach.
  return answer && answer.status < 502 ? answer : copy;
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { mode, method } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(freshOrCopy(event.request));
});
