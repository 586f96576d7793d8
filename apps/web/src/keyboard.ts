// Passes keys to the core, which knows what they do.

import { send } from "./core/connection.ts";
import { useEditor } from "./state.ts";

const shortNames: Record<string, string> = {
    " ": "Space",
    Escape: "Esc",
    Delete: "Del",
    PageUp: "PgUp",
    PageDown: "PgDown",
};

/** As the core names keys: "Ctrl+Shift+Z", and "Z" for the same one bare. Command counts as Ctrl. */
export function namesOf(event: KeyboardEvent): { key: string; bare: string } {
    // A keyboard with no Latin letters still has their keys.
    const letter =
        /^[^\p{ASCII}]$/u.test(event.key) && /^Key.$/.test(event.code)
            ? event.code.slice(3)
            : event.key;
    const bare =
        shortNames[letter] ??
        (letter.length === 1 ? letter.toUpperCase() : letter.replace("Arrow", ""));
    const held = [
        (event.ctrlKey || event.metaKey) && "Ctrl+",
        event.altKey && "Alt+",
        event.shiftKey && "Shift+",
    ];
    return { key: held.filter(Boolean).join("") + bare, bare };
}

/** Whether what has the focus has its own use for the key. */
function isClaimed(event: KeyboardEvent, key: string): boolean {
    const target = event.target as HTMLElement;
    if (event.defaultPrevented || target.closest("dialog, [role=menu]")) return true;
    if (!target.matches("input[type=text], select")) return false;
    // With nothing typed, undo and redo are the project's.
    if (key.endsWith("+Z")) return target.dataset.typed === "true";
    return !key.startsWith("Ctrl+") && !/^F\d/.test(key);
}

function pass(event: KeyboardEvent): void {
    const { key, bare } = namesOf(event);
    const down = event.type === "keydown";
    const target = event.target as HTMLElement;
    const inPicture = target.matches(".picture");
    if (down && isClaimed(event, key)) return;
    const isCommand = useEditor.getState().status?.keys.includes(key) ?? false;
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (down && !isCommand && !(inPicture && isPlain)) return;
    if (down && (isCommand || !/^(Tab|F\d+)$/.test(bare))) event.preventDefault();
    // What is being typed counts.
    if (down && isCommand && target.dataset.typed === "true") target.blur();
    send({ type: "key", key, bare, down, inPicture, repeats: event.repeat, fine: event.shiftKey });
}

/** Returns how to stop. */
export function passKeys(): () => void {
    const listening = new AbortController();
    for (const name of ["keydown", "keyup"] as const)
        addEventListener(name, pass, { signal: listening.signal });
    return () => listening.abort();
}
