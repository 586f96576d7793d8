import { defineConfig } from "@playwright/test";

export default defineConfig({
    testDir: "tests",
    outputDir: "../../build/web-tests",
    reporter: "list",
    workers: 1,
    // A test that passes only the second time is listed as flaky.
    retries: 1,
    // Two cores draw in software, and may be busy with more.
    timeout: 300_000,
    expect: { timeout: 90_000 },
    use: { actionTimeout: 90_000 },
});
