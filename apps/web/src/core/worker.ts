// Runs the WebAssembly, and moves files between its file system and the page.

import { safeName, unpacked, unzipped } from "../files/archives.ts";
import type { Delivery, Files, ToCore } from "../protocol.ts";

interface Core {
    FS: {
        mkdirTree(path: string): void;
        writeFile(path: string, bytes: Uint8Array): void;
        readFile(path: string): Uint8Array;
    };
    wasmMemory: WebAssembly.Memory;
    stringToNewUTF8(text: string): number;
    _nebula_post(text: number): void;
    _free(pointer: number): void;
}

let core: Core;
let examples: Files = {};
let deliveries = 0;

function post(message: object): void {
    const text = core.stringToNewUTF8(JSON.stringify(message));
    core._nebula_post(text);
    core._free(text);
}

function write(folder: string, files: Files): void {
    core.FS.mkdirTree(folder);
    for (const [name, bytes] of Object.entries(files)) {
        const path = `${folder}/${name}`;
        core.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        core.FS.writeFile(path, bytes);
    }
}

function reasonFor(error: unknown): string {
    return error instanceof Error ? error.message : "its files have names that clash";
}

/** Returns the message that tells the core of them, unless they cannot be unpacked. */
function deliver({ files, borrowed = {}, ...rest }: Delivery): object | undefined {
    const folder = `/projects/${++deliveries}`;
    try {
        write(folder, rest.root === undefined ? unpacked(files) : files);
        for (const [name, source] of Object.entries(borrowed)) {
            if (!Object.hasOwn(examples, source))
                throw new Error(`this site has no example "${source}"`);
            write(folder, { [safeName(name)]: examples[source]! });
        }
        return { type: "files", folder, ...rest };
    } catch (error) {
        postMessage({ type: "trouble", reason: `That could not be opened: ${reasonFor(error)}.` });
        return undefined;
    }
}

/** Every copy of the site has the examples' pictures, so a link need not hold them. */
function borrowedAmong(files: (readonly [string, Uint8Array])[]): Record<string, string> {
    const pictures = Object.entries(examples).filter(([name]) => name.endsWith(".png"));
    return Object.fromEntries(
        files.flatMap(([name, bytes]) =>
            pictures
                .filter(([, picture]) => indexedDB.cmp(picture, bytes) === 0)
                .map(([source]) => [name, source]),
        ),
    );
}

/** The core waits for this, so what its message points at is still there. */
function receive(text: string, start: number, size: number): void {
    const message = JSON.parse(text) as { files?: Record<string, string>; purpose?: string };
    try {
        const bytes = new Uint8Array(core.wasmMemory.buffer, start, size).slice();
        const files = Object.entries(message.files ?? {}).map(
            ([name, path]) => [name, core.FS.readFile(path)] as const,
        );
        const transfer = [bytes.buffer, ...files.map(([, file]) => file.buffer)];
        const borrowed = message.purpose === "share" ? borrowedAmong(files) : undefined;
        postMessage(
            { ...message, bytes, borrowed, files: Object.fromEntries(files) },
            { transfer },
        );
    } catch (error) {
        postMessage({ type: "trouble", reason: `The browser refused: ${reasonFor(error)}.` });
    }
}

async function start(folder: string): Promise<void> {
    const archive = fetch(`${folder}examples.zip`).then((response) => response.arrayBuffer());
    const module = (await import(/* @vite-ignore */ `${folder}nebula.js`)) as {
        default: (settings: object) => Promise<Core>;
    };
    const onAbort = (reason: unknown) => postMessage({ type: "stopped", reason: String(reason) });
    core = await module.default({ receive, onAbort });
    examples = unzipped(new Uint8Array(await archive));
    write("/examples", examples);
}

async function take(message: ToCore): Promise<void> {
    if (message.type === "start") {
        await start(message.core);
        const files = message.delivery && deliver(message.delivery);
        post({ type: "start", preferences: message.preferences, files });
    } else if (message.type === "deliver") {
        const files = deliver(message.delivery);
        if (files) post(files);
    } else if (message.type === "give") {
        write("/given", message.files);
        post({ type: "act", id: message.id, folder: "/given" });
    } else {
        post(message);
    }
}

// One after another, so that nothing overtakes the start.
let taken = Promise.resolve();
onmessage = ({ data }: MessageEvent<ToCore>) => {
    taken = taken
        .then(() => take(data))
        .catch((error: unknown) => postMessage({ type: "stopped", reason: String(error) }));
};
