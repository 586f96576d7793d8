// Playwright needs a Firefox of its own, so Debian's is driven by Puppeteer. It has WebGL only with
// a display.

import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { litShare, test } from "./support/editor.ts";
import { pathOf } from "./support/site.ts";

test("Firefox draws the first world, edits it, and keeps it", async ({ site }) => {
    const browser = await puppeteer.launch({
        browser: "firefox",
        executablePath: pathOf("firefox-esr"),
        headless: false,
        defaultViewport: { width: 1100, height: 640 },
        timeout: 120_000,
    });
    try {
        const page = await browser.newPage();
        page.setDefaultTimeout(90_000);
        // The page loads twice.
        const read = <Result>(find: () => Result) =>
            expect.poll(() => page.evaluate(find).catch((error: Error) => error.message));
        await page.goto(site.address).catch(() => undefined);
        await read(litShare).toBeGreaterThan(0.2);
        await page.locator("button::-p-text(Make a planet)").click();
        await page.locator("button::-p-text(Physics)").click();
        await page.locator("input[aria-label=Name]").fill("Foxglove");
        await page.keyboard.press("Enter");
        const heading = () => document.querySelector("header")?.innerText;
        await read(heading).toMatch(/Foxglove\s+Kept in this browser/);
        await page.reload();
        await read(heading).toMatch(/Foxglove/);
    } finally {
        await browser.close();
    }
});
