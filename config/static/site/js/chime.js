// A few soft notes, made on the spot.

const TUNES = { turn: [523, 784], notice: [659, 831, 988], clock: [880, 698, 880, 698] };
const STEP = 0.14;
const RING = 0.5;
let context;

/** Browsers allow sound only once the page has been used, and some only from that very tap. */
export function tune() {
  context ??= new AudioContext();
  return context.resume();
}

export async function chime(kind) {
  await Promise.race([tune(), pause(300)]);
  if (context.state !== "running") return;
  if (!navigator.locks) return play(TUNES[kind]);
  // Every open tab hears the same news, and the first to take the lock plays for all.
  navigator.locks.request("chime", { ifAvailable: true }, (lock) => {
    if (!lock) return null;
    play(TUNES[kind]);
    return pause(2500);
  });
}

function play(notes) {
  notes.forEach((frequency, index) => {
    const start = context.currentTime + index * STEP;
    const voice = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.2, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + RING);
    voice.connect(volume).connect(context.destination);
    voice.start(start);
    voice.stop(start + RING);
  });
}

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
