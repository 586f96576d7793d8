// The built site on a plain host, and the browsers to visit it with.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

export const repository = join(import.meta.dirname, "../../../..");
export const siteFolder = join(repository, "out/web");

const types: Record<string, string> = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
};

export interface Host {
    address: string;
    /** The method and path of each request so far. */
    requests: string[];
    stop(): void;
}

/** It sets no header but the type, and has the site in a subfolder, as shared hosts do. */
export async function host(): Promise<Host> {
    const requests: string[] = [];
    const server: Server = createServer((request, response) => {
        requests.push(`${request.method} ${request.url}`);
        const path = new URL(request.url!, "http://localhost").pathname.replace(
            /\/$/,
            "/index.html",
        );
        readFile(join(siteFolder, path.replace(/^\/forge\//, ""))).then(
            (bytes) =>
                response
                    .writeHead(200, {
                        "Content-Type": types[extname(path)] ?? "application/octet-stream",
                    })
                    .end(bytes),
            () => response.writeHead(404).end(),
        );
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    return {
        address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/forge/`,
        requests,
        stop: () => void server.close().closeAllConnections(),
    };
}

export function pathOf(program: string): string {
    return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

export const drivers = {
    llvmpipe: ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"],
    swiftshader: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    none: ["--disable-gpu", "--disable-software-rasterizer"],
};

export function chromiumWith(driver: keyof typeof drivers): {
    executablePath: string;
    args: string[];
} {
    return { executablePath: pathOf("chromium"), args: ["--disable-quic", ...drivers[driver]] };
}
