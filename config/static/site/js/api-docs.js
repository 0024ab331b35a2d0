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

/** The stock layout nests a second main landmark, skips headings, and puts links inside buttons. */
function accessible({ React: { createElement: h } }) {
  function Layout({ getComponent, specSelectors }) {
    const part = (name) => h(getComponent(name, true));
    if (!specSelectors.specStr()) return h("div", { className: "swagger-ui" }, part("errors"));
    return h(
      "div",
      { className: "swagger-ui" },
      ...["SvgAssets", "errors", "InfoContainer", "AuthorizeBtnContainer"].map(part),
      h("h2", { className: "unseen" }, "Operations"),
      ...["operations", "Models", "Webhooks"].map(part),
    );
  }
  return { components: { Layout, DeepLink: ({ text }) => h("span", null, text) } };
}

const spec = await (await fetch(reference.dataset.schema)).json();
Object.assign(spec.paths, spec["x-websockets"]);

SwaggerUIBundle({
  plugins: [accessible],
  layout: "Layout",
  spec,
  domNode: reference,
  deepLinking: true,
  validatorUrl: null,
  // A request that is tried here acts by the token given under Authorize, never by the cookie.
  requestInterceptor: (request) => Object.assign(request, { credentials: "omit" }),
});
