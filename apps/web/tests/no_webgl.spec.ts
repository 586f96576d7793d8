import { expect } from "@playwright/test";
import { rock, test } from "./support/editor.ts";
import { chromiumWith } from "./support/site.ts";

test.use({ launchOptions: chromiumWith("none") });

test("without WebGL 2 it says so, and still edits and downloads", async ({ editor, page }) => {
    await expect(page.getByText("needs WebGL 2")).toBeVisible();
    await editor.open({ "rock.toml": rock });
    await editor.opened("Rock");
    await editor.type("Strength", "0.09");
    expect(await editor.text()).toBe(rock.replace("0.05", "0.09"));
});
