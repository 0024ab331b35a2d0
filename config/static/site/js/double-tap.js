// Tells the second half of a double tap or a double click from a tap of its own.

/** Milliseconds from the end of one tap to the start of the next. */
export const DOUBLE_TAP_TIME = 350;
/** Pixels. Less than the 44 between the middles of two neighbouring controls. */
const DOUBLE_TAP_DISTANCE = 32;

/**
 * Each tap has `time`, `x`, `y` and the `control` under it. The first says whether its control
 * `repeats`, as Rotate does. The second has its `pointerType`, and the browser's `clickCount`.
 */
export function isDoubleTap(first, second) {
  if (!first || second.time - first.time > DOUBLE_TAP_TIME) return false;
  const sameControl = Boolean(first.control) && first.control === second.control;
  if (sameControl && first.repeats) return false;
  // The system counts a mouse's clicks. Browsers do not all count touches.
  if (second.pointerType === "mouse") return second.clickCount > 1;
  return sameControl || Math.hypot(second.x - first.x, second.y - first.y) <= DOUBLE_TAP_DISTANCE;
}
