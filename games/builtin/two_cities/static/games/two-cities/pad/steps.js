// Undo and redo. A step is a `pad` with its cursor, `at`. A timeline is the present step, with the
// steps of its `past` and its `future`, and is never changed in place.

export const MOST_UNDONE = 200;

const present = ({ pad, at }) => ({ pad, at });

export const begin = (pad, at) => ({ pad, at, past: [], future: [] });

export const advance = (timeline, pad, at) => ({
  ...timeline,
  pad,
  at,
  past: [...timeline.past, present(timeline)].slice(-MOST_UNDONE),
  future: [],
});

export function undo(timeline) {
  const { past, future } = timeline;
  if (past.length === 0) return timeline;
  const undone = [...future, present(timeline)];
  return { ...timeline, ...past.at(-1), past: past.slice(0, -1), future: undone };
}

export function redo(timeline) {
  const { past, future } = timeline;
  if (future.length === 0) return timeline;
  const done = [...past, present(timeline)];
  return { ...timeline, ...future.at(-1), past: done, future: future.slice(0, -1) };
}

/** Applies `change` to the pad of every step. */
export function mapPads(timeline, change) {
  const changed = ({ pad, at }) => ({ pad: change(pad), at });
  const { past, future } = timeline;
  return {
    ...timeline,
    ...changed(timeline),
    past: past.map(changed),
    future: future.map(changed),
  };
}
