// Shows a banner when a background request fails, and offers to send it again.

const banner = document.getElementById("trouble");
let failedElement = null;

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  // A request that was replaced by a newer one is neither a success nor a failure.
  if (detail.successful) banner.hidden = true;
});
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    failedElement = detail.elt;
    banner.hidden = false;
  });
}

function retry() {
  if (!banner.hidden) failedElement.dispatchEvent(new Event("retry"));
}
banner.querySelector("button").addEventListener("click", retry);
addEventListener("online", retry);
