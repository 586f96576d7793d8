import { useEffect, useId, useRef, type ReactNode } from "react";
import { act } from "../core/connection.ts";
import type { NodeOf } from "../protocol.ts";

/** The first answer is the usual one, and Esc gives the last. */
export function Modal(props: {
    title: string;
    look?: string;
    answers: string[];
    answer: (index: number) => void;
    children?: ReactNode;
}): ReactNode {
    const dialog = useRef<HTMLDialogElement>(null);
    const titleId = useId();
    const last = props.answers.length - 1;
    useEffect(() => {
        const before = document.activeElement as HTMLElement | null;
        document.exitPointerLock?.();
        dialog.current?.showModal();
        // Not a field, since a phone would cover the dialog with its keyboard.
        const fields = dialog.current?.querySelectorAll<HTMLElement>("input, select");
        (fields?.length === 1
            ? fields[0]
            : dialog.current?.querySelector<HTMLElement>("[type=submit]")
        )?.focus();
        return () => void setTimeout(() => before?.focus());
    }, []);
    return (
        <dialog
            ref={dialog}
            className={props.look}
            aria-labelledby={titleId}
            onCancel={(event) => {
                if (event.target !== event.currentTarget) return;
                event.preventDefault();
                props.answer(last);
            }}
            // A browser closes it for all that on a second Esc.
            onClose={({ currentTarget }) => currentTarget.isConnected && currentTarget.showModal()}
        >
            <form
                // The second half of a double click was meant for what was there before.
                onClickCapture={(event) => {
                    if (event.detail < 2 || !(event.target as Element).closest(".answers")) return;
                    event.preventDefault();
                    event.stopPropagation();
                }}
                onSubmit={(event) => {
                    event.preventDefault();
                    props.answer(0);
                }}
            >
                <h2 id={titleId}>{props.title}</h2>
                <div className="body">{props.children}</div>
                <div className={last > 3 ? "answers many" : "answers"}>
                    {props.answers.map((text, index) =>
                        index === 0 ? (
                            <button
                                key={index}
                                type="submit"
                                className={last > 0 && last <= 3 ? "primary" : undefined}
                            >
                                {text}
                            </button>
                        ) : (
                            <button key={index} type="button" onClick={() => props.answer(index)}>
                                {text}
                            </button>
                        ),
                    )}
                </div>
            </form>
        </dialog>
    );
}

export function Dialog({
    node,
    children,
}: {
    node: NodeOf<"dialog">;
    children: ReactNode;
}): ReactNode {
    return (
        <Modal
            title={node.label}
            look={node.look}
            answers={node.answers}
            answer={(index) => act(node.id, { index })}
        >
            {children}
        </Modal>
    );
}
