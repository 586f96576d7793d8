import { useEffect, useRef, type KeyboardEvent, type ReactNode } from "react";
import { act } from "../core/connection.ts";
import type { NodeOf } from "../protocol.ts";
import { Icon } from "./drawings.tsx";
import { gradientOf } from "./points.tsx";

/** Arrow keys go from row to row, so that a long list is one stop for Tab. */
function walkRows(event: KeyboardEvent<HTMLElement>): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    const rows = [...event.currentTarget.querySelectorAll("button")];
    rows[rows.indexOf(event.target as HTMLButtonElement) + step]?.focus();
    event.preventDefault();
}

export function List({ node }: { node: NodeOf<"list"> }): ReactNode {
    const list = useRef<HTMLUListElement>(null);
    useEffect(() => {
        if (node.look === "tree")
            list.current
                ?.querySelector("[aria-current=true]")
                ?.scrollIntoView({ block: "nearest" });
    }, [node.chosen, node.look]);
    return (
        <ul
            ref={list}
            className={`list ${node.look ?? ""}`}
            aria-label={node.label}
            onKeyDown={walkRows}
        >
            {node.rows.map((row, index) => (
                <li key={index} className={index === node.chosen ? "chosen" : undefined}>
                    {row.on !== undefined && (
                        <input
                            type="checkbox"
                            aria-label={`Use ${row.text}`}
                            checked={row.on}
                            onChange={() => act(node.id, { index, on: !row.on })}
                        />
                    )}
                    <button
                        type="button"
                        className={row.gone ? "gone" : undefined}
                        aria-current={index === node.chosen}
                        tabIndex={index === (node.chosen ?? 0) ? 0 : -1}
                        style={{ paddingLeft: 6 + 14 * (row.depth ?? 0) }}
                        onClick={() => act(node.id, { index })}
                        onDoubleClick={() => act(node.id, { index, verb: "open" })}
                    >
                        {row.colors && <i style={{ background: gradientOf(row.colors) }} />}
                        <Icon name={row.icon} color={row.color} />
                        <span>{row.text}</span>
                    </button>
                </li>
            ))}
        </ul>
    );
}

export function Table({ node }: { node: NodeOf<"table"> }): ReactNode {
    return (
        <table
            aria-label={node.label}
            className={node.clicks ? "clicks" : undefined}
            onKeyDown={walkRows}
        >
            <tbody>
                {node.rows.map(({ cells: [first, ...rest], heading }, index) => (
                    <tr
                        key={index}
                        className={heading ? "heading" : undefined}
                        onClick={() => node.clicks && act(node.id, { index })}
                    >
                        <th scope="row">
                            {node.clicks ? (
                                <button type="button" tabIndex={index === 0 ? 0 : -1}>
                                    {first}
                                </button>
                            ) : (
                                first
                            )}
                        </th>
                        {rest.map((cell, column) => (
                            <td key={column}>{cell}</td>
                        ))}
                    </tr>
                ))}
            </tbody>
        </table>
    );
}
