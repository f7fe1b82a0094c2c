// What `build.js` asks of the module that has just been built.

export { typescript } from "#wasm";
export { call } from "./call.ts";
export { load } from "./load.ts";
