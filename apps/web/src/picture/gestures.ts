// Turns the mouse and fingers on the picture into what the core's pointer takes.

import type { PointerEvent } from "react";
import { actOnPicture } from "../core/connection.ts";
import { placeIn } from "../nodes/drawings.tsx";

type Place = { x: number; y: number };
type Event = PointerEvent<HTMLElement>;

/** The browser may refuse, as it does just after Esc. A drag then looks around all the same. */
export function capture(picture: HTMLElement): void {
    void Promise.resolve(picture.requestPointerLock?.()).catch(() => undefined);
}

export class Gestures {
    /** The pointers that are down, by id. */
    private readonly down = new Map<number, Place>();
    /** Once a second finger has come, the first does nothing of its own until both are up. */
    private isPinching = false;
    private lastTap = { at: { x: 0, y: 0 }, time: -Infinity };

    press(event: Event, isFlying: boolean): void {
        const at = placeIn(event);
        const isLocked = document.pointerLockElement !== null;
        this.down.set(event.pointerId, at);
        if (!isLocked) event.currentTarget.setPointerCapture(event.pointerId);
        if (this.down.size > 1) {
            this.isPinching = true;
            return actOnPicture("abandon");
        }
        if (isFlying && !isLocked)
            return void (event.pointerType === "mouse" && capture(event.currentTarget));
        const slides = !isLocked && (event.button === 1 || event.shiftKey);
        const button = slides ? "pan" : event.button === 0 ? "select" : "turn";
        actOnPicture("press", { ...at, button, fine: event.shiftKey });
    }

    move(event: Event, isFlying: boolean): void {
        if (document.pointerLockElement)
            return actOnPicture("look", { x: event.movementX, y: event.movementY });
        const at = placeIn(event);
        const before = this.down.get(event.pointerId);
        const other = [...this.down].find(([id]) => id !== event.pointerId)?.[1];
        if (before) this.down.set(event.pointerId, at);
        if (before && other) {
            const gap = (from: Place) =>
                Math.max(Math.hypot(from.x - other.x, from.y - other.y), 1);
            actOnPicture("wheel", { ...at, notches: 5 * Math.log(gap(at) / gap(before)) });
            actOnPicture("slide", { x: (at.x - before.x) / 2, y: (at.y - before.y) / 2 });
        } else if (isFlying) {
            if (before) actOnPicture("look", { x: at.x - before.x, y: at.y - before.y });
        } else if (!this.isPinching) {
            actOnPicture("move", { ...at, fine: event.shiftKey });
        }
    }

    release(event: Event): void {
        this.down.delete(event.pointerId);
        actOnPicture("release");
        const at = placeIn(event);
        const { at: before, time } = this.lastTap;
        // Not all browsers tell of a double tap.
        if (!this.isPinching && event.button === 0) {
            const isDouble =
                event.timeStamp - time < 400 && Math.hypot(at.x - before.x, at.y - before.y) < 12;
            if (isDouble) actOnPicture("double", at);
            this.lastTap = { at, time: isDouble ? -Infinity : event.timeStamp };
        }
        if (this.down.size === 0) this.isPinching = false;
    }
}

export function turnWheel(event: WheelEvent): void {
    event.preventDefault();
    // In pixels, lines or pages. A touchpad's pinch comes with Ctrl, and in small steps.
    const notch = event.ctrlKey ? 25 : ([100, 3, 1][event.deltaMode] ?? 100);
    const at = placeIn({
        currentTarget: event.currentTarget as Element,
        clientX: event.clientX,
        clientY: event.clientY,
    });
    actOnPicture("wheel", {
        ...at,
        notches: -(event.deltaY || event.deltaX) / notch,
        fine: event.shiftKey,
    });
}
