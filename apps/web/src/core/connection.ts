// The page's end of the line to the core.

import type { FromCore, ToCore } from "../protocol.ts";

declare const CORE_FOLDER: string;

let worker: Worker | undefined;
let serial = 0;

type Start = Omit<Extract<ToCore, { type: "start" }>, "type" | "core">;

export function connect(start: Start, receive: (message: FromCore) => void): void {
    worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromCore>) => receive(data);
    worker.onerror = (error) =>
        receive({ type: "stopped", reason: error.message || "A part of it could not be loaded." });
    send({ type: "start", core: new URL(CORE_FOLDER, location.href).href, ...start });
}

export function disconnect(): void {
    worker?.terminate();
}

export function send(message: ToCore): void {
    const mayEdit =
        "verb" in message
            ? ["end", "release", "remove"].includes(String(message.verb))
            : message.type === "act" || message.type === "key";
    worker?.postMessage(mayEdit ? { ...message, serial: ++serial } : message);
}

/** Whether the core has yet to act on what may be an edit. */
export function isBehind(taken: number): boolean {
    return taken < serial;
}

/** Tells the core what was done to one of its controls. */
export function act(id: string, event: Record<string, unknown> = {}): void {
    send({ type: "act", id, ...event });
}

export function actOnPicture(verb: string, event: Record<string, unknown> = {}): void {
    send({ type: "picture", verb, ...event });
}

/** All until the pointer is let go is one step to undo, even if the control goes meanwhile. */
export function drag(id: string, onMove?: (event: PointerEvent) => void, onEnd?: () => void): void {
    const listening = new AbortController();
    const { signal } = listening;
    const end = () => {
        listening.abort();
        act(id, { verb: "end" });
        onEnd?.();
    };
    act(id, { verb: "begin" });
    if (onMove) addEventListener("pointermove", onMove, { signal });
    for (const name of ["pointerup", "pointercancel", "blur"])
        addEventListener(name, end, { signal });
}
