// All that the page shows.

import { create } from "zustand";
import type { Node, Shape, Status } from "./protocol.ts";

export type Sharing = { link: string } | { largest: string };

interface State {
    regions: Record<string, Node | null>;
    status?: Status;
    icons: Record<string, Shape[]>;
    images: Record<string, ImageData>;
    overlay: Shape[];
    /** The latest picture. */
    frame?: ImageData;
    isConnected: boolean;
    storage: "kept" | "keeping" | "failed";
    isKeptOffline: boolean;
    /** A message of the page's own, which stays until it is dismissed. */
    trouble?: string;
    /** Why nothing runs any more. */
    stopped?: { headline: string; reason: string };
    sharing?: Sharing;
}

export const useEditor = create<State>(() => ({
    regions: {},
    icons: {},
    images: {},
    overlay: [],
    isConnected: false,
    storage: "kept",
    isKeptOffline: false,
}));

export const update = useEditor.setState;
