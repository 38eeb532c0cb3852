// Starts a new campaign in its founder's time zone.

const select = document.querySelector("[data-browser-zone]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const isOffered = [...select.options].some((option) => option.value === zone);
if (isOffered && !select.value) select.value = zone;
