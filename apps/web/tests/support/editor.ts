// Works the editor as a person does: by the names on the page.

import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromiumWith, host, type Host } from "./site.ts";

export class Editor {
    constructor(readonly page: Page) {}

    button(name: string | RegExp): Locator {
        return this.page.getByRole("button", { name, exact: true }).last();
    }

    click(name: string | RegExp): Promise<void> {
        return this.button(name).click();
    }

    /** A dialog goes once the core has the answer. */
    async answer(name: string): Promise<void> {
        await this.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
        await expect(this.page.getByRole("dialog")).toHaveCount(0);
    }

    /** In the dialog, which it waits for. */
    async fill(name: string, text: string): Promise<void> {
        const line = this.page.getByRole("dialog").getByRole("textbox", { name, exact: true });
        await line.fill(text);
        await line.press("Tab");
    }

    line(name: string): Locator {
        return this.page.getByRole("textbox", { name, exact: true }).last();
    }

    async type(name: string, text: string): Promise<void> {
        await this.line(name).fill(text);
        await this.line(name).press("Enter");
    }

    async menu(...path: string[]): Promise<void> {
        await this.page.locator("header h1").waitFor();
        if (await this.button("Menu").count()) await this.click("Menu");
        for (const text of path)
            await this.page.locator("[role^=menuitem]").filter({ hasText: text }).last().click();
    }

    /** A tab or a tool. What belongs to it is there once it shows as pressed. */
    async take(name: string): Promise<void> {
        await this.click(name);
        await expect(this.button(name)).toHaveAttribute("aria-pressed", "true");
    }

    panel(name: string): Promise<void> {
        return this.page
            .getByRole("group", { name: "Panels" })
            .getByRole("button", { name, exact: true })
            .click();
    }

    body(name: string): Locator {
        return this.page
            .getByRole("list", { name: "Bodies" })
            .getByRole("button", { name, exact: true });
    }

    /** Until a project of this name is open and kept. */
    async opened(name: string): Promise<void> {
        await expect(this.page.locator("header h1")).toHaveText(name);
        await expect(this.page.getByText("Kept in this browser")).toBeAttached();
    }

    async example(title: string, name: string): Promise<void> {
        await this.menu("File", "Open an example", title);
        await this.opened(name);
    }

    /** With the button or the menu item that opens files. */
    async open(files: Record<string, string | Uint8Array>): Promise<void> {
        await this.button("Open files").or(this.page.locator("header h1")).waitFor();
        const choosing = this.page.waitForEvent("filechooser");
        await ((await this.button("Open files").count())
            ? this.click("Open files")
            : this.menu("File", "Open or import"));
        await (
            await choosing
        ).setFiles(
            Object.entries(files).map(([name, bytes]) => ({
                name,
                mimeType: "",
                buffer: Buffer.from(bytes),
            })),
        );
    }

    async download(
        start: () => Promise<void>,
    ): Promise<{ name: string; bytes: Buffer; path: string }> {
        const [download] = await Promise.all([
            this.page.waitForEvent("download", { timeout: 200_000 }),
            start(),
        ]);
        const path = await download.path();
        return { name: download.suggestedFilename(), bytes: readFileSync(path), path };
    }

    /** Of a project that is one file. */
    async text(): Promise<string> {
        return (await this.download(() => this.click("Download the project"))).bytes.toString();
    }

    /** From one share of an element's width and height to another. */
    async drag(element: Locator, from: [number, number], to: [number, number]): Promise<void> {
        await element.scrollIntoViewIfNeeded();
        const { x, y, width, height } = (await element.boundingBox())!;
        await this.page.mouse.move(x + from[0] * width, y + from[1] * height);
        await this.page.mouse.down();
        await this.page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 4 });
        await this.page.mouse.up();
    }

    /** The share of the picture that is brighter than the night sky. */
    litShare(): Promise<number> {
        return this.page.evaluate(litShare);
    }

    async expectAccessible(): Promise<void> {
        const { violations } = await new AxeBuilder({ page: this.page })
            .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"])
            .analyze();
        expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
    }
}

export function litShare(): number {
    const canvas = document.querySelector<HTMLCanvasElement>(".picture canvas");
    const pixels = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height)
        .data ?? [0];
    let lit = 0;
    for (let i = 0; i + 2 < pixels.length; i += 4)
        if (Math.max(pixels[i]!, pixels[i + 1]!, pixels[i + 2]!) > 60) lit += 4;
    return lit / pixels.length;
}

/** Runs the desktop's command line in a folder. */
export function nebula(folder: string, ...words: string[]): string {
    return execFileSync(process.env.NEBULA ?? "nebula", words, { cwd: folder, encoding: "utf8" });
}

/** A planet that is quick to make and to draw. */
export const rock = "[planet]\nname = 'Rock'\nradius = 50\n\n[[layer]]\nstrength = 0.05\n";

export const test = base.extend<{ site: Host; editor: Editor }>({
    launchOptions: [chromiumWith("llvmpipe"), { scope: "worker" }],
    viewport: { width: 1100, height: 640 },
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
    site: async ({}, give) => {
        const site = await host();
        await give(site);
        site.stop();
    },
    editor: async ({ page, site }, give) => {
        const errors: Error[] = [];
        page.on("pageerror", (error) => errors.push(error));
        await page.goto(site.address, { waitUntil: "commit" });
        const editor = new Editor(page);
        await editor.button(/^Make a planet/).waitFor();
        await give(editor);
        expect(errors).toEqual([]);
    },
});
