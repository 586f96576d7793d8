// The page's side of service_worker.ts.

import { update } from "./state.ts";

const reloaded = "reloaded for threads";

/**
 * Threads need two headers that few hosts set, so the service worker adds them, and a first visit
 * loads twice. Returns what stands in the way, if anything does.
 */
export async function becomeIsolated(): Promise<string | undefined> {
    if (!isSecureContext)
        return "It has to be opened at an address that starts with https, or on localhost.";
    if (!crossOriginIsolated && top !== window)
        return "It cannot run inside another page. Open it in a tab of its own.";
    const refusal =
        "This browser gives it no threads. That happens in some private windows, and where sites may " +
        "keep no data. Try an ordinary window of a recent Chrome, Edge, Firefox or Safari.";
    try {
        const registering = navigator.serviceWorker.register("offline.js");
        if (crossOriginIsolated) {
            registering.catch(() => undefined);
            sessionStorage.removeItem(reloaded);
            return undefined;
        }
        if (Date.now() - Number(sessionStorage.getItem(reloaded)) < 10_000) return refusal;
        const { active } = await registering;
        // One that is active already was passed over by a forced reload, and will not claim the page.
        if (active?.state !== "activated" && !navigator.serviceWorker.controller)
            await new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
        sessionStorage.setItem(reloaded, String(Date.now()));
    } catch {
        return crossOriginIsolated ? undefined : refusal;
    }
    location.reload();
    return new Promise(() => undefined);
}

let asked = false;

/** Once the first picture is done, so as not to slow that down. */
export function keepForOffline(): void {
    if (asked || !("serviceWorker" in navigator)) return;
    asked = true;
    navigator.serviceWorker.onmessage = () => update({ isKeptOffline: true });
    void navigator.serviceWorker.ready.then(({ active }) => active?.postMessage("keep all"));
}
