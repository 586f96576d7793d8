// The core's preferences. A browser that keeps none simply starts afresh each time.

const prefix = "nebula-forge/";

export function preferences(): Record<string, string> {
    try {
        return Object.fromEntries(
            Object.keys(localStorage)
                .filter((key) => key.startsWith(prefix))
                .map((key) => [key.slice(prefix.length), localStorage.getItem(key) ?? ""]),
        );
    } catch {
        return {};
    }
}

export function setPreference(name: string, value: string): void {
    try {
        localStorage.setItem(prefix + name, value);
    } catch {
        // It holds until the page is closed.
    }
}
