// Starts the core on what this tab should show, and acts on what it sends.

import { connect, disconnect, send } from "./core/connection.ts";
import { chooseFiles } from "./files/choosing.ts";
import { download, downloadProject } from "./files/downloads.ts";
import { linkFor, takeLink } from "./files/links.ts";
import { beginProject, keepProject, projectOfThisTab } from "./files/storage.ts";
import { becomeIsolated, keepForOffline } from "./offline.ts";
import { preferences, setPreference } from "./preferences.ts";
import type { FromCore, Pixels, Project } from "./protocol.ts";
import { update, useEditor } from "./state.ts";

function imageOf({ bytes, width, height }: Pixels): ImageData {
    return new ImageData(new Uint8ClampedArray(bytes.buffer), width, height);
}

async function takeProject(purpose: string, project: Project): Promise<void> {
    if (purpose === "keep") await keepProject(project);
    if (purpose === "download") await downloadProject(project);
    if (purpose === "share") update({ sharing: await linkFor(project) });
}

function complain(error: unknown): void {
    update({ trouble: `The browser could not do that: ${String(error)}` });
}

function receive(message: FromCore): void {
    switch (message.type) {
        case "region":
            return update(({ regions }) => ({
                regions: { ...regions, [message.name]: message.node },
            }));
        case "status":
            if (!message.busy) keepForOffline();
            return update({ status: message });
        case "icons":
            return update({ icons: message.icons });
        case "frame":
            return update({ frame: imageOf(message) });
        case "image":
            return update(({ images }) => ({
                images: { ...images, [message.name]: imageOf(message) },
            }));
        case "overlay":
            return update({ overlay: message.shapes });
        case "opened":
            return beginProject(message.id);
        case "project":
            return void takeProject(message.purpose, message).catch(complain);
        case "download":
            return void download(message.name, message.files, message.zipped).catch(complain);
        case "preference":
            return setPreference(message.name, message.value);
        case "page":
            if (message.deed === "choose files") return chooseFiles();
            return void open(
                `manual/${message.deed === "manual" ? "docs/browser" : "docs/tutorial"}.html`,
            );
        case "trouble":
            return update({ trouble: message.reason });
        case "stopped": {
            disconnect();
            const isMemory = /memory|OOM/.test(message.reason);
            const headline = isMemory
                ? "Nebula Forge ran out of memory"
                : "Nebula Forge has stopped";
            return update({
                stopped: useEditor.getState().stopped ?? { headline, reason: message.reason },
            });
        }
    }
}

export async function start(): Promise<void> {
    const obstacle = await becomeIsolated();
    if (obstacle)
        return update({ stopped: { headline: "Nebula Forge cannot run here", reason: obstacle } });
    const delivery = takeLink() ?? (await projectOfThisTab());
    connect({ preferences: preferences(), delivery }, receive);
    update({ isConnected: true });
    addEventListener("hashchange", () => {
        const linked = takeLink();
        if (linked) send({ type: "deliver", delivery: linked });
    });
}
