// Keeps the count on a competition's Chat button live. Each connection counts afresh.

import { LiveSocket } from "../site/js/socket.js";

const { pathname, dataset } = document.getElementById("chat-link");
const unread = new Set();

new LiveSocket(`/ws${pathname}?unread=true`, {
  onOpen: () => unread.clear(),
  onMessage({ lines = [], numbers = [] }) {
    for (const line of lines) if (line.player !== dataset.reader) unread.add(line.number);
    for (const number of numbers) unread.delete(number);
    // Found each time, since an event's page redraws its head.
    const count = document.getElementById("chat-count");
    if (!count) return;
    count.textContent = unread.size > 99 ? "99+" : unread.size;
    count.parentElement.hidden = unread.size === 0;
  },
});
