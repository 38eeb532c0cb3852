// Shows the number of things on the desk, and asks again whenever the officer comes back to the page.

const badge = document.getElementById("desk-count");

async function refresh() {
  if (document.hidden) return;
  const response = await fetch(badge.dataset.url, { cache: "no-store", redirect: "error" }).catch(() => null);
  // With no answer there is no number, which is better than an old one.
  const count = response?.ok ? Number(await response.text()) : 0;
  badge.textContent = count || "";
}

addEventListener("pageshow", refresh);
addEventListener("online", refresh);
document.addEventListener("visibilitychange", refresh);
