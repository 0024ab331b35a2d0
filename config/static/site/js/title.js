// The tab's title, which the match and the alerts both have a say in.

const plain = document.title;
const marks = { myMove: false, count: 0, news: "" };

/** `myMove` is of this page's match, `count` of all else that waits, and `news` is not yet seen. */
export function markTitle(changes) {
  const { myMove, count, news } = Object.assign(marks, changes);
  const parts = [myMove && "●", count > 0 && `(${count})`, news && `${news} ·`, plain];
  document.title = parts.filter(Boolean).join(" ");
}
