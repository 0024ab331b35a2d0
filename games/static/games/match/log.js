// What has happened, in the board's words, newest first.

import { h, render } from "../../site/js/dom.js";

export function showLog(entries) {
  const item = ({ key, content, heading }) =>
    h("li", { key, class: heading && "eyebrow" }, content);
  render(document.getElementById("log"), entries.map(item).reverse());
}
