// Shows the OpenAPI document in Swagger UI, in the site's own theme.
const root = document.documentElement;
const reference = document.querySelector("#reference");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function followTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;
  root.classList.toggle("dark-mode", dark);
}

followTheme();
systemIsDark.addEventListener("change", followTheme);
new MutationObserver(followTheme).observe(root, { attributeFilter: ["data-theme"] });

SwaggerUIBundle({
  url: reference.dataset.schema,
  domNode: reference,
  deepLinking: true,
  validatorUrl: null,
  // A request that is tried here acts by the token given under Authorize, never by the cookie.
  requestInterceptor: (request) => Object.assign(request, { credentials: "omit" }),
});
