import type { Files, Project } from "../protocol.ts";

/** In a worker of its own, since a large export takes seconds. */
export function zipped(files: Files): Promise<Uint8Array> {
    const worker = new Worker(new URL("./zipping.ts", import.meta.url), { type: "module" });
    return new Promise<Uint8Array>((resolve, reject) => {
        worker.onmessage = ({ data }: MessageEvent<Uint8Array>) => resolve(data);
        worker.onerror = (error) => reject(new Error(error.message));
        worker.postMessage(files);
    }).finally(() => worker.terminate());
}

export async function download(name: string, files: Files, asZip: boolean): Promise<void> {
    const bytes = asZip ? await zipped(files) : Object.values(files)[0];
    const link = document.createElement("a");
    link.href = URL.createObjectURL(
        new Blob([bytes as BlobPart], { type: "application/octet-stream" }),
    );
    link.download = name.replace(/^(.{60}).*(\.\w+)$/u, "$1$2"); // Disks limit a name's length.
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** One file as it is, and several as a zip. */
export function downloadProject({ archive, root, files }: Project): Promise<void> {
    const isAlone = Object.keys(files).length === 1;
    return download(isAlone ? root : archive, files, !isAlone);
}
