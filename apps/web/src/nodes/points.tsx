// Gradients and curves. A press adds a point, and a point is dragged, or moved by the arrow keys.

import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from "react";
import { act, drag } from "../core/connection.ts";
import type { NodeOf, Point } from "../protocol.ts";
import { Icon } from "./drawings.tsx";
import { ColorPicker } from "./entries.tsx";

export function gradientOf(colors: string[]): string {
    return `linear-gradient(to right, ${colors.join()})`;
}

const steps: Record<string, Point> = {
    ArrowLeft: { x: -0.01, y: 0 },
    ArrowRight: { x: 0.01, y: 0 },
    ArrowUp: { x: 0, y: 0.01 },
    ArrowDown: { x: 0, y: -0.01 },
};

function PointsInput(props: {
    node: NodeOf<"gradient" | "curve">;
    children: ReactNode;
}): ReactNode {
    const { id, type, label, points } = props.node;
    const plot = useRef<HTMLDivElement>(null);
    // By its place, since its number changes when it passes another.
    const [chosenAt, chooseAt] = useState(0);
    const gaps = points.map(({ x }) => Math.abs(x - chosenAt));
    const chosen = gaps.indexOf(Math.min(...gaps));

    const placeOf = ({ clientX, clientY }: { clientX: number; clientY: number }): Point => {
        const { left, bottom, width, height } = plot.current!.getBoundingClientRect();
        return { x: (clientX - left) / width, y: (bottom - clientY) / height };
    };
    const move = (which: object, to: Point) => {
        chooseAt(to.x);
        act(id, { verb: "move", ...which, x: to.x, y: to.y });
    };
    const remove = (index: number) => act(id, { verb: "remove", index });
    const press = (event: PointerEvent, index?: number) => {
        event.stopPropagation();
        if (event.button !== 0) return;
        const place = placeOf(event);
        const which = index === undefined ? { from: place.x } : { index };
        drag(id, (moved) => plot.current && move(which, placeOf(moved)));
        if (index === undefined) move(which, place);
    };
    const takeKey = (event: KeyboardEvent, index: number, { x, y }: Point) => {
        const step = steps[event.key];
        if (step) move({ index }, { x: x + step.x, y: y + step.y });
        else if (event.key === "Delete" || event.key === "Backspace") remove(index);
        else return;
        event.preventDefault();
    };
    const addBeside = () => {
        const [here, next = { x: 1, y: 1 }] = [
            points[chosen]!,
            points[chosen + 1] ?? points[chosen - 1],
        ];
        const x = (here.x + next.x) / 2;
        move({ from: x }, { x, y: (here.y + next.y) / 2 });
    };
    const color = points[chosen]?.color;
    return (
        <div className={`points ${type}`}>
            <div ref={plot} className="plot" onPointerDown={press}>
                {props.children}
                {points.map((point, index) => (
                    <button
                        key={index}
                        type="button"
                        className="point"
                        aria-label={`${label}, point ${index + 1} at ${point.x}`}
                        aria-current={index === chosen}
                        style={{
                            left: `${100 * point.x}%`,
                            bottom: `${100 * point.y}%`,
                            background: point.color,
                        }}
                        onFocus={() => chooseAt(point.x)}
                        onPointerDown={(event) => {
                            chooseAt(point.x);
                            press(event, index);
                        }}
                        onKeyDown={(event) => takeKey(event, index, point)}
                        onContextMenu={(event) => {
                            event.preventDefault();
                            if (event.button === 2) remove(index);
                        }}
                    />
                ))}
            </div>
            <div className="row tight">
                {color && (
                    <ColorPicker
                        id={id}
                        label={`${label}, color of the point`}
                        color={color}
                        event={{ index: chosen }}
                    />
                )}
                <div className="spacer" />
                <button
                    type="button"
                    className="tool"
                    aria-label={`${label}, add a point`}
                    title="Add a point"
                    onClick={addBeside}
                >
                    <Icon name="add" />
                </button>
                <button
                    type="button"
                    className="tool"
                    aria-label={`${label}, remove the point`}
                    title="Remove the point"
                    onClick={() => remove(chosen)}
                >
                    <Icon name="remove" />
                </button>
            </div>
        </div>
    );
}

export function GradientInput({ node }: { node: NodeOf<"gradient"> }): ReactNode {
    return (
        <PointsInput node={node}>
            <div className="sample" style={{ background: gradientOf(node.colors) }} />
        </PointsInput>
    );
}

export function CurveInput({ node }: { node: NodeOf<"curve"> }): ReactNode {
    const line = node.line.map((y, index) => `${index / (node.line.length - 1)},${1 - y}`);
    return (
        <PointsInput node={node}>
            <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
                <polyline
                    className={node.implied ? "implied" : undefined}
                    points={line.join(" ")}
                />
            </svg>
        </PointsInput>
    );
}
