import { attach } from "#host";
import init, { type InitInput, reserve_room_to_pause } from "#wasm";

/** Starts the module, from its address or its bytes. */
export async function load(source: InitInput): Promise<void> {
  attach(await init({ module_or_path: source }), reserve_room_to_pause());
}
