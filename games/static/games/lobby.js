// The server only says that the tables have changed. The page then asks for its own list of them.

import { LiveSocket } from "../site/js/socket.js";

const refresh = () => document.getElementById("tables").dispatchEvent(new Event("stale"));

new LiveSocket("/ws/lobby/", { onMessage: refresh, onWake: refresh });
