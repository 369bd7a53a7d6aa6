// @ts-check
// Keys, text and touches. gl.js goes by a key's position, drops accents, and knows neither Cmd nor a pinch.

import { canvas, memory, quad } from "./quad.js";

const field = /** @type {HTMLInputElement} */ (document.querySelector("#typing"));
/** miniquad's numbers for modifiers and for buttons. */
const [SHIFT, CONTROL, ALT] = [1, 2, 4];
const [LEFT, MIDDLE] = [0, 2];
/** With Ctrl, these are the viewer's and not the browser's. */
const SHORTCUTS = "aefgnopqsyz";
const NAMED_KEYS = /^(Arrow.*|Backspace|Delete|Home|End|Page.*|Tab|Enter|F1)$/;
/** One notch of the wheel is so many of its pixels, and zooms by so much. */
const [NOTCH_PX, NOTCH_ZOOM] = [100, 1.25];
/** A finger presses once it has moved this far, so that a second may still make a pinch of it. */
const SLOP_PX = 8;

/** @param {string} text */
function type(text) {
    for (const letter of text) quad.wasm_exports.key_press(letter.codePointAt(0));
}

/**
 * A letter goes by the layout, and any other key by its place.
 * @param {KeyboardEvent} event
 */
function keyOf(event) {
    const byLetter = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : undefined;
    const code = byLetter ?? (event.code || event.key).replace(/^Meta/, "Control");
    // gl.js complains of any key that it does not know.
    return /^(Key|Digit|Numpad|Arrow|Shift|Control|Alt|Page|F1$|Space|Escape|Enter|Tab|Backspace|Delete|Home|End|Equal|Minus)/.test(code) ? code : undefined;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
    event.stopPropagation();
    if (event.isComposing || event.type === "keypress") return;
    const [code, isDown] = [keyOf(event), event.type === "keydown"];
    const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph") && !event.altKey;
    const modifiers = (event.shiftKey ? SHIFT : 0) | (isCommand ? CONTROL : 0) | (event.altKey ? ALT : 0);
    const key = code && !(isCommand && code === "KeyV") ? quad.into_sapp_keycode(code) : undefined;
    if (key !== undefined && isDown) quad.wasm_exports.key_down(key, modifiers, event.repeat);
    // macOS sends no release for a key that was pressed with Cmd.
    if (key !== undefined && (!isDown || (event.metaKey && event.key !== "Meta"))) quad.wasm_exports.key_up(key, modifiers);
    if (!isDown) return;
    const isTyped = !isCommand && [...event.key].length === 1;
    if (isTyped) type(event.key);
    const isShortcut = isCommand && code?.length === 4 && SHORTCUTS.includes(code[3].toLowerCase());
    if (isTyped || isShortcut || (NAMED_KEYS.test(event.key) && !event.altKey)) event.preventDefault();
}

/** @param {Event} event */
function onText(event) {
    if (event instanceof InputEvent && event.isComposing) return;
    type(field.value);
    field.value = "";
}

/** @type {{ start: Touch, isDown: boolean } | { spread: number } | undefined} */
let gesture;
let at = { x: 0, y: 0 };

/** @param {{ clientX: number, clientY: number }} point */
function moveTo(point) {
    at = quad.mouse_relative_position(point.clientX, point.clientY);
    quad.wasm_exports.mouse_move(at.x, at.y);
}

/**
 * One finger is the mouse. Two drag with the middle button, which pans whatever the tool, and turn the wheel.
 * @param {TouchEvent} event
 */
function onTouch(event) {
    event.stopPropagation();
    event.preventDefault();
    const [[first, second], { mouse_down: press, mouse_up: release, mouse_wheel: turn }] = [event.touches, quad.wasm_exports];
    if (gesture && "start" in gesture) {
        const hasMoved = first && !second && Math.hypot(first.clientX - gesture.start.clientX, first.clientY - gesture.start.clientY) > SLOP_PX;
        if (!gesture.isDown && (hasMoved || (!first && event.type === "touchend"))) {
            press(at.x, at.y, LEFT);
            gesture.isDown = true;
        }
        if (first && !second) return void (gesture.isDown && moveTo(first));
        if (gesture.isDown) release(at.x, at.y, LEFT);
        // A phone shows its keyboard only for a field that is focused during a touch.
        if (!first && document.activeElement === field) field.focus();
        gesture = undefined;
    }
    if (second) {
        const spread = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY) + 1;
        moveTo({ clientX: (first.clientX + second.clientX) / 2, clientY: (first.clientY + second.clientY) / 2 });
        if (gesture) turn(0, NOTCH_PX * Math.log(spread / gesture.spread) / Math.log(NOTCH_ZOOM));
        else press(at.x, at.y, MIDDLE);
        gesture = { spread };
    } else if (gesture) {
        release(at.x, at.y, MIDDLE);
        gesture = undefined;
    } else if (first && event.type === "touchstart") {
        moveTo(first);
        gesture = { start: first, isDown: false };
    }
}

/** @param {boolean} isTyping */
export function setTyping(isTyping) {
    (isTyping ? field : canvas).focus();
}

/** Takes these events before gl.js can. */
export function listen() {
    for (const name of /** @type {const} */ (["keydown", "keyup", "keypress"])) addEventListener(name, onKey, true);
    for (const name of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) {
        addEventListener(name, event => event.target === canvas && onTouch(event), { capture: true, passive: false });
    }
    for (const name of ["input", "compositionend"]) field.addEventListener(name, onText);
    addEventListener("paste", event => {
        event.stopPropagation();
        event.preventDefault();
        type(event.clipboardData?.getData("text").replace(/\s+/g, " ") ?? "");
    }, true);
    // The canvas hears of a release wherever it happens.
    canvas.addEventListener("pointerdown", event => event.pointerType !== "touch" && canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("mousedown", event => document.activeElement === field && event.preventDefault());
}

/** For the program to call in place of gl.js's, which waits for the next Ctrl+C. */
export const clipboard = {
    /**
     * @param {number} pointer
     * @param {number} length
     */
    sapp_set_clipboard(pointer, length) {
        navigator.clipboard?.writeText(new TextDecoder().decode(memory(pointer, length))).catch(() => {});
    },
};
