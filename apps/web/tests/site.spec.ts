import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "./support/editor.ts";
import { siteFolder } from "./support/site.ts";

test("the whole site is under 8 MB compressed", () => {
    const sizes = readdirSync(siteFolder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => gzipSync(readFileSync(join(entry.parentPath, entry.name))).length);
    expect(sizes.length).toBeGreaterThan(50);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(8e6);
});

test("a first visit shows a world and a choice, sends nothing, and then works offline", async ({
    editor,
    page,
    context,
    site,
}) => {
    const elsewhere: string[] = [];
    context.on("request", (request) => {
        if (!request.url().startsWith(site.address)) elsewhere.push(request.url());
    });
    await expect.poll(() => editor.litShare()).toBeGreaterThan(0.2);
    await editor.expectAccessible();
    await editor.click(/^Take a lesson/);
    await editor.click("Kepler's laws");
    await editor.opened("Kepler's laws");
    await expect(page.getByTitle("also works offline")).toBeAttached();
    expect(site.requests.filter((request) => !/^GET \/forge\/[\w./-]*$/.test(request))).toEqual([]);
    expect(elsewhere).toEqual([]);

    site.stop();
    await page.reload();
    await editor.opened("Kepler's laws");
    // Its Earth has a picture that is too large for a link, but that the site has too.
    await editor.click("Share as a link");
    const link = await editor.line("Link").inputValue();
    await editor.answer("Close");
    await editor.menu("File", "New game-sized system");
    await editor.opened("New system");
    await page.goto(`${link}.`);
    await editor.opened("Kepler's laws");
    const { bytes } = await editor.download(() => editor.click("Download the project"));
    expect(unzipSync(bytes)["solar/earth-elevation.png"]?.length).toBeGreaterThan(1e6);
    // The lesson's first step waits for the comet to come round.
    await editor.type("Go to time", "700 d");
    await expect(page.getByText("Step 2")).toBeVisible();
    await expect(page.getByRole("img", { name: "Graph" })).toContainText("Comet");
    await editor.expectAccessible();
    const [manual] = await Promise.all([
        context.waitForEvent("page"),
        editor.menu("Help", "Manual"),
    ]);
    await manual.getByRole("link", { name: "All pages" }).click();
    await expect(manual.getByRole("heading", { name: "Manual" })).toBeVisible();
});

test.describe("on a phone", () => {
    test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });

    test("every panel fits, and fingers zoom, land and walk", async ({ editor, page, context }) => {
        await editor.click(/^Build a system/);
        await editor.click("New game-sized system");
        await editor.menu("Body", "New body");
        await editor.fill("Name", "Pebble");
        await editor.answer("Create");
        await editor.body("Pebble").tap();
        for (const name of [
            "Inspector",
            "Orbits",
            "Events",
            "Library",
            "Map",
            "Almanac",
            "Graphs",
        ]) {
            await editor.panel(name);
            await expect(page.locator(".panel > *").first()).toBeVisible();
            expect(
                await page.locator(".panel").evaluate((panel) => panel.scrollWidth),
                name,
            ).toBeLessThanOrEqual(390);
        }
        await editor.expectAccessible();

        const screen = await context.newCDPSession(page);
        const touch = async (...frames: { x: number; y: number }[][]) => {
            for (const [index, touchPoints] of frames.entries())
                await screen.send("Input.dispatchTouchEvent", {
                    type: index === 0 ? "touchStart" : "touchMove",
                    touchPoints,
                });
            await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        };
        await editor.panel("Inspector");
        const slider = page.getByRole("slider", { name: "Mass", exact: true });
        const swipe = async (right: number, up: number) => {
            await slider.scrollIntoViewIfNeeded();
            const { x, y } = (await slider.boundingBox())!;
            await touch(
                ...[0, 1, 2, 3].map((step) => [
                    { x: x + 10 + right * step, y: y + 15 - up * step },
                ]),
            );
        };
        // One that scrolls over a slider leaves it alone.
        await swipe(0, 15);
        await editor.click("Undo");
        await editor.panel("Bodies");
        await expect(editor.body("Pebble")).toHaveCount(0);
        await editor.click("Redo");
        await editor.body("Pebble").tap();
        await editor.panel("Inspector");
        const mass = await editor.line("Mass").inputValue();
        await swipe(20, 0);
        await expect(editor.line("Mass")).not.toHaveValue(mass);

        await editor.click("Go to the selected body");
        await expect.poll(() => editor.litShare()).toBeGreaterThan(0.2);
        await touch(
            ...[150, 80, 20].map((gap) => [-1, 1].map((side) => ({ x: 195 + side * gap, y: 200 }))),
        );
        await expect.poll(() => editor.litShare()).toBeLessThan(0.1);

        await editor.click(/^Land here/);
        const whereabouts = page.getByText("local time");
        const place = async () => (await whereabouts.innerText()).split("·")[0];
        await expect(page.locator(".picture")).toHaveAttribute("aria-busy", "false");
        const landed = await place();
        await editor.button("Move forward").dispatchEvent("pointerdown");
        await expect.poll(place).not.toBe(landed);
    });
});
