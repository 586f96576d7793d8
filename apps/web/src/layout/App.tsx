import { useEffect, useState, useSyncExternalStore, type DragEvent, type ReactNode } from "react";
import { openDropped } from "../files/choosing.ts";
import { passKeys } from "../keyboard.ts";
import { Menus } from "../nodes/menus.tsx";
import { Region } from "../nodes/NodeView.tsx";
import { Picture } from "../picture/Picture.tsx";
import type { NodeOf } from "../protocol.ts";
import { useEditor } from "../state.ts";
import { Banners, LinkDialog, Stopped } from "./messages.tsx";
import { Panels } from "./Panels.tsx";
import { Welcome } from "./Welcome.tsx";

function useMedia(query: string): boolean {
    const list = matchMedia(query);
    const watch = (onChange: () => void) => {
        list.addEventListener("change", onChange);
        return () => list.removeEventListener("change", onChange);
    };
    return useSyncExternalStore(watch, () => list.matches);
}

function Header({ isCompact }: { isCompact: boolean }): ReactNode {
    const menus = useEditor((state) => state.regions.menus) as NodeOf<"box"> | undefined;
    const name = useEditor((state) => state.status?.name);
    const storage = useEditor((state) => state.storage);
    const isKeptOffline = useEditor((state) => state.isKeptOffline);
    return (
        <header>
            {!isCompact && <img src="icon.svg" alt="" width={24} height={24} />}
            <Menus menus={(menus?.children ?? []) as NodeOf<"menu">[]} isCompact={isCompact} />
            <title>{`${name} — Nebula Forge`}</title>
            <h1>{name}</h1>
            <span
                className={`storage ${storage}`}
                title={isKeptOffline ? "Nebula Forge also works offline here." : undefined}
            >
                {{ kept: "Kept in this browser", keeping: "Keeping…", failed: "Not kept" }[storage]}
            </span>
            <Region name="toolbar" />
        </header>
    );
}

function Editor(): ReactNode {
    const isCompact = useMedia("(max-width: 999px), (max-height: 499px)");
    const byTouch = useMedia("(pointer: coarse)");
    const isWelcoming = useEditor((state) => !state.status || Boolean(state.regions.welcome));
    const [isDropping, setDropping] = useState(false);
    useEffect(passKeys, []);
    useEffect(() => {
        if (!isWelcoming)
            document
                .querySelector<HTMLElement>(".picture")
                ?.focus({ focusVisible: false } as FocusOptions);
    }, [isWelcoming]);

    const dropping = (is: boolean) => (event: DragEvent) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        setDropping(is);
        if (event.type === "drop") openDropped(event.dataTransfer);
    };
    return (
        <div
            className={`editor ${isCompact ? "compact" : "roomy"} ${isWelcoming ? "welcoming" : ""}`}
            onDragOver={dropping(true)}
            onDragLeave={dropping(false)}
            onDrop={dropping(false)}
        >
            {isWelcoming ? <Welcome /> : <Header isCompact={isCompact} />}
            <Banners />
            <main>
                <Picture byTouch={byTouch} />
                {!isWelcoming && (
                    <div className="transport">
                        <Region name="clock" />
                        <Region name="timeline" />
                    </div>
                )}
            </main>
            {!isWelcoming && <Panels isCompact={isCompact} byTouch={byTouch} />}
            {["dialog0", "dialog1", "dialog2"].map((name) => (
                <Region key={name} name={name} />
            ))}
            <LinkDialog />
            {isDropping && (
                <div className="dropping">Drop a planet, a system, a zip or a folder</div>
            )}
        </div>
    );
}

export function App(): ReactNode {
    const stopped = useEditor((state) => state.stopped);
    const isConnected = useEditor((state) => state.isConnected);
    return stopped ? <Stopped {...stopped} /> : isConnected && <Editor />;
}
