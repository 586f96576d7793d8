// Shows the nodes that the core describes.

import { memo, useId, useState, type ReactNode } from "react";
import type { Node, NodeOf } from "../protocol.ts";
import { useEditor } from "../state.ts";
import { Button, Check, Choice, FileInput, KeyInput } from "./buttons.tsx";
import { Dialog } from "./Dialog.tsx";
import { Drawing, Icon, Surface } from "./drawings.tsx";
import { ColorInput, Entry, Timeline } from "./entries.tsx";
import { List, Table } from "./lists.tsx";
import { MenuButton } from "./menus.tsx";
import { CurveInput, GradientInput } from "./points.tsx";

function Field({ node }: { node: NodeOf<"field"> }): ReactNode {
    // A finger cannot hover, so a tap on the name shows the help.
    const [explains, setExplains] = useState(false);
    const helpId = useId();
    return (
        <div
            className={`field ${node.reset === undefined ? "" : "resets"}`}
            role="group"
            aria-describedby={node.help ? helpId : undefined}
        >
            <span
                className="name"
                title={node.help}
                style={{ color: node.color }}
                onClick={() => setExplains(!explains)}
            >
                {node.label}
            </span>
            <NodeView node={node.control} />
            <NodeView node={node.reset} />
            {node.help && (
                <p id={helpId} className="help" hidden={!explains}>
                    {node.help}
                </p>
            )}
        </div>
    );
}

function Section({ node }: { node: NodeOf<"section"> }): ReactNode {
    const [isOpen, setOpen] = useState(true);
    return (
        <div className="section">
            <div className="bar" title={node.help}>
                <button
                    type="button"
                    className="fold"
                    aria-expanded={isOpen}
                    onClick={() => setOpen(!isOpen)}
                >
                    <Icon name={isOpen ? "down" : "right"} />
                    {node.label}
                </button>
                <div className="row tight" onClick={() => setOpen(true)}>
                    <NodeView node={node.tools} />
                    <NodeView node={node.switch} />
                </div>
            </div>
            {isOpen && <NodeView node={node.body} />}
        </div>
    );
}

/** By id where there is one, so that a control keeps the focus while others come and go. */
function keyed(children: Node[]): ReactNode[] {
    const counts = new Map<string, number>();
    return children.map((child) => {
        const name =
            ("id" in child && child.id) ||
            ("label" in child && child.label) ||
            ("look" in child && child.look);
        const key = `${child.type} ${name}`;
        counts.set(key, (counts.get(key) ?? 0) + 1);
        return <NodeView key={`${key} ${counts.get(key)}`} node={child} />;
    });
}

function view(node: Node): ReactNode {
    switch (node.type) {
        case "box":
            return <div className={node.look}>{keyed(node.children)}</div>;
        case "text":
            return <p className={node.look}>{node.text}</p>;
        case "progress":
            return (
                <progress aria-label={node.label} value={node.share > 0 ? node.share : undefined} />
            );
        case "field":
            return <Field node={node} />;
        case "section":
            return <Section node={node} />;
        case "button":
            return <Button node={node} />;
        case "menu":
            return <MenuButton node={node} />;
        case "check":
            return <Check node={node} />;
        case "choice":
            return <Choice node={node} />;
        case "entry":
            return <Entry node={node} />;
        case "color":
            return <ColorInput node={node} />;
        case "gradient":
            return <GradientInput node={node} />;
        case "curve":
            return <CurveInput node={node} />;
        case "timeline":
            return <Timeline node={node} />;
        case "list":
            return <List node={node} />;
        case "table":
            return <Table node={node} />;
        case "surface":
            return <Surface node={node} />;
        case "drawing":
            return <Drawing node={node} />;
        case "file":
            return <FileInput node={node} />;
        case "key":
            return <KeyInput node={node} />;
        case "dialog":
            return (
                <Dialog key={node.label} node={node}>
                    <NodeView node={node.body} />
                </Dialog>
            );
    }
}

export const NodeView = memo(function NodeView({ node }: { node?: Node | null }): ReactNode {
    return node ? view(node) : null;
});

/** One of the parts of the page that the core fills. */
export function Region({ name }: { name: string }): ReactNode {
    return <NodeView node={useEditor((state) => state.regions[name])} />;
}
