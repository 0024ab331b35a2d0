// The table before play starts: who has sat down, and the link that brings the others.

import { h, render } from "../../site/js/dom.js";
import { gettext } from "../../site/js/i18n.js";
import { copyOnClick } from "./clipboard.js";
import { avatar, nameplate } from "./players.js";

const copy = document.getElementById("copy");
if (copy) copyOnClick(copy, document.getElementById("invitation"));

export function showWaitingRoom({ id, status, seats, seat, seat_count }) {
  if (status !== "open") return;
  const taken = seats.map((occupant) =>
    h("li", { key: occupant.player }, avatar(occupant), nameplate(occupant, seat)),
  );
  const free = Array.from({ length: seat_count - seats.length }, () =>
    h("li", { class: "free" }, h("span", { class: "avatar" }), gettext("Free seat")),
  );
  render(document.getElementById("chairs"), taken, free);
  document.getElementById("join").hidden = seat !== null;
  document.getElementById("leave").hidden = seat === null;
  document.getElementById("add-bot").hidden = seat !== 0;
  const renew = document.getElementById("renew");
  if (renew) renew.hidden = seat !== 0;
  if (renew && seat !== null) refreshLink(id).catch(() => {});
}

async function refreshLink(id) {
  const { invitation } = await (await fetch(`/api/v1/matches/${id}/`)).json();
  if (!invitation) return;
  const field = document.getElementById("invitation");
  const link = new URL(field.value);
  link.searchParams.set("invitation", invitation);
  if (field.value !== link.href) field.value = link.href;
}
