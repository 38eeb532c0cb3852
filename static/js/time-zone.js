// Starts a new campaign in its founder's time zone.

const select = document.querySelector("[data-browser-zone]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (!select.value && [...select.options].some(({ value }) => value === zone)) select.value = zone;
