// A link holds a project as a zip, after the #. Browsers never send that part to a server.

import type { Delivery, Project } from "../protocol.ts";
import { update } from "../state.ts";
import { safeName, unzipped } from "./archives.ts";
import { zipped } from "./downloads.ts";

const mostBytes = 48_000;

/** Empty if the project is too large. */
export async function linkFor({ root, files }: Project): Promise<string> {
    const bytes = await zipped(files);
    if (bytes.length > mostBytes) return "";
    const project = btoa(String.fromCharCode(...bytes))
        .replaceAll("+", "-")
        .replaceAll("/", "_")
        .replaceAll("=", "");
    return new URL(`#${new URLSearchParams({ open: root, project })}`, location.href).href;
}

/** Takes the project out of the address, so that a reload returns to the work done on it since. */
export function takeLink(): Delivery | undefined {
    const parts = new URLSearchParams(location.hash.slice(1));
    const root = parts.get("open");
    if (root === null) return undefined;
    history.replaceState(null, "", location.pathname + location.search);
    try {
        const text = atob((parts.get("project") ?? "").replaceAll("-", "+").replaceAll("_", "/"));
        const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
        return { files: unzipped(bytes), root: safeName(root) };
    } catch {
        update({
            trouble:
                "That link is damaged. It may have been cut short on its way; ask for the project as a file.",
        });
        return undefined;
    }
}
