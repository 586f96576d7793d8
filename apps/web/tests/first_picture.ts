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
        // The page notes the time itself, since asking it would take long on two busy cores.
        await page.addInitScript(`new MutationObserver(() => requestAnimationFrame(() => (window.drawn ??= Date.now())))
            .observe(document, { subtree: true, attributeFilter: ["height"] })`);
        const begun = Date.now();
        const seconds = (time: number) => ((time - begun) / 1000).toFixed(1);
        await page.goto(site.address, { waitUntil: "commit" });
        await page.locator(".picture canvas[height]").waitFor();
        if ((await page.evaluate(litShare)) < 0.2)
            throw new Error("the first picture shows no world");
        await page.locator(".picture[aria-busy=false]").waitFor();
        runs.push(`${seconds(await page.evaluate("drawn"))} (finished ${seconds(Date.now())})`);
        await browser.close();
    }
    console.log(`First picture on ${driver}, in seconds: ${runs.join(", ")}`);
}
site.stop();
