import { self } from "./state/self";

type Note = [hertz: number, startsAt: number, lasts: number];

const TUNES = {
  sit: [[392, 0, 0.2]],
  ready: [
    [523, 0, 0.12],
    [523, 0.14, 0.16],
  ],
  start: [
    [392, 0, 0.2],
    [523, 0.11, 0.2],
    [784, 0.22, 0.45],
  ],
  move: [
    [1900, 0, 0.02],
    [820, 0, 0.05],
    [310, 0, 0.09],
  ],
  pass: [
    [440, 0, 0.12],
    [330, 0.12, 0.22],
  ],
  low: [
    [988, 0, 0.09],
    [988, 0.16, 0.09],
    [988, 0.32, 0.09],
  ],
  period: [
    [784, 0, 0.16],
    [587, 0.18, 0.3],
  ],
  count: [[880, 0, 0.08]],
  hurry: [[1319, 0, 0.16]],
  end: [
    [659, 0, 0.3],
    [523, 0.16, 0.3],
    [392, 0.32, 0.7],
  ],
} satisfies Record<string, Note[]>;

export type Sound = keyof typeof TUNES;

let audio: AudioContext | undefined;

// Browsers let sound begin only in answer to a gesture, and iOS suspends it again when the app is left.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (self.value.prefs.silent) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** Plays a sound unless the player has turned them off, and tells the page so with a `herna:sound` event. */
export function playSound(sound: Sound): void {
  if (self.value.prefs.silent) return;
  dispatchEvent(new CustomEvent("herna:sound", { detail: sound }));
  // Notes given to a suspended context would all sound at once when it resumes.
  if (audio?.state !== "running") return;
  for (const [frequency, startsAt, lasts] of TUNES[sound] as Note[]) {
    const start = audio.currentTime + startsAt;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.22, start + 0.003);
    volume.gain.exponentialRampToValueAtTime(0.001, start + lasts);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + lasts);
  }
}
