import type { ReactNode } from "react";
import { act } from "../core/connection.ts";
import { takeChosen } from "../files/choosing.ts";
import { namesOf } from "../keyboard.ts";
import type { NodeOf } from "../protocol.ts";
import { CoreImage, Icon } from "./drawings.tsx";

export function Button({ node }: { node: NodeOf<"button"> }): ReactNode {
    const isTool = node.look === "tool";
    return (
        <button
            type="button"
            className={node.look}
            title={node.help ?? (isTool ? node.label : undefined)}
            aria-label={isTool ? node.label : undefined}
            aria-pressed={node.on}
            disabled={node.disabled}
            onClick={() => act(node.id)}
        >
            {node.image ? <CoreImage name={node.image} /> : <Icon name={node.icon} />}
            {!isTool && <span>{node.label}</span>}
            {node.detail && <small>{node.detail}</small>}
        </button>
    );
}

export function Check({ node }: { node: NodeOf<"check"> }): ReactNode {
    return (
        <label className="check">
            <input
                type="checkbox"
                aria-label={node.bare ? node.label : undefined}
                checked={node.on}
                onChange={() => act(node.id, { on: !node.on })}
            />
            {!node.bare && node.label}
        </label>
    );
}

export function Tabs(props: {
    label: string;
    texts: string[];
    chosen: number | null;
    choose: (index: number) => void;
}): ReactNode {
    return (
        <div className="tabs" role="group" aria-label={props.label}>
            {props.texts.map((text, index) => (
                <button
                    key={text}
                    type="button"
                    className="tab"
                    aria-pressed={index === props.chosen}
                    onClick={() => props.choose(index)}
                >
                    {text}
                </button>
            ))}
        </div>
    );
}

export function Choice({ node }: { node: NodeOf<"choice"> }): ReactNode {
    const choose = (index: number) => act(node.id, { index });
    if (node.look === "tabs") return <Tabs {...node} choose={choose} />;
    return (
        <select
            aria-label={node.label}
            value={node.chosen ?? ""}
            onChange={({ target }) => choose(Number(target.value))}
        >
            {node.chosen === null && <option value="" hidden />}
            {node.texts.map((text, index) => (
                <option key={index} value={index}>
                    {text}
                </option>
            ))}
        </select>
    );
}

export function FileInput({ node }: { node: NodeOf<"file"> }): ReactNode {
    return (
        <input
            id={node.id}
            type="file"
            multiple
            aria-label={node.label}
            onChange={({ target }) => takeChosen(target.files, node.id)}
        />
    );
}

/** Takes the next key that is pressed in it. */
export function KeyInput({ node }: { node: NodeOf<"key"> }): ReactNode {
    return (
        <input
            type="text"
            readOnly
            aria-label={`Key for ${node.label}`}
            value={node.keys}
            onKeyDown={(event) => {
                if (["Tab", "Escape", "Shift", "Control", "Alt", "Meta"].includes(event.key))
                    return;
                event.preventDefault();
                act(node.id, {
                    key: event.key === "Backspace" ? "" : namesOf(event.nativeEvent).key,
                });
            }}
        />
    );
}
