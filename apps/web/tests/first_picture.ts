// A benchmark: the seconds from a first visit to the first picture of the world, and to the finished one.

import { chromium } from "@playwright/test";
import { litShare } from "./support/editor.ts";
import { chromiumWith, host } from "./support/site.ts";

const site = await host();
for (const driver of ["swiftshader", "llvmpipe"] as const) {
    const runs: string[] = [];
    for (let run = 0; run < 3; ++run) {
        // A new browser each time, which has compiled nothing before.
        const env = { ...process.env, MESA_SHADER_CACHE_DISABLE: "true" };
        const browser = await chromium.launch({ ...chromiumWith(driver), env });
        const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
        const begun = Date.now();
        const seconds = () => ((Date.now() - begun) / 1000).toFixed(1);
        await page.goto(site.address, { waitUntil: "commit" });
        await page.locator(".picture canvas[width]").waitFor();
        while ((await page.evaluate(litShare)) < 0.2) await page.waitForTimeout(100);
        const first = seconds();
        await page.locator(".picture[aria-busy=false]").waitFor();
        runs.push(`${first} (finished ${seconds()})`);
        await browser.close();
    }
    console.log(`First picture on ${driver}, in seconds: ${runs.join(", ")}`);
}
site.stop();
