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

function send(input) {
  // After Back, another file is another request.
  input.form.elements.request_key.value += input.files[0].size;
  input.previousElementSibling.textContent = "Sending…";
  input.form.requestSubmit();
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

// The round clock counts down from the server's seconds, whatever time the phone has.
function tick() {
  for (const clock of document.querySelectorAll("[data-clock]")) {
    clock.ends ??= Date.now() + clock.dataset.clock * 1000;
    clock.textContent = new Date(Math.max(clock.ends - Date.now() + 999, 0)).toISOString().slice(12, 19);
  }
}

async function refreshEventDay() {
  const strip = document.getElementById("event-day");
  if (!strip || document.hidden) return;
  const response = await fetch(strip.dataset.url).catch(() => null);
  if (response?.status === 404) strip.remove();
  if (response?.ok) strip.innerHTML = await response.text();
}

setInterval(tick, 250);
setInterval(refreshEventDay, 10000);
addEventListener("pageshow", refreshEventDay);
document.addEventListener("visibilitychange", refreshEventDay);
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
  if (target.matches("[data-send]") && target.value) send(target);
});
document.addEventListener("htmx:load", ({ target }) => revealButtons(target));
revealButtons(document);
