// A shot is made with a weapon or with typed dice, so choosing one empties the other.

const OTHER_FIELD = { weapon: "dice", dice: "weapon" };

document.addEventListener("input", ({ target }) => {
  const other = target.form?.elements[OTHER_FIELD[target.name]];
  if (other && target.value) other.value = "";
});
