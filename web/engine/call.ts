// Calls the Rust functions of `web/src`, once the module is loaded.

import type { Calls } from "#types";
import { answer } from "#wasm";

export type Name = keyof Calls;
export type Takes<N extends Name> = Calls[N]["takes"];
export type Gives<N extends Name> = Calls[N]["gives"];

/** That encoding gives each byte a character whose low half it is. */
function withBytes(_key: string, value: unknown): unknown {
  return value instanceof Uint8Array ? new TextDecoder("x-user-defined").decode(value) : value;
}

export function call<N extends Name>(name: N, ...args: Takes<N>): Gives<N> {
  return JSON.parse(answer(name, JSON.stringify(args, withBytes)));
}
