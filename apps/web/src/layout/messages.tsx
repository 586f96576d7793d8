// What the page has to say itself, without the core.

import { useEffect, useState, type ReactNode } from "react";
import { isBehind } from "../core/connection.ts";
import { downloadProject } from "../files/downloads.ts";
import { forgetProjectOfThisTab, latestProject } from "../files/storage.ts";
import { Modal } from "../nodes/Dialog.tsx";
import { update, useEditor } from "../state.ts";

function DownloadButton(): ReactNode {
    const download = () => void downloadProject(latestProject()!);
    return (
        latestProject() && (
            <button type="button" onClick={download}>
                Download the project
            </button>
        )
    );
}

function hasFailed(): boolean {
    return useEditor.getState().storage === "failed";
}

function isUnkept(): boolean {
    const { storage, status } = useEditor.getState();
    return storage !== "kept" || (status !== undefined && isBehind(status.taken));
}

/** Has the browser ask before the page is left. */
function useLeavingGuard(wouldLoseWork: () => boolean): void {
    useEffect(() => {
        const ask = (event: Event) => wouldLoseWork() && event.preventDefault();
        addEventListener("beforeunload", ask);
        return () => removeEventListener("beforeunload", ask);
    }, [wouldLoseWork]);
}

export function Banners(): ReactNode {
    const trouble = useEditor((state) => state.trouble);
    const storage = useEditor((state) => state.storage);
    useLeavingGuard(isUnkept);
    return (
        <div className="banners" role="alert">
            {storage === "failed" && (
                <div className="banner">
                    <p>
                        This browser’s storage is full or switched off, so your latest changes are
                        only in this tab. Download them, or make room by deleting projects on the
                        start page.
                    </p>
                    <DownloadButton />
                </div>
            )}
            {trouble && (
                <div className="banner">
                    <p>{trouble}</p>
                    <button type="button" onClick={() => update({ trouble: undefined })}>
                        Dismiss
                    </button>
                </div>
            )}
        </div>
    );
}

function CopyLink({ link }: { link: string }): ReactNode {
    const [news, setNews] = useState("");
    const copy = () =>
        navigator.clipboard.writeText(link).then(
            () => setNews("It is copied."),
            () => setNews("The browser did not allow that. Select the link and copy it."),
        );
    return (
        <Modal
            title="Share as a link"
            answers={["Copy the link", "Close"]}
            answer={(index) => (index === 0 ? void copy() : update({ sharing: undefined }))}
        >
            <div className="column">
                <p className="dim">
                    The whole project is in the link, as it is now. Whoever opens it gets a copy of
                    their own. It has {link.length.toLocaleString("en")} characters, and some chat
                    programs cut long links short.
                </p>
                <input
                    type="text"
                    readOnly
                    aria-label="Link"
                    value={link}
                    onFocus={({ target }) => target.select()}
                />
                <p role="status" className="verdict">
                    {news}
                </p>
            </div>
        </Modal>
    );
}

export function LinkDialog(): ReactNode {
    const sharing = useEditor((state) => state.sharing);
    if (!sharing) return null;
    if ("link" in sharing) return <CopyLink link={sharing.link} />;
    return (
        <Modal
            title="This project is too large for a link"
            answers={["Close"]}
            answer={() => update({ sharing: undefined })}
        >
            <p>
                A link holds about 48 kB, which is seldom enough for an image or a model. The
                largest file here is {sharing.largest}. Download the project, and send the file.
            </p>
        </Modal>
    );
}

export function Stopped({ headline, reason }: { headline: string; reason: string }): ReactNode {
    const isKept = useEditor((state) => state.storage !== "failed");
    const wasRunning = useEditor((state) => state.isConnected);
    useLeavingGuard(hasFailed);
    const startAfresh = () => {
        forgetProjectOfThisTab();
        location.reload();
    };
    return (
        <main className="halted" role="alert">
            <h1>{headline}</h1>
            <p className={wasRunning ? "dim" : undefined}>{reason}</p>
            {wasRunning && (
                <p>
                    {isKept
                        ? "Your work is kept in this browser, up to the last change."
                        : "Download your work before you go on."}
                </p>
            )}
            <div className="row wraps">
                <button type="button" className="primary" onClick={() => location.reload()}>
                    Reload
                </button>
                <DownloadButton />
                {wasRunning && (
                    <button type="button" onClick={startAfresh}>
                        Go to the start page
                    </button>
                )}
            </div>
        </main>
    );
}
