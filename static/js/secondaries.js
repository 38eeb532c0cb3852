// Puts a drawn Secondary in the hand at once, so that it can be scored with no signal.
// Cells are named side.round.card.what.

const all = (selector) => [...document.querySelectorAll(selector)];
let unsent = [];

function dealInto(hand, side, round) {
  const held = unsent.filter((card) => card.side === side && card.round <= round);
  for (const early of hand.querySelectorAll("[data-early]")) {
    if (!held.some(({ slug }) => slug === early.dataset.card)) early.remove();
  }
  for (const { slug, round: drawn } of held) {
    if (hand.querySelector(`[data-card="${slug}"]`)) continue;
    const { innerHTML, dataset } = document.querySelector(`template[data-blank="${slug}"]`);
    hand.insertAdjacentHTML("beforeend", innerHTML.replaceAll(`${dataset.place}${slug}`, `${side}.${round}.${slug}`));
    hand.lastElementChild.dataset.early = "";
    if (drawn < round) hand.lastElementChild.querySelector("[data-put-back]").remove();
  }
}

function stillToDraw(button) {
  const [, side, round] = button.value.match(/(\d)\.(\d)\./);
  const own = unsent.filter((card) => card.side === side);
  const left = button.dataset.deck.split(" ").filter((slug) => !own.some((card) => card.slug === slug));
  const count = button.dataset.count - own.filter((card) => card.round === round).length;
  return left.slice(0, Math.max(count, 0)).map((slug) => `${side}.${round}.${slug}.drawn`);
}

document.addEventListener("taps", ({ detail: taps }) => {
  const latest = new Map(taps.filter(({ cell }) => cell.endsWith(".drawn")).map((tap) => [tap.cell, tap.value]));
  unsent = [...latest].filter(([, value]) => value).map(([cell]) => {
    const [side, round, slug] = cell.split(".");
    return { side, round, slug };
  });
  for (const hand of all("[data-hand]")) dealInto(hand, ...hand.dataset.hand.split("."));
  for (const button of all("[data-deck]")) button.hidden = !stillToDraw(button).length;
});

// Drawing by name, from the order that the server dealt, gives two phones the same cards.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-deck]");
  if (!button) return;
  event.preventDefault();
  for (const cell of [button.dataset.begins, ...stillToDraw(button)]) {
    const tick = document.querySelector(`[data-cell="${cell}"][aria-pressed="false"]`);
    if (tick) button.form.requestSubmit(tick);
  }
});
