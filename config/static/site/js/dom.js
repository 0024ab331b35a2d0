// Describe what should be on screen with `h`, and `render` changes only what differs. Elements
// that stay are never replaced, so focus survives a redraw, and only new ones play their entrance.
// Strings become text nodes: nothing here parses markup.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();

/**
 * Props are attributes, but for `key` (identity among siblings), `vars` (CSS custom properties)
 * and `on…` (handlers). `class` may be a list. Children that are false or null are left out.
 */
export const h = (tag, props, ...children) => ({ tag, props: props ?? {}, children });

export function render(parent, ...children) {
  const wanted = identify(children);
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const id = drawn.get(node)?.id;
    if (wanted.has(id)) kept.set(id, node);
    else node.remove();
  }
  let cursor = parent.firstChild;
  for (const [id, child] of wanted) {
    const node = kept.get(id) ?? create(child, parent);
    update(node, child);
    drawn.set(node, { id, props: child.props });
    if (node === cursor) cursor = cursor.nextSibling;
    else if (node.isConnected && parent.moveBefore)
      parent.moveBefore(node, cursor); // Keeps focus.
    else parent.insertBefore(node, cursor);
  }
}

function identify(children) {
  const found = new Map();
  // Blanks are counted too, so that a part that comes and goes does not rename its siblings.
  children.flat(Infinity).forEach((child, index) => {
    if (child === false || child == null) return;
    found.set(`${child.tag}:${child.props?.key ?? `#${index}`}`, child);
  });
  return found;
}

function create({ tag }, parent) {
  if (!tag) return document.createTextNode("");
  const drawing = tag === "svg" || parent.namespaceURI === SVG;
  return drawing ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(node, child) {
  if (!child.tag) {
    if (node.data !== String(child)) node.data = child;
    return;
  }
  const before = drawn.get(node)?.props ?? {};
  for (const name of Object.keys({ ...before, ...child.props })) {
    if (name !== "key" && before[name] !== child.props[name]) assign(node, name, child.props[name]);
  }
  render(node, child.children);
}

function assign(node, name, value) {
  if (name.startsWith("on")) {
    node[name] = value ?? null;
  } else if (name === "vars") {
    for (const [key, each] of Object.entries(value ?? {})) node.style.setProperty(`--${key}`, each);
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    node.removeAttribute(name);
  } else {
    node.setAttribute(name, Array.isArray(value) ? value.filter(Boolean).join(" ") : value);
  }
}
