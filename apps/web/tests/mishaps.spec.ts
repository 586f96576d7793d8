import { expect } from "@playwright/test";
import { rock, test } from "./support/editor.ts";

test("full storage, a lost context and a lack of memory are told of, and lose nothing", async ({
    editor,
    page,
    context,
    browser,
    site,
}) => {
    const tools = await context.newCDPSession(page);
    const origin = new URL(site.address).origin;
    await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    await editor.open({ "rock.toml": rock });
    await expect(page.getByRole("alert")).toContainText("storage is full");
    await editor.type("Strength", "0.09");
    await editor.menu("File", "New planet");
    await expect(page.getByRole("dialog")).toContainText("could not keep Rock");
    await editor.answer("Cancel");
    await tools.send("Storage.overrideQuotaForOrigin", { origin });
    await editor.type("Strength", "0.1");
    await editor.opened("Rock");

    await expect(page.locator(".picture")).toHaveAttribute("aria-busy", "false");
    await (await browser.newBrowserCDPSession()).send("Browser.crashGpuProcess");
    await expect(async () => {
        await page.locator(".picture").press("ArrowLeft");
        await expect(page.getByRole("status")).toContainText("took the graphics away", {
            timeout: 2000,
        });
    }).toPass();
    await expect.poll(() => editor.litShare()).toBeGreaterThan(0.1);

    await editor.menu("File", "Export a model");
    await editor.fill("Resolution", "2049");
    await editor.click("Export…");
    await expect(page.getByRole("dialog")).toContainText("not enough memory");
    await editor.answer("Close");
    expect(await editor.text()).toBe(rock.replace("0.05", "0.1"));
});
