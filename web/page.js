// @ts-check
// Loads a program into the canvas, and says so in the page while it loads and if it stops.

import { listen } from "./input.js";
import { canvas, quad } from "./quad.js";
import { connect } from "./viewer.js";

const status = /** @type {HTMLElement} */ (document.querySelector("#status"));
const program = /** @type {HTMLElement} */ (document.querySelector("[data-program]")).dataset.program;
let hasStopped = false;

/**
 * Shows the first cause, since others follow from it.
 * @param {string} cause
 */
function stop(cause) {
    if (hasStopped) return;
    hasStopped = true;
    quad.animation = () => {};
    const kept = program === "marchland" ? "\nUnsaved edits are offered again after a reload." : "";
    /** @type {HTMLElement} */ (status.querySelector("p")).textContent = cause + (status.hidden ? kept : "");
    /** @type {HTMLElement} */ (status.querySelector("button")).hidden = status.hidden = false;
}

async function start() {
    if (!document.createElement("canvas").getContext("webgl2")) throw new Error("this browser has no WebGL 2, or has it turned off");
    const [response, viewer] = await Promise.all([fetch(`${program}.wasm`), program === "marchland" ? connect(stop) : {}]);
    if (!response.ok) throw new Error(`${program}.wasm did not load (${response.status})`);
    const module = await WebAssembly.compile(await response.arrayBuffer());
    Object.assign(quad.importObject.env, viewer);
    quad.add_missing_functions_stabs(module);
    quad.wasm_exports = (await WebAssembly.instantiate(module, quad.importObject)).exports;
    quad.wasm_memory = quad.wasm_exports.memory;
    listen();
    quad.wasm_exports.main();
    // The first frames compile shaders, and draw nothing meanwhile.
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    status.hidden = !hasStopped;
}

addEventListener("error", event => stop(`Marchland has stopped: ${event.message}`));
canvas.addEventListener("webglcontextlost", () => stop("The browser has taken the graphics card away from this page."));
start().catch(error => stop(`Marchland cannot start: ${error.message}`));
