// What the page and the C++ in core/ say to each other. The worker carries it.

export type Shape =
    | { path: string; stroke: string; width: number; fill: string; dashed: boolean }
    | { text: string; x: number; y: number; fill: string; anchor: "start" | "middle" | "end" };

interface Control {
    id: string;
    label: string;
    help?: string;
    look?: string;
    disabled?: boolean;
    /** Its value is one that holds while none is given. */
    implied?: boolean;
}

export interface Point {
    x: number;
    y: number;
    color?: string;
}

export interface ListRow {
    text: string;
    icon?: string;
    color?: string;
    depth?: number;
    gone?: boolean;
    on?: boolean;
    colors?: string[];
}

interface Nodes {
    box: { look: string; children: Node[] };
    text: { text: string; look: string };
    field: {
        id?: string;
        label: string;
        help: string;
        color?: string;
        control: Node;
        reset?: Node | null;
    };
    section: Control & { switch?: Node; tools: Node; body: Node };
    button: Control & {
        icon: string;
        on?: boolean;
        keys?: string;
        image?: string;
        detail?: string;
    };
    menu: Omit<Control, "id"> & { icon?: string; items: (NodeOf<"button" | "menu"> | null)[] };
    check: Control & { on: boolean; bare?: boolean };
    choice: Control & { texts: string[]; chosen: number | null };
    entry: Control & { text: string; placeholder: string; share?: number };
    color: Control & { color: string };
    gradient: Control & { points: Point[]; colors: string[] };
    curve: Control & { points: Point[]; line: number[] };
    timeline: Control & { share: number; marks: { x: number; color: string }[] };
    list: Control & { rows: ListRow[]; chosen: number | null };
    table: Control & { rows: { cells: string[]; heading: boolean }[]; clicks: boolean };
    surface: Control & { image?: string; shapes: Shape[] };
    drawing: { label: string; width: number; height: number; shapes: Shape[] };
    progress: { label: string; share: number };
    file: Control;
    key: Control & { keys: string };
    dialog: Control & { body: Node; answers: string[] };
}
export type NodeOf<Type extends keyof Nodes> = { [T in Type]: { type: T } & Nodes[T] }[Type];
export type Node = NodeOf<keyof Nodes>;

export interface Status {
    name: string;
    /** It rises with each project that is opened. */
    generation: number;
    isSystem: boolean;
    hasLesson: boolean;
    graphRequests: number;
    flying: boolean;
    planning: boolean;
    play: "stopped" | "running" | "paused";
    busy: boolean;
    /** The serial number of the last message that it has acted on. */
    taken: number;
    /** Those that run a command. */
    keys: string[];
}

/** By their paths in a project's folder. */
export type Files = Record<string, Uint8Array>;

export interface Project {
    name: string;
    /** The name of its zip. */
    archive: string;
    root: string;
    /** False for an example that nobody has touched. */
    users: boolean;
    files: Files;
    /** For a link: the files that are copies of an example's, with that one's path. */
    borrowed?: Record<string, string>;
}

/** Files for the core to open. Zips among them are unpacked, unless the root is named. */
export interface Delivery {
    files: Files;
    borrowed?: Record<string, string>;
    root?: string;
    id?: string;
    users?: boolean;
}

export type ToCore =
    | { type: "start"; core: string; preferences: Record<string, string>; delivery?: Delivery }
    | { type: "deliver"; delivery: Delivery }
    | { type: "give"; id: string; files: Files }
    | { type: "layout"; panels: string[]; touch: boolean }
    | { type: "storage"; fails: boolean }
    | {
          type: "key";
          key: string;
          bare: string;
          down: boolean;
          repeats: boolean;
          fine: boolean;
          inPicture: boolean;
      }
    | ({ type: "act"; id: string } & Record<string, unknown>)
    | ({ type: "picture"; verb: string } & Record<string, unknown>);

export interface Pixels {
    width: number;
    height: number;
    bytes: Uint8Array<ArrayBuffer>;
}

export type FromCore =
    | { type: "region"; name: string; node: Node | null }
    | ({ type: "status" } & Status)
    | { type: "icons"; icons: Record<string, Shape[]> }
    | ({ type: "frame" } & Pixels)
    | ({ type: "image"; name: string } & Pixels)
    | { type: "overlay"; shapes: Shape[] }
    | { type: "opened"; id: string | null }
    | ({ type: "project"; purpose: "keep" | "download" | "share" } & Project)
    | { type: "download"; name: string; zipped: boolean; files: Files }
    | { type: "preference"; name: string; value: string }
    | { type: "page"; deed: "choose files" | "tutorial" | "manual" }
    | { type: "trouble"; reason: string }
    | { type: "stopped"; reason: string };
