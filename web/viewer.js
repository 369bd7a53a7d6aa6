// @ts-check
// The page's half of src/viewer/host/page.rs: files that come in, downloads, and the recovery copies.

import { clipboard, setTyping } from "./input.js";
import { memory } from "./quad.js";

/** As in the viewer's own limit on a file. A mod's art and sound, which are most of it, are passed over. */
const MAX_BYTES = 256 << 20;
const PASSED_OVER = /\.(dds|tga|ogg|wav|mp3|bank|mesh|anim|psd)$|(^|\/)(\.git|gfx|sound|music)\//i;

/** @type {Map<string, Uint8Array>} */
const [arrivals, copies] = [new Map(), new Map()];
/** @type {string[]} */
const failures = [];
/** @type {IDBDatabase | undefined} */
let database;
let [wouldLoseEdits, unwritten] = [false, 0];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function done(request) {
    return new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
}

async function readCopies() {
    const opening = indexedDB.open(`marchland ${location.pathname.replace(/index\.html$/, "")}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore("copies");
    database = await done(opening);
    const store = database.transaction("copies").objectStore("copies");
    const [names, contents] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    names.forEach((name, place) => copies.set(String(name), contents[place]));
}

/**
 * Writes a copy, or with no bytes removes it. One that fails leaves the page asking before it closes.
 * @param {string} name
 * @param {Uint8Array} [bytes]
 */
function store(name, bytes) {
    if (bytes) copies.set(name, bytes);
    else copies.delete(name);
    const transaction = database?.transaction("copies", "readwrite");
    const fail = () => bytes && failures.push("the browser keeps no recovery copy of your edits: save them");
    unwritten = bytes ? unwritten + 1 : 0;
    if (!transaction) return void fail();
    if (bytes) transaction.objectStore("copies").put(bytes, name);
    else transaction.objectStore("copies").delete(name);
    Object.assign(transaction, { oncomplete: () => (unwritten = Math.max(0, unwritten - 1)), onabort: fail });
}

/** @param {Promise<[string, File][]> | [string, File][]} found */
async function receive(found) {
    try {
        const files = (await found).filter(([name]) => !PASSED_OVER.test(name));
        const large = files.find(([name, file]) => file.size > (name.endsWith(".zip") ? 4 : 1) * MAX_BYTES);
        if (large) throw new Error(`${large[0]} is larger than the limit of ${MAX_BYTES >> 20} MB`);
        const contents = await Promise.all(files.map(([, file]) => file.arrayBuffer()));
        files.forEach(([name], place) => arrivals.set(name, new Uint8Array(contents[place])));
    } catch (error) {
        failures.push(`cannot read the files: ${error instanceof Error ? error.message : error}`);
    }
}

/**
 * The files in what was dropped, each with its path from there.
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesIn(entry) {
    if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject))]];
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {FileSystemEntry[]} */
    const entries = [];
    // A reader gives a folder's entries in batches, and then none.
    for (let count = -1; count < entries.length && !PASSED_OVER.test(`${entry.fullPath}/`); ) {
        count = entries.length;
        entries.push(...await new Promise((resolve, reject) => reader.readEntries(resolve, reject)));
    }
    return (await Promise.all(entries.map(filesIn))).flat();
}

/** @param {DragEvent} event */
function onDrop(event) {
    event.stopPropagation();
    event.preventDefault();
    const found = [...event.dataTransfer?.items ?? []].map(item => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry?.isDirectory ? filesIn(entry) : /** @type {[string, File][]} */ (file ? [[file.name, file]] : []);
    });
    receive(Promise.all(found).then(all => all.flat()));
}

/** @param {boolean} isFolder */
function pick(isFolder) {
    document.querySelector("#picker")?.remove();
    const picker = Object.assign(document.createElement("input"), { id: "picker", type: "file", multiple: true, hidden: true, webkitdirectory: isFolder });
    picker.onchange = () => receive([...picker.files ?? []].map(file => [file.webkitRelativePath || file.name, file]));
    document.body.appendChild(picker).click();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function download(name, bytes) {
    const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([bytes])) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The path that `?map=` names, if it is on this site. */
function link() {
    const given = new URLSearchParams(location.search).get("map");
    const address = given ? URL.parse(given, location.href) : undefined;
    if (address?.origin === location.origin) return decodeURIComponent(address.pathname).replace(/^\/+/, "/");
    if (given) failures.push(`?map= opens maps from this site only, and ${given} is not on it`);
    return "";
}

/**
 * The functions that the viewer imports.
 * @param {(cause: string) => void} stop
 */
export async function connect(stop) {
    await readCopies().catch(() => {});
    addEventListener("drop", onDrop, true);
    addEventListener("beforeunload", event => (wouldLoseEdits || unwritten > 0) && event.preventDefault());
    /** @type {Record<string, (name: string, bytes: Uint8Array<ArrayBuffer>) => unknown>} */
    const verbs = {
        arrivals: () => [...arrivals.keys()].join("\n"),
        take: name => [arrivals.get(name), arrivals.delete(name)][0],
        failure: () => failures.shift(),
        pick: what => pick(what === "folder"),
        download,
        link,
        state: (_, [isTyping, isAtRisk]) => [setTyping(isTyping > 0), (wouldLoseEdits = isAtRisk > 0)],
        unique: () => crypto.getRandomValues(new Uint32Array(2)).join("-"),
        copies: () => [...copies.keys()].join("\n"),
        copy: name => copies.get(name),
        keep: store,
        forget: name => store(name),
        crash: cause => stop(`Marchland has stopped: ${cause}`),
    };
    /** @type {Uint8Array} */
    let answer = new Uint8Array();
    return {
        ...clipboard,
        /** @type {(words: number, wordsLength: number, bytes: number, length: number) => number} */
        page_ask(words, wordsLength, bytes, length) {
            const [verb, ...name] = new TextDecoder().decode(memory(words, wordsLength)).split("\n");
            const given = verbs[verb](name.join("\n"), memory(bytes, length).slice());
            answer = given instanceof Uint8Array ? given : new TextEncoder().encode(typeof given === "string" ? given : "");
            return answer.length;
        },
        /** @type {(buffer: number) => void} */
        page_answer: buffer => memory(buffer, answer.length).set(answer),
    };
}
