// allauth's scripts do the ceremony, and would tell only the console when it fails.

document.addEventListener("allauth.error", (event) => {
  event.preventDefault();
  document.getElementById("passkey-trouble").hidden = false;
});

// Enter in the name field would send the form with no passkey in it.
const add = document.getElementById("add-passkey");
add?.form.addEventListener("submit", (event) => {
  event.preventDefault();
  add.click();
});
