// Makes a board's `mount` from its parts, so that all boards show a move alike. See main.js.

const DRAWN_ONLY = "drawn-only";

/**
 * `build(root, options)` answers with `follow(envelope, afresh)`, `select(move)`, `tell(move)` and
 * `draw()`. With `afresh`, the board forgets what was selected.
 */
export const mounting =
  (build) =>
  (root, { send, report, ...options }) => {
    let latest;
    const drawnOnly = () => root.classList.contains(DRAWN_ONLY);
    const board = build(root, {
      ...options,
      send: async (move) => !drawnOnly() && send(move),
      report: (news) => report(drawnOnly() ? { ...news, prompt: null } : news),
    });
    return {
      update(envelope) {
        board.follow((latest = envelope), drawnOnly());
        root.classList.remove(DRAWN_ONLY);
        board.draw();
      },
      show(move) {
        const barred = Boolean(move) && latest.legal.length === 0;
        root.classList.toggle(DRAWN_ONLY, barred);
        board.follow(barred ? offering(latest, move) : latest, true);
        if (move) board.select(move);
        board.draw();
      },
      tell: (move) => board.tell(move),
    };
  };

/** The same position, as if its reader had this one move. */
const offering = (envelope, move) => ({
  ...envelope,
  legal: [move],
  optional: [],
  seats: envelope.seats.map((seat) => ({ ...seat, stand_in: false })),
});
