// Adds to the site what Vite does not build: the core, the examples, the manual, and the list of
// all files for use offline.

import { zipSync, type ZippableFile } from "fflate";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import type { Plugin } from "vite";
import { manualFiles } from "./manual.ts";

const repository = join(import.meta.dirname, "../../..");

function filesIn(folder: string): Map<string, Uint8Array> {
    const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name));
    return new Map(paths.sort().map((path) => [relative(folder, path), readFileSync(path)]));
}

function fingerprint(parts: Iterable<Uint8Array | string>): string {
    const hash = createHash("sha256");
    for (const part of parts) hash.update(part);
    return hash.digest("hex").slice(0, 12);
}

function coreFiles(): Map<string, Uint8Array> {
    const built = (name: string) => readFileSync(join(repository, "build/web/apps/web", name));
    // A picture is packed already, and would only be slow to unpack.
    const examples = [...filesIn(join(repository, "examples"))]
        .filter(([name]) => !name.startsWith("library/"))
        .map(([name, bytes]): [string, ZippableFile] => [
            name,
            [bytes, { level: name.endsWith(".png") ? 0 : 9 }],
        ]);
    return new Map([
        ["nebula.js", built("nebula.js")],
        ["nebula.wasm", built("nebula.wasm")],
        ["examples.zip", zipSync(Object.fromEntries(examples), { mtime: "2000-01-02" })],
    ]);
}

export function sitePlugin(): Plugin {
    let core = new Map<string, Uint8Array>();
    let coreFolder = "";
    return {
        name: "nebula-site",
        apply: "build",
        enforce: "post",
        config() {
            core = coreFiles();
            // Its threads find nebula.js by that name, so the folder carries the version.
            coreFolder = `assets/core-${fingerprint(core.values())}/`;
            return { define: { CORE_FOLDER: JSON.stringify(coreFolder) } };
        },
        async generateBundle(_options, bundle) {
            const added = new Map<string, Uint8Array | string>(
                await manualFiles(repository, filesIn(join(repository, "docs"))),
            );
            for (const [name, bytes] of core) added.set(coreFolder + name, bytes);
            for (const [fileName, source] of added)
                this.emitFile({ type: "asset", fileName, source });
            const files = [
                ...Object.keys(bundle),
                ...added.keys(),
                ...filesIn(join(repository, "apps/web/public")).keys(),
            ].filter((name) => name !== "offline.js" && !name.startsWith("licenses/"));
            const site = { version: fingerprint([...files, ...added.values()]), files };
            const worker = bundle["offline.js"];
            if (worker?.type !== "chunk") this.error("the service worker was not built");
            worker.code = `const SITE=${JSON.stringify(site)};${worker.code}`;
        },
    };
}
