import { useEffect, useRef, type PointerEvent, type ReactNode, type RefObject } from "react";
import { act } from "../core/connection.ts";
import type { NodeOf, Shape } from "../protocol.ts";
import { useEditor } from "../state.ts";

export function Shapes({ shapes }: { shapes: Shape[] }): ReactNode {
    return shapes.map((shape, index) =>
        "path" in shape ? (
            <path
                key={index}
                d={shape.path}
                stroke={shape.stroke || "none"}
                strokeWidth={shape.width}
                strokeDasharray={shape.dashed ? "5 4" : undefined}
                fill={shape.fill || "none"}
            />
        ) : (
            <text key={index} x={shape.x} y={shape.y} fill={shape.fill} textAnchor={shape.anchor}>
                {shape.text}
            </text>
        ),
    );
}

export function Icon({ name, color }: { name?: string; color?: string }): ReactNode {
    const shapes = useEditor((state) => state.icons[name ?? ""]);
    return (
        shapes && (
            <svg className="icon" viewBox="0 0 20 20" style={{ color }} aria-hidden>
                <Shapes shapes={shapes} />
            </svg>
        )
    );
}

export function paint(canvas: HTMLCanvasElement, image: ImageData): void {
    if (canvas.width !== image.width) canvas.width = image.width;
    if (canvas.height !== image.height) canvas.height = image.height;
    canvas.getContext("2d")?.putImageData(image, 0, 0);
}

export function CoreImage({ name }: { name: string }): ReactNode {
    const image = useEditor((state) => state.images[name]);
    if (!image) return <span className="blank" />;
    return <canvas aria-hidden ref={(canvas) => void (canvas && paint(canvas, image))} />;
}

export function Drawing({ node }: { node: NodeOf<"drawing"> }): ReactNode {
    return (
        <svg
            className="drawing"
            role="img"
            aria-label={node.label}
            viewBox={`0 0 ${node.width} ${node.height}`}
        >
            <Shapes shapes={node.shapes} />
        </svg>
    );
}

/** Tells of an element's size whenever that changes. Beyond two pixels to one, nobody sees more. */
export function watchSize(
    element: RefObject<Element | null>,
    tell: (size: Record<string, number>) => void,
): () => void {
    const observer = new ResizeObserver(([entry]) => {
        const { width, height } = entry!.contentRect;
        tell({ x: width, y: height, scale: Math.min(devicePixelRatio, 2) });
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
}

export function placeIn(event: { currentTarget: Element; clientX: number; clientY: number }): {
    x: number;
    y: number;
} {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
}

/** A map or a chart, which the core draws for its size, and which takes the pointer. */
export function Surface({ node }: { node: NodeOf<"surface"> }): ReactNode {
    const surface = useRef<HTMLDivElement>(null);
    useEffect(
        () => watchSize(surface, (size) => act(node.id, { verb: "size", ...size })),
        [node.id],
    );
    const tell = (verb: string) => (event: PointerEvent) => {
        if (verb === "press") event.currentTarget.setPointerCapture(event.pointerId);
        act(node.id, { verb, ...placeIn(event) });
    };
    return (
        <div className="stage">
            <div
                ref={surface}
                className={node.image ? "surface map" : "surface"}
                role="img"
                aria-label={node.label}
                onPointerDown={tell("press")}
                onPointerMove={node.image ? tell("move") : undefined}
                onPointerUp={tell("release")}
                onPointerCancel={tell("release")}
                onPointerLeave={tell("leave")}
            >
                {node.image && <CoreImage name={node.image} />}
                <svg aria-hidden>
                    <Shapes shapes={node.shapes} />
                </svg>
            </div>
        </div>
    );
}
