import { useEffect, useState, type ReactNode } from "react";
import { send } from "../core/connection.ts";
import { downloadProject } from "../files/downloads.ts";
import {
    deliveryOf,
    isInAnotherTab,
    listProjects,
    load,
    openId,
    remove,
} from "../files/storage.ts";
import { Modal } from "../nodes/Dialog.tsx";
import { Icon } from "../nodes/drawings.tsx";
import { Region } from "../nodes/NodeView.tsx";
import { update, useEditor } from "../state.ts";

type Listed = Awaited<ReturnType<typeof listProjects>>[number];

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function Projects(): ReactNode {
    const [projects, setProjects] = useState<Listed[]>([]);
    const [doomed, setDoomed] = useState<Listed>();
    useEffect(() => void listProjects().then(setProjects, () => undefined), []);

    const open = async (id: string) => {
        const delivery = await deliveryOf(id);
        if (delivery) send({ type: "deliver", delivery });
    };
    const answer = async (index: number) => {
        setDoomed(undefined);
        if (index !== 0 || !doomed) return;
        if (await isInAnotherTab(doomed.id))
            return update({ trouble: `${doomed.name} is open in another tab. Close that first.` });
        await remove(doomed.id);
        setProjects(await listProjects());
    };
    if (projects.length === 0) return null;
    return (
        <section className="projects" aria-label="Your projects">
            <h2>Your projects</h2>
            <ul>
                {projects.map((project) => (
                    <li key={project.id}>
                        <button
                            type="button"
                            className="project"
                            onClick={() => void open(project.id)}
                        >
                            {project.picture ? (
                                <img src={project.picture} alt="" />
                            ) : (
                                <span className="blank" />
                            )}
                            <span>{project.name}</span>
                            <small>{dates.format(project.changed)}</small>
                        </button>
                        <button
                            type="button"
                            className="tool"
                            aria-label={`Download ${project.name}`}
                            onClick={() =>
                                void load(project.id).then((kept) => kept && downloadProject(kept))
                            }
                        >
                            <Icon name="download" />
                        </button>
                        <button
                            type="button"
                            className="tool"
                            aria-label={`Delete ${project.name}`}
                            disabled={project.id === openId()}
                            onClick={() => setDoomed(project)}
                        >
                            <Icon name="remove" />
                        </button>
                    </li>
                ))}
            </ul>
            {doomed && (
                <Modal
                    title={`Delete ${doomed.name}?`}
                    answers={["Delete", "Cancel"]}
                    answer={(index) => void answer(index)}
                >
                    <p>It goes from this browser for good. Copies that you have downloaded stay.</p>
                </Modal>
            )}
        </section>
    );
}

export function Welcome(): ReactNode {
    const isReady = useEditor((state) => state.status !== undefined);
    return (
        <section className="welcome" aria-label="Start page">
            <h1>
                <img src="icon.svg" alt="" /> Nebula Forge
            </h1>
            <p className="lead">
                Shape planets, set them in true orbits, and take them to your game.
            </p>
            {isReady ? <Region name="welcome" /> : <progress aria-label="Loading" />}
            {isReady && <Projects />}
            <p className="small">
                It all runs on this computer, and nothing is sent anywhere.{" "}
                <a href="manual/docs/browser.html" target="_blank">
                    Read the manual
                </a>
            </p>
        </section>
    );
}
