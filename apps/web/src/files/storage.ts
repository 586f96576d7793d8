// Keeps each project in the browser, at every change.

import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import { send } from "../core/connection.ts";
import type { Delivery, Files, Project } from "../protocol.ts";
import { update } from "../state.ts";

export interface Listing extends Omit<Project, "files"> {
    id: string;
    changed: number;
}

interface Schema extends DBSchema {
    listings: { key: string; value: Listing };
    files: { key: string; value: Files };
    /** Small pictures, as data URLs. */
    pictures: { key: string; value: string };
}
const stores = ["listings", "files", "pictures"] as const;

let opened: Promise<IDBPDatabase<Schema>> | undefined;
function database(): Promise<IDBPDatabase<Schema>> {
    return (opened ??= openDB<Schema>("nebula-forge", 1, {
        upgrade(made) {
            for (const store of stores) made.createObjectStore(store);
        },
        terminated: () => (opened = undefined),
    }));
}

const tabKey = "nebula-forge/project";

/** What this tab has open. It holds a lock on the id, so that no other tab writes over it. */
let current: { id: string; latest?: Project; release: () => void } | undefined;
let writes = 0;

/** A tab that is being reloaded takes a moment to let go. */
export async function isInAnotherTab(id: string): Promise<boolean> {
    if (id === current?.id) return false;
    return navigator.locks
        .request(id, { signal: AbortSignal.timeout(1000) }, () => false)
        .catch(() => true);
}

export function beginProject(keptId: string | null): void {
    if (keptId === current?.id) return;
    if (current?.latest?.users === false) void remove(current.id).catch(() => undefined);
    current?.release();
    const id = keptId ?? crypto.randomUUID();
    const releasing = new AbortController();
    const released = new Promise((resolve) => (releasing.signal.onabort = resolve));
    void navigator.locks.request(id, () => released);
    current = { id, release: () => releasing.abort() };
}

export async function keepProject(project: Project): Promise<void> {
    if (!current) return;
    const { id } = current;
    const { name, archive, root, users, files } = (current.latest = project);
    const write = ++writes;
    update(({ storage }) => ({ storage: storage === "failed" ? storage : "keeping" }));
    let fails = false;
    try {
        const deal = (await database()).transaction(stores, "readwrite");
        const listing = { id, name, archive, root, users, changed: Date.now() };
        await Promise.all([
            deal.done,
            deal.objectStore("listings").put(listing, id),
            deal.objectStore("files").put(files, id),
        ]);
        sessionStorage.setItem(tabKey, id);
    } catch {
        fails = true;
    }
    if (write !== writes) return;
    update({ storage: fails ? "failed" : "kept" });
    send({ type: "storage", fails });
}

export async function keepPicture(picture: string): Promise<void> {
    const id = current?.latest?.users ? current.id : undefined;
    if (id !== undefined) await (await database()).put("pictures", picture, id);
}

/** As the core last told of it, whether or not it could be kept. */
export function latestProject(): Project | undefined {
    return current?.latest;
}

export function openId(): string | undefined {
    return current?.id;
}

export async function load(id: string): Promise<Project | undefined> {
    const [listing, files] = await database().then((kept) =>
        Promise.all([kept.get("listings", id), kept.get("files", id)]),
    );
    return listing && files && { ...listing, files };
}

export async function deliveryOf(id: string): Promise<Delivery | undefined> {
    const isTaken = await isInAnotherTab(id);
    const project = await load(id);
    if (!project) return undefined;
    if (isTaken)
        update({ trouble: `${project.name} is open in another tab, so this is a copy of it.` });
    const { files, root, users } = project;
    return { files, root, users, id: isTaken ? crypto.randomUUID() : id };
}

/** What it had open before a reload. */
export async function projectOfThisTab(): Promise<Delivery | undefined> {
    try {
        const id = sessionStorage.getItem(tabKey);
        return id === null ? undefined : await deliveryOf(id);
    } catch {
        return undefined;
    }
}

export function forgetProjectOfThisTab(): void {
    sessionStorage.removeItem(tabKey);
}

export async function remove(id: string): Promise<void> {
    const deal = (await database()).transaction(stores, "readwrite");
    await Promise.all([deal.done, ...stores.map((store) => deal.objectStore(store).delete(id))]);
}

/** The user's own, the latest first. Untouched examples that closed tabs have left are cleared. */
export async function listProjects(): Promise<(Listing & { picture?: string })[]> {
    const kept = await database();
    const all = await kept.getAll("listings");
    const week = 7 * 24 * 3600e3;
    for (const { id, users, changed } of all)
        if (!users && Date.now() - changed > week) await remove(id);
    const own = all.filter(({ users }) => users).sort((a, b) => b.changed - a.changed);
    return Promise.all(
        own.map(async (listing) => ({
            ...listing,
            picture: await kept.get("pictures", listing.id),
        })),
    );
}
