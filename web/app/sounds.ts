// Sounds, made of short tones so that there is nothing to download.

import type { Sound } from "../board/assistant.ts";
import { controlButton } from "../board/controls.ts";
import { readSetting, writeSetting } from "./storage.ts";

/** Its pitch in hertz, and its start and length in seconds. */
type Note = [pitch: number, start: number, length: number];

const SETTING = "sound";
const VOLUME = 0.25;
/** A tone this short falls in pitch, and is heard as a knock. */
const KNOCK_SECONDS = 0.1;
// biome-ignore format: a table
const TUNES: Record<Sound, Note[]> = {
  move: [[330, 0, 0.07]],
  capture: [[520, 0, 0.05], [260, 0.04, 0.09]],
  check: [[330, 0, 0.07], [784, 0.05, 0.18]],
  good: [[659, 0.08, 0.14], [988, 0.18, 0.25]],
  bad: [[233, 0.08, 0.16], [175, 0.2, 0.3]],
  won: [[523, 0.1, 0.2], [659, 0.22, 0.2], [784, 0.34, 0.2], [1047, 0.46, 0.5]],
  ended: [[440, 0.1, 0.25], [330, 0.3, 0.45]],
  hurry: [[880, 0, 0.12], [880, 0.18, 0.12], [880, 0.36, 0.12]],
};

const switches: HTMLElement[] = [];
let isOn = true;
let audio: AudioContext | undefined;

function set(on: boolean): void {
  isOn = on;
  for (const element of switches) element.ariaPressed = String(isOn);
}

/** A browser lets a page sound only once it has been touched. */
function device(): AudioContext | undefined {
  if (self.AudioContext && navigator.userActivation?.hasBeenActive !== false) audio ??= new AudioContext();
  return audio;
}

export function sound(name: Sound): void {
  const context = isOn && device();
  if (!context) return;
  if (context.state === "suspended") context.resume().catch(() => {});
  for (const [frequency, start, length] of TUNES[name]) {
    const [from, to] = [context.currentTime + start, context.currentTime + start + length];
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const loudness = new GainNode(context, { gain: 0 });
    loudness.gain.setValueAtTime(VOLUME, from).exponentialRampToValueAtTime(0.001, to);
    if (length < KNOCK_SECONDS)
      tone.frequency.setValueAtTime(frequency, from).linearRampToValueAtTime(frequency / 3, to);
    tone.connect(loudness).connect(context.destination);
    tone.start(from);
    tone.stop(to);
  }
}

/** A button that turns every screen's sounds on and off. */
export function soundSwitch(): HTMLElement {
  const action = () => {
    set(!isOn);
    sound("move");
    void writeSetting(SETTING, isOn);
  };
  const element = controlButton({ label: "Sound", icon: "sound", action });
  switches.push(element);
  set(isOn);
  return element;
}

void readSetting<boolean>(SETTING).then((on) => set(on ?? true));
// Opening the sound device takes longer than drawing a move may, so it is done while the first piece is in hand.
const prepare = () => setTimeout(() => isOn && device());
for (const kind of ["pointerup", "keyup"]) addEventListener(kind, prepare, { once: true });
