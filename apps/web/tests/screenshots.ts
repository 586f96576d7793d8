// Makes the manual's pictures of the browser editor.

import { chromium } from "@playwright/test";
import { join } from "node:path";
import { Editor } from "./support/editor.ts";
import { chromiumWith, host, repository } from "./support/site.ts";

const site = await host();
const browser = await chromium.launch(chromiumWith("llvmpipe"));
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
page.setDefaultTimeout(200_000);
await page.addInitScript(
    `localStorage["nebula-forge/quality"] = 2; localStorage["nebula-forge/hints"] = 6`,
);
const editor = new Editor(page);

async function shoot(name: string): Promise<void> {
    await page.mouse.move(0, 0);
    await page.waitForTimeout(3000);
    await page.locator(".thumbnail .blank").last().waitFor({ state: "detached" });
    await page.locator(".picture[aria-busy=false]").waitFor();
    await page.screenshot({ path: join(repository, `docs/images/${name}.jpg`), quality: 84 });
}

await page.goto(site.address, { waitUntil: "commit" });
await editor.button(/^Build a system/).waitFor();
await shoot("browser-start");
await editor.click(/^Build a system/);
await editor.click(/^Halcyon/);
await editor.body("Haven").dblclick();
await editor.click("Predicted orbits");
await editor.click("Geography");
await page.waitForTimeout(3000);
await editor.drag(page.locator(".picture"), [0.15, 0.15], [0.07, 0.25]);
await shoot("browser");
await browser.close();
site.stop();
