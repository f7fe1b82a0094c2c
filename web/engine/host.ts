// What the engine imports from JavaScript, and the way to call it so that it can pause.
//
// A search is one long call, and without special HTTP headers no second thread can share its memory
// to stop it. So Binaryen's Asyncify rewrites the module to be able to unwind its stack and later
// rewind it. In between, messages are heard, and other calls into the module may run.

/** A search lets messages in this often. */
const SLICE_MILLISECONDS = 10;
/** A longer timer would fire at once. */
const LONGEST_TIMER = 2 ** 31 - 1;
const REWINDING = 2;

interface Asyncified {
  memory: WebAssembly.Memory;
  asyncify_start_unwind(room: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(room: number): void;
  asyncify_stop_rewind(): void;
  asyncify_get_state(): number;
}

let wasm: Asyncified;
let room = 0;
/** The call that may pause, while it is running. */
let running: { since: number; pause?: number } | undefined;
let listener = (_text: string) => {};
let endPause = () => {};

/** `start` and `end` bound the memory in which a paused call keeps its locals. */
export function attach(exports: object, [start = 0, end = 0]: Uint32Array): void {
  wasm = exports as Asyncified;
  room = start;
  new Uint32Array(wasm.memory.buffer, start, 2).set([start + 8, end]);
}

/** Chooses who hears what the engine emits. */
export function listen(hear: (text: string) => void): void {
  listener = hear;
}

/** Runs `call`, which takes and returns nothing, through all its pauses. Only one may be under way. */
export async function pausing(call: () => void): Promise<void> {
  for (;;) {
    const slice: typeof running = { since: performance.now() };
    running = slice;
    try {
      call();
    } finally {
      running = undefined;
    }
    if (slice.pause === undefined) return;
    wasm.asyncify_stop_unwind();
    await (slice.pause > 0 ? sleep(slice.pause) : nextTask());
    wasm.asyncify_start_rewind(room);
  }
}

/** Ends any pause, since there is news. */
export function wake(): void {
  endPause();
}

function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, Math.min(milliseconds, LONGEST_TIMER));
    endPause = () => {
      clearTimeout(timer);
      resolve();
    };
  });
}

/** Unlike a timer, this has no least delay. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === "function") return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}

/** For the engine. Outside `pausing` it does nothing. */
export function pause(milliseconds: number): void {
  if (!running) return;
  if (wasm.asyncify_get_state() === REWINDING) {
    wasm.asyncify_stop_rewind();
  } else if (milliseconds > 0 || performance.now() - running.since >= SLICE_MILLISECONDS) {
    running.pause = milliseconds;
    wasm.asyncify_start_unwind(room);
  }
}

/** For the engine. */
export function emit(text: string): void {
  listener(text);
}
