// Opens the browser's own copy of a page when the server cannot be reached. It stores nothing itself.

const PATIENCE_MS = 5000;

async function copyOf(url) {
  const kept = { cache: "only-if-cached", mode: "same-origin" };
  const response = await fetch(new URL(url).pathname, kept).catch(() => null);
  return response?.headers.has("{{ header }}") ? response : null;
}

async function open(request) {
  const answer = fetch(request);
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const prompt = await Promise.race([answer, slow]).catch(() => null);
  // A proxy answers 502 and above for a server that it cannot reach.
  if (prompt && prompt.status < 502) return prompt;
  return (await copyOf(request.url)) ?? answer;
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { mode, method } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(open(event.request));
});
