// Steppers, and buttons that copy or print. They stay hidden without script, and their inputs still work.
// Also, a field that is hidden never blocks its form.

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

// A browser will not send a form with an invalid field, and says nothing if it cannot show it.
function unblock(form) {
  for (const field of form.querySelectorAll("input:invalid, select:invalid, textarea:invalid")) {
    for (const group of form.querySelectorAll("details")) if (group.contains(field)) group.open = true;
    if (field.getClientRects().length) continue;
    field.disabled = true;
    setTimeout(() => (field.disabled = false));
  }
}

// Enter in a field clicks its form's first button, so this sees every way of sending.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.type === "submit" && button.form) unblock(button.form);
});
document.addEventListener("click", ({ target }) => {
  const button = target.closest(BUTTONS);
  if (button?.matches("[data-print]")) print();
  else if (button) ("step" in button.dataset ? step : copy)(button);
});
document.addEventListener("htmx:load", ({ target }) => reveal(target));
reveal(document);
