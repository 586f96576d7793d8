import { useEffect, useRef, useState, type ReactNode } from "react";
import { actOnPicture } from "../core/connection.ts";
import { keepPicture } from "../files/storage.ts";
import { Icon, paint, Shapes, watchSize } from "../nodes/drawings.tsx";
import { Region } from "../nodes/NodeView.tsx";
import { useEditor } from "../state.ts";
import { capture, Gestures, turnWheel } from "./gestures.ts";

/** The middle of the picture, for the list of projects. */
function smallCopy(canvas: HTMLCanvasElement): string {
    const small = Object.assign(document.createElement("canvas"), { width: 96, height: 96 });
    const side = Math.min(canvas.width, canvas.height);
    const context = small.getContext("2d")!;
    context.imageSmoothingQuality = "high";
    context.drawImage(
        canvas,
        (canvas.width - side) / 2,
        (canvas.height - side) / 2,
        side,
        side,
        0,
        0,
        96,
        96,
    );
    return small.toDataURL("image/jpeg");
}

/** Paints each frame as it comes, and asks for the next once the browser has shown it. */
function showFrames(canvas: HTMLCanvasElement): () => void {
    let resting = 0;
    return useEditor.subscribe(({ frame }, before) => {
        if (!frame || frame === before.frame) return;
        paint(canvas, frame);
        requestAnimationFrame(() => actOnPicture("shown"));
        clearTimeout(resting);
        resting = window.setTimeout(
            () => void keepPicture(smallCopy(canvas)).catch(() => undefined),
            1500,
        );
    });
}

function Overlay(): ReactNode {
    return (
        <svg className="overlay" aria-hidden>
            <Shapes shapes={useEditor((state) => state.overlay)} />
        </svg>
    );
}

/** In place of the keys for flying and walking, on a touch screen. */
function Pad(): ReactNode {
    return (
        <div className="pad">
            {["forward", "left", "back", "right", "up", "down"].map((command) => (
                <button
                    key={command}
                    type="button"
                    className={command}
                    aria-label={`Move ${command}`}
                    onPointerDown={() => actOnPicture("hold", { command, on: true })}
                    onPointerUp={() => actOnPicture("hold", { command, on: false })}
                    onPointerLeave={() => actOnPicture("hold", { command, on: false })}
                    onContextMenu={(event) => event.preventDefault()}
                >
                    <Icon name={command === "up" || command === "down" ? "walk" : "up"} />
                </button>
            ))}
        </div>
    );
}

export function Picture({ byTouch }: { byTouch: boolean }): ReactNode {
    const picture = useRef<HTMLDivElement>(null);
    const canvas = useRef<HTMLCanvasElement>(null);
    const [gestures] = useState(() => new Gestures());
    const isFlying = useEditor((state) => state.status?.flying ?? false);
    const isPlanning = useEditor((state) => state.status?.planning);
    const play = useEditor((state) => state.status?.play);
    const isBusy = useEditor((state) => state.status?.busy ?? true);
    const hasFrame = useEditor((state) => state.frame !== undefined);

    useEffect(() => watchSize(picture, (size) => actOnPicture("size", size)), []);
    useEffect(() => showFrames(canvas.current!), []);
    useEffect(() => {
        const listening = new AbortController();
        const { signal } = listening;
        const tell = () => actOnPicture("capture", { on: document.pointerLockElement !== null });
        picture.current!.addEventListener("wheel", turnWheel, { passive: false, signal });
        document.addEventListener("pointerlockchange", tell, { signal });
        return () => listening.abort();
    }, []);
    // The keys for flying and for the planner come here.
    useEffect(() => {
        if (isFlying || isPlanning) picture.current!.focus();
        if (isFlying && !byTouch) capture(picture.current!);
        if (!isFlying) document.exitPointerLock?.();
    }, [isFlying, isPlanning, byTouch]);

    return (
        <div className={`view ${play ?? ""}`}>
            <div
                ref={picture}
                className="picture"
                role="application"
                aria-label="The picture. Arrow keys turn the view, plus and minus zoom it, and Enter clicks at its center."
                aria-busy={isBusy}
                tabIndex={0}
                onPointerDown={(event) => gestures.press(event, isFlying)}
                onPointerMove={(event) => gestures.move(event, isFlying)}
                onPointerUp={(event) => gestures.release(event)}
                onPointerCancel={(event) => gestures.release(event)}
                onPointerLeave={() => actOnPicture("leave")}
                onBlur={() => actOnPicture("blur")}
                onContextMenu={(event) => event.preventDefault()}
            >
                <canvas ref={canvas} />
                <Overlay />
            </div>
            {isBusy && play !== "running" && <div className="working" />}
            {!hasFrame && isBusy && <p className="waiting">Making a world…</p>}
            <Region name="cameras" />
            <Region name="hud" />
            <div className="notices" role="status">
                <Region name="notice" />
            </div>
            {isFlying && byTouch && <Pad />}
        </div>
    );
}
