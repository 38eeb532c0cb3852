// Steppers, and buttons that copy or print. They stay hidden without script, and their inputs still work.

const BUTTONS = "[data-step], [data-copy], [data-print]";

function reveal(root) {
  for (const button of root.querySelectorAll(BUTTONS)) button.hidden = false;
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  const next = (Number(input.value) || 0) + Number(button.dataset.step);
  input.value = Math.min(Math.max(next, Number(input.min)), Number(input.max));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function copy(button) {
  button.parentElement.querySelector("input").select();
  // The Clipboard API exists only over HTTPS, and a club's LAN has none.
  if (document.execCommand("copy")) button.textContent = "Copied";
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(BUTTONS);
  if (button?.matches("[data-print]")) print();
  else if (button) ("step" in button.dataset ? step : copy)(button);
});
document.addEventListener("htmx:load", ({ target }) => reveal(target));
reveal(document);
