// @ts-check
// What the other scripts use of miniquad's gl.js, which keeps it all in globals.

/**
 * @type {{
 *     importObject: { env: Record<string, Function> },
 *     wasm_exports: Record<string, any>,
 *     wasm_memory: WebAssembly.Memory,
 *     animation: () => void,
 *     add_missing_functions_stabs: (module: WebAssembly.Module) => void,
 *     into_sapp_keycode: (code: string) => number | undefined,
 *     mouse_relative_position: (x: number, y: number) => { x: number, y: number },
 * }}
 */
export const quad = /** @type {any} */ (globalThis);

export const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#glcanvas"));

/**
 * A view of the program's memory, which is good until that next grows.
 * @param {number} pointer
 * @param {number} length
 */
export function memory(pointer, length) {
    return new Uint8Array(quad.wasm_memory.buffer, pointer >>> 0, length);
}
