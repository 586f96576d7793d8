import { defineConfig } from "vite";
import { sitePlugin } from "./site/plugin.ts";

export default defineConfig({
    base: "./",
    appType: "mpa",
    plugins: [sitePlugin()],
    worker: { format: "es" },
    build: {
        outDir: "../../out/web",
        emptyOutDir: true,
        license: { fileName: "licenses/page.txt" },
        rollupOptions: {
            // Some libraries have directives that mean something only on a server.
            checks: { moduleLevelDirective: false },
            input: { index: "index.html", offline: "src/service_worker.ts" },
            // A service worker's address must stay the same from one version to the next.
            output: {
                entryFileNames: ({ name }) =>
                    name === "offline" ? "offline.js" : "assets/[name]-[hash].js",
            },
        },
    },
});
