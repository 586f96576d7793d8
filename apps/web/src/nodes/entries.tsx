import { useEffect, useRef, useState, type CSSProperties, type ReactNode } from "react";
import { act, drag } from "../core/connection.ts";
import type { NodeOf } from "../protocol.ts";

function Slider(props: {
    id: string;
    label: string;
    share: number;
    text?: string;
    disabled?: boolean;
}): ReactNode {
    // Its scale may follow its value, and a key may not reach the next whole number. So it shows
    // where it was put for as long as it is held, or until the value moves.
    const [put, setPut] = useState<{ share: number; from: number }>();
    const [isHeld, setHeld] = useState(false);
    const share = put && (isHeld || put.from === props.share) ? put.share : props.share;
    // A finger may be about to scroll, so what it does counts only once it moves sideways, or lifts.
    const finger = useRef<{ x: number; share?: number }>(undefined);
    const move = (to: number) => {
        if (finger.current) return void (finger.current.share = to);
        setPut({ share: to, from: props.share });
        act(props.id, { verb: "move", x: to });
    };
    const trustFinger = () => {
        const waiting = finger.current?.share;
        finger.current = undefined;
        if (waiting !== undefined) move(waiting);
    };
    const letGo = () => {
        setHeld(false);
        setPut(undefined);
    };
    return (
        <input
            type="range"
            min={0}
            max={1}
            step="any"
            aria-label={props.label}
            aria-valuetext={props.text}
            disabled={props.disabled}
            value={share}
            style={{ "--share": share } as CSSProperties}
            onPointerDown={({ pointerType, clientX }) => {
                finger.current = pointerType === "touch" ? { x: clientX } : undefined;
                setHeld(true);
                drag(props.id, undefined, letGo);
            }}
            onPointerMove={({ clientX }) =>
                finger.current && Math.abs(clientX - finger.current.x) > 12 && trustFinger()
            }
            onPointerUp={trustFinger}
            onKeyDown={() => (finger.current = undefined)}
            onBlur={() => setPut(undefined)}
            onChange={({ target }) => move(target.valueAsNumber)}
        />
    );
}

/** Its text counts once it is entered or left. Esc takes back what was typed. */
export function Entry({ node }: { node: NodeOf<"entry"> }): ReactNode {
    const [typed, setTyped] = useState<string>();
    const enter = () => {
        if (typed !== undefined) act(node.id, { text: typed });
        setTyped(undefined);
    };
    const line = (
        <input
            type="text"
            className={node.implied && typed === undefined ? "implied" : undefined}
            aria-label={node.label}
            title={node.help}
            autoComplete="off"
            autoCapitalize="off"
            spellCheck={false}
            enterKeyHint="done"
            placeholder={node.placeholder}
            disabled={node.disabled}
            value={typed ?? node.text}
            data-typed={typed !== undefined}
            style={{ "--letters": node.text.length } as CSSProperties}
            onChange={({ target }) => setTyped(target.value)}
            onFocus={({ target }) => target.select()}
            onBlur={enter}
            onKeyDown={(event) => {
                // Outside a dialog the keys are then the editor's again.
                if (event.key === "Enter" && event.currentTarget.form) enter();
                else if (event.key === "Enter") event.currentTarget.blur();
                if (event.key !== "Escape" || typed === undefined) return;
                event.preventDefault();
                setTyped(undefined);
            }}
        />
    );
    if (node.share === undefined) return line;
    return (
        <div className="number">
            <Slider {...node} share={node.share} />
            {line}
        </div>
    );
}

export function Timeline({ node }: { node: NodeOf<"timeline"> }): ReactNode {
    return (
        <div className="track">
            {node.marks.map(({ x, color }, index) => (
                <i key={index} style={{ "--share": x, background: color } as CSSProperties} />
            ))}
            <Slider {...node} />
        </div>
    );
}

/** `event` goes along with each color. Colors that follow each other closely are one step to undo. */
export function ColorPicker(props: {
    id: string;
    label: string;
    color: string;
    event?: object;
}): ReactNode {
    const [picked, setPicked] = useState<string>();
    const ending = useRef<{ timer: number; end: () => void }>(undefined);
    useEffect(() => () => ending.current?.end(), []);
    const end = () => {
        clearTimeout(ending.current?.timer);
        ending.current = undefined;
        act(props.id, { verb: "end" });
        setPicked(undefined);
    };
    return (
        <input
            type="color"
            aria-label={props.label}
            value={picked ?? props.color}
            onBlur={() => ending.current?.end()}
            onChange={({ target }) => {
                if (ending.current) clearTimeout(ending.current.timer);
                else act(props.id, { verb: "begin" });
                ending.current = { timer: window.setTimeout(end, 700), end };
                setPicked(target.value);
                act(props.id, { verb: "move", color: target.value, ...props.event });
            }}
        />
    );
}

export function ColorInput({ node }: { node: NodeOf<"color"> }): ReactNode {
    return (
        <div className="row">
            <ColorPicker {...node} />
            <span className={node.implied ? "implied" : "dim"}>
                {node.implied ? "auto" : node.color}
            </span>
        </div>
    );
}
