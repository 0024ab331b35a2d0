// Tells the server which showing of a page a form was sent from. The same form from the same
// showing is a repeat, and after Back it is a new request. See config/idempotency.py.

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

let pageView = newId();

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) pageView = newId();
});

addEventListener("formdata", ({ formData }) => {
  if (formData.has("csrfmiddlewaretoken")) formData.set("page_view", pageView);
});
