// The daily deal's page: copying one's result.

import { copyOnClick } from "../games/match/clipboard.js";

copyOnClick(document.getElementById("share"), document.getElementById("share-text"));
