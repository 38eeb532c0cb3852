// A shot is made with a weapon or with typed dice, so choosing one empties the other.

const OTHER = { weapon: "dice", dice: "weapon" };

document.addEventListener("input", ({ target }) => {
  const other = target.form?.elements[OTHER[target.name]];
  if (other && target.value) other.value = "";
});
