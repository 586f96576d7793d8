// A link holds a project as a zip, after the #. Browsers never send that part to a server. People
// keep links, so they must go on opening, and the examples' pictures must stay where they are.

import type { Delivery, Project } from "../protocol.ts";
import { update, type Sharing } from "../state.ts";
import { safeName, unzipped } from "./archives.ts";
import { zipped } from "./downloads.ts";

const mostBytes = 48_000;

/** For a project that is too large, it gives the name of the largest file instead. */
export async function linkFor({ root, files, borrowed = {} }: Project): Promise<Sharing> {
    const held = Object.entries(files).filter(([name]) => !Object.hasOwn(borrowed, name));
    const bytes = await zipped(Object.fromEntries(held));
    if (bytes.length > mostBytes)
        return { largest: held.sort(([, a], [, b]) => b.length - a.length)[0]![0] };
    const project = btoa(String.fromCharCode(...bytes))
        .replaceAll("+", "-")
        .replaceAll("/", "_")
        .replaceAll("=", "");
    const parts = new URLSearchParams({ open: root });
    for (const [name, source] of Object.entries(borrowed))
        parts.append("example", `${source}:${name}`);
    parts.append("project", project);
    return { link: new URL(`#${parts}`, location.href).href };
}

/** Takes the project out of the address, so that a reload returns to the work done on it since. */
export function takeLink(): Delivery | undefined {
    const parts = new URLSearchParams(location.hash.slice(1));
    const root = parts.get("open");
    if (root === null) return undefined;
    history.replaceState(null, "", location.pathname + location.search);
    try {
        // Punctuation after it is that of a sentence.
        const project = (parts.get("project") ?? "").replace(/[^\w-]+$/, "");
        const text = atob(project.replaceAll("-", "+").replaceAll("_", "/"));
        const borrowed = parts.getAll("example").map((pair) => {
            const [source = "", ...name] = pair.split(":");
            return [name.join(":"), source] as const;
        });
        const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
        return {
            files: unzipped(bytes),
            root: safeName(root),
            borrowed: Object.fromEntries(borrowed),
        };
    } catch {
        update({
            trouble:
                "That link is damaged. It may have been cut short on its way; ask for the project as a file.",
        });
        return undefined;
    }
}
