// Files that a user picks or drops.

import { send } from "../core/connection.ts";
import { update } from "../state.ts";

async function bytesOf(file: Blob): Promise<Uint8Array> {
    return new Uint8Array(await file.arrayBuffer());
}

/** With an id, they are for that control. Otherwise they are to be opened. */
async function deliver(named: Promise<[string, File][]>, id?: string): Promise<void> {
    try {
        const reading = (await named).map(
            async ([name, file]) => [name, await bytesOf(file)] as const,
        );
        const files = Object.fromEntries(await Promise.all(reading));
        update({ trouble: undefined });
        if (reading.length > 0)
            send(
                id === undefined
                    ? { type: "deliver", delivery: { files } }
                    : { type: "give", id, files },
            );
    } catch (error) {
        update({ trouble: `That could not be read: ${String(error)}` });
    }
}

export function takeChosen(chosen: FileList | null, id?: string): void {
    void deliver(Promise.resolve([...(chosen ?? [])].map((file) => [file.name, file])), id);
}

export function chooseFiles(): void {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.onchange = () => takeChosen(input.files);
    input.click();
}

async function filesOf(entry: FileSystemEntry): Promise<[string, File][]> {
    if (entry.isFile) {
        const file = await new Promise<File>((...ends) =>
            (entry as FileSystemFileEntry).file(...ends),
        );
        return [[entry.fullPath, file]];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const files: [string, File][] = [];
    for (;;) {
        const more = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
        if (more.length === 0) return files;
        for (const inner of more) files.push(...(await filesOf(inner)));
    }
}

/** Files, zips and whole folders. A dialog that asks for a file gets them. */
export function openDropped(dropped: DataTransfer): void {
    const asking = document.querySelector("dialog [type=file]");
    if (asking) return takeChosen(dropped.files, asking.id);
    const named = [...dropped.items].map((item): Promise<[string, File][]> => {
        const entry = item.webkitGetAsEntry();
        const file = item.getAsFile();
        return entry ? filesOf(entry) : Promise.resolve(file ? [[file.name, file]] : []);
    });
    void deliver(Promise.all(named).then((lists) => lists.flat()));
}
