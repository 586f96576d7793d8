// Where the panels go. The core describes only those that show.

import { useEffect, useState, type ReactNode } from "react";
import { send } from "../core/connection.ts";
import { Tabs } from "../nodes/buttons.tsx";
import { Icon } from "../nodes/drawings.tsx";
import { Region } from "../nodes/NodeView.tsx";
import { useEditor } from "../state.ts";

const titles = {
    lesson: "Lesson",
    outliner: "Bodies",
    inspector: "Inspector",
    library: "Library",
    orbits: "Orbits",
    events: "Events",
    map: "Map",
    almanac: "Almanac",
    graphs: "Graphs",
};
type Name = keyof typeof titles;

interface Group {
    area: string;
    names: Name[];
    folds?: boolean;
}

function groupsFor(isCompact: boolean, isSystem: boolean, hasLesson: boolean): Group[] {
    const lesson: Name[] = hasLesson ? ["lesson"] : [];
    const dock: Name[] = isSystem ? ["library", "map", "almanac", "graphs"] : ["library", "map"];
    if (isCompact) {
        const names: Name[] = isSystem
            ? [...lesson, "outliner", "inspector", "orbits", "events"]
            : ["inspector"];
        return [{ area: "sheet", names: [...names, ...dock], folds: true }];
    }
    const left: Group[] = [
        { area: "bodies", names: ["outliner"] },
        { area: "side", names: [...lesson, "orbits", "events"] },
    ];
    return [
        ...(isSystem ? left : []),
        { area: "dock", names: dock, folds: true },
        { area: "inspector", names: ["inspector"] },
    ];
}

function PanelGroup(props: {
    group: Group;
    shown?: Name;
    show: (name: Name | null) => void;
}): ReactNode {
    const { group, shown, show } = props;
    const regions =
        shown === "inspector"
            ? ["heading", "motion", "planner", "inspector"]
            : shown
              ? [shown]
              : [];
    const texts = group.names.map((name) => titles[name]);
    return (
        <section
            className={`panels at-${group.area} shows-${shown ?? "none"}`}
            aria-label={texts.join(", ")}
        >
            {texts.length > 1 && (
                <div className="panel-tabs">
                    <Tabs
                        label="Panels"
                        texts={texts}
                        chosen={shown ? group.names.indexOf(shown) : null}
                        choose={(index) => show(group.names[index]!)}
                    />
                    {group.folds && (
                        <button
                            type="button"
                            className="tool"
                            aria-label={shown ? "Hide the panel" : "Show the panel"}
                            onClick={() => show(shown ? null : group.names[0]!)}
                        >
                            <Icon name={shown ? "down" : "up"} />
                        </button>
                    )}
                </div>
            )}
            {shown && (
                <div
                    key={shown}
                    className="panel"
                    tabIndex={shown === "events" || shown === "almanac" ? 0 : undefined}
                >
                    {regions.map((name) => (
                        <Region key={name} name={name} />
                    ))}
                </div>
            )}
        </section>
    );
}

export function Panels({
    isCompact,
    byTouch,
}: {
    isCompact: boolean;
    byTouch: boolean;
}): ReactNode {
    const { generation, isSystem, hasLesson, graphRequests } = useEditor((state) => state.status!);
    // By area. Null is a group that is folded away.
    const [chosen, setChosen] = useState<Record<string, Name | null>>({});
    // A lesson needs the room, and has no use for the library.
    useEffect(() => setChosen(hasLesson ? { dock: null } : {}), [generation, hasLesson]);
    useEffect(() => {
        if (graphRequests > 0) setChosen((before) => ({ ...before, dock: "graphs" }));
    }, [generation, graphRequests]);

    const groups = groupsFor(isCompact, isSystem, hasLesson);
    const shown = groups.map(({ area, names }) =>
        chosen[area] === null
            ? undefined
            : (names.find((name) => name === chosen[area]) ?? names[0]),
    );
    const showing = shown.filter(Boolean).join();
    useEffect(() => {
        send({ type: "layout", panels: showing.split(","), touch: byTouch });
        return () => send({ type: "layout", panels: [], touch: byTouch });
    }, [showing, byTouch]);

    return groups.map((group, index) => (
        <PanelGroup
            key={group.area}
            group={group}
            shown={shown[index]}
            show={(name) => setChosen({ ...chosen, [group.area]: name })}
        />
    ));
}
