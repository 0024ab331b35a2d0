// The board of Market Day. It draws what the envelope says, and knows no rules.

import { h, render } from "../../site/js/dom.js";
import { fill, gettext, ngettext } from "../../site/js/i18n.js";
import { keepingFocus } from "../match/focus.js";
import { avatar } from "../match/players.js";
import { mounting } from "../match/showing.js";

const NAMES = {
  harbour: gettext("Harbour"),
  fountain: gettext("Fountain"),
  orchard: gettext("Orchard"),
};

const tell = (move) => fill(gettext("Set up at the %(square)s"), { square: NAMES[move.square] });

export const mount = mounting((root, { content, send, report }) => {
  let envelope;
  let selected = null;
  let sending = false;

  async function confirm(event) {
    sending = true;
    draw();
    await send(selected);
    sending = false;
    draw();
    // After a key press, the keyboard goes back to the squares for the next day.
    if (event.detail === 0) root.querySelector(".market-square")?.focus();
  }

  function drawSquare(square) {
    const { view, legal, seat, seats } = envelope;
    const move = legal.find((each) => each.square === square);
    const crowd = view.crowds[square];
    const customers = ngettext("%(crowd)s customer", "%(crowd)s customers", crowd);
    const homes = seats.filter((each) => view.homes[each.seat] === square);
    const stalls = seats.filter((each) => view.stalls[each.seat] === square);
    const tag = (each, own, other, kind) =>
      h("span", { class: ["badge", kind] }, each.seat === seat ? own : fill(other, each));
    return h(
      "button",
      {
        class: ["market-square", square],
        "aria-pressed": (selected?.square ?? view.stalls[seat]) === square,
        "aria-disabled": !move || sending,
        onclick() {
          if (move && !sending) selected = move;
          draw();
        },
      },
      h("span", { class: "market-art" }),
      h(
        "span",
        { class: "market-words" },
        h("strong", null, NAMES[square]),
        h("span", null, fill(customers, { crowd })),
        h(
          "span",
          { class: "market-crowd" },
          Array.from({ length: crowd }, (_, n) => h("span", { vars: { n } })),
        ),
        h(
          "span",
          { class: "market-tags" },
          homes.map((each) => tag(each, gettext("Your home"), gettext("%(player)s’s home"))),
          stalls.map((each) =>
            tag(each, gettext("Your stall"), gettext("%(player)s’s stall"), "gold"),
          ),
        ),
      ),
    );
  }

  function draw() {
    const { view, legal } = envelope;
    const day = { day: view.days.length + 1, days: content.days };
    const log = logOf(envelope);
    const yesterday = log.filter((entry) => entry.day === view.days.length && entry.occupant);
    keepingFocus(() =>
      render(
        root,
        h(
          "div",
          { class: "market-squares", role: "group", "aria-label": gettext("Squares") },
          Object.keys(NAMES).map(drawSquare),
        ),
        legal.length > 0 &&
          h(
            "button",
            {
              class: "button primary large market-confirm",
              disabled: !selected || sending,
              onclick: confirm,
            },
            selected ? tell(selected) : gettext("Choose a square"),
          ),
        yesterday.length > 0 &&
          h(
            "ul",
            { class: "card market-sales", "aria-label": gettext("The latest sales") },
            yesterday.map((entry) => h("li", null, avatar(entry.occupant), entry.content)),
          ),
      ),
    );
    report({
      stage: view.days_left ? fill(gettext("Day %(day)s of %(days)s"), day) : gettext("Closed"),
      prompt: legal.length > 0 ? gettext("Choose a square for your stall.") : null,
      scores: view.scores,
      log,
      news: log.map((entry) => [entry.key, entry.content]),
    });
  }

  return {
    follow(latest, afresh) {
      // A selection outlasts the others' moves, but not one's own.
      if (afresh || latest.turn !== envelope?.turn || latest.legal.length === 0) selected = null;
      envelope = latest;
    },
    select(move) {
      selected = move;
    },
    tell,
    draw,
  };
});

/** The page shows it newest first, so each day's heading comes after its sales. */
function logOf({ view, seats }) {
  return view.days.flatMap(({ stalls, sales }, index) => {
    const day = index + 1;
    const sold = seats.map((occupant) => {
      const coins = sales[occupant.seat];
      const text = ngettext(
        "%(player)s earned %(coins)s coin at the %(square)s.",
        "%(player)s earned %(coins)s coins at the %(square)s.",
        coins,
      );
      const content = fill(text, { ...occupant, coins, square: NAMES[stalls[occupant.seat]] });
      return { key: `${day}-${occupant.seat}`, content, day, occupant };
    });
    const heading = fill(gettext("Day %(day)s"), { day });
    return [...sold, { key: `${day}`, content: heading, heading: true }];
  });
}
