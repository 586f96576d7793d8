import { unzipSync } from "fflate";
import type { Files } from "../protocol.ts";

const mostUnpacked = 500e6;

/** Throws for a name that would lead out of its folder. */
export function safeName(name: string): string {
    const steps = name.split(/[/\\]/).filter((step) => step !== "" && step !== ".");
    if (steps.includes("..")) throw new Error(`"${name}" lies outside its folder`);
    return steps.join("/");
}

/** Without folders, and without what macOS and version control leave in them. */
function isContent(name: string): boolean {
    return (
        !/[/\\]$/.test(name) &&
        !/(^|[/\\])(__MACOSX|\._[^/\\]*|\.DS_Store|\.git)([/\\]|$)/.test(name)
    );
}

/** macOS writes names in UTF-8 without saying so, and they then come byte by byte. */
function decodedName(name: string): string {
    try {
        return decodeURIComponent(escape(name)).normalize();
    } catch {
        return name;
    }
}

export function unzipped(bytes: Uint8Array): Files {
    let total = 0;
    const files = unzipSync(bytes, {
        filter({ name, originalSize }) {
            if ((total += originalSize) > mostUnpacked)
                throw new Error("it unpacks to over 500 MB");
            return isContent(name);
        },
    });
    return Object.fromEntries(
        Object.entries(files).map(([name, file]) => [safeName(decodedName(name)), file]),
    );
}

/** With each zip's files in its place. */
export function unpacked(files: Files): Files {
    const all = Object.entries(files).flatMap(([name, bytes]) => {
        if (!/\.zip$/i.test(name)) return isContent(name) ? [[safeName(name), bytes] as const] : [];
        try {
            return Object.entries(unzipped(bytes));
        } catch (error) {
            throw new Error(`${name} is no zip that can be read (${(error as Error).message})`, {
                cause: error,
            });
        }
    });
    return Object.fromEntries(all);
}
