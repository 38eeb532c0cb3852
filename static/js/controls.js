// Steppers, and buttons that copy or print. Without script they stay hidden, and their inputs still work.

function revealButtons(root) {
  for (const button of root.querySelectorAll("[data-step], [data-copy], [data-print]")) button.hidden = false;
}

function increment(button) {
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

// A browser will not send a form with an invalid field, and says nothing if it cannot show the field.
// So open the groups around each one, and leave out of this submission any that is still hidden.
function showOrSkipInvalidFields(form) {
  for (const field of form.querySelectorAll("input:invalid, select:invalid, textarea:invalid")) {
    for (const group of form.querySelectorAll("details")) {
      if (group.contains(field)) group.open = true;
    }
    if (field.getClientRects().length) continue;
    field.disabled = true;
    setTimeout(() => (field.disabled = false));
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  // Enter in a field clicks its form's first button, so this sees every way of sending.
  if (button.type === "submit" && button.form) showOrSkipInvalidFields(button.form);
  if (button.matches("[data-step]")) increment(button);
  if (button.matches("[data-copy]")) copy(button);
  if (button.matches("[data-print]")) print();
});
document.addEventListener("change", ({ target }) => {
  const points = target.selectedOptions?.[0]?.dataset.points;
  if (points !== undefined) target.form.elements.points.value = points;
});
document.addEventListener("htmx:load", ({ target }) => revealButtons(target));
revealButtons(document);
