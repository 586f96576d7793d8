import { expect } from "@playwright/test";
import { rock, test } from "./support/editor.ts";

test("a planet is shaped by sliders, typing, tools and presets, and all is undone", async ({
    editor,
    page,
}) => {
    await editor.open({ "rock.toml": rock });
    await editor.opened("Rock");
    await editor.drag(page.getByRole("slider", { name: "Octaves" }), [0.1, 0.5], [0.9, 0.5]);
    await editor.type("Strength", "steep");
    await expect(page.getByRole("status")).toContainText('"steep" will not do here');
    await editor.type("Strength", "0.08");
    await editor.drag(page.locator(".curve .plot"), [0.5, 0.5], [0.5, 0.25]);
    await editor.take("Surface");
    await editor.click("Gradient, add a point");
    await editor.button("Gradient, point 2 at 0.5").waitFor();
    await page.getByLabel("Gradient, color of the point").fill("#12ab34");
    await editor.expectAccessible();

    await editor.take("Features");
    await editor.take("Raise");
    await expect(page.locator(".picture")).toHaveAttribute("aria-busy", "false");
    await editor.drag(page.locator(".picture"), [0.45, 0.5], [0.55, 0.5]);
    await editor.take("Volcano");
    await editor.panel("Map");
    await editor.drag(page.getByRole("img", { name: "Map" }), [0.75, 0.5], [0.78, 0.5]);
    // Three quarters across the map is 90 degrees east.
    await expect(editor.line("At")).toHaveValue(/^(89\.\d+|90(\.\d+)?), -?0/);
    const shaped = await editor.text();
    for (const part of [
        /strength = 0.08/,
        /octaves = \d+/,
        /\[0.5\d*, 0.7[45]\d*\]/,
        /0.5, "#12ab34"/,
        /raise/,
        /volcano/,
    ])
        expect(shaped).toMatch(part);

    await editor.panel("Library");
    await editor.click("Toy");
    await expect(page.getByRole("status")).toContainText("Rock has new shape");
    // Each drag was one step.
    for (let step = 0; step < 8; ++step) await page.keyboard.press("Control+z");
    await expect(editor.button("Undo")).toBeDisabled();
    expect(await editor.text()).toBe(rock);
});

test("a system is built, checked, played and flown, from the keyboard too", async ({
    editor,
    page,
}) => {
    await editor.click(/^Build a system/);
    await editor.click("New real-sized system");
    await editor.body("Sun").waitFor();
    await page.keyboard.press("n");
    await editor.fill("Name", "Home");
    await editor.fill("Distance", "4 au");
    await editor.expectAccessible();
    await editor.line("Name").press("Enter");
    // By Kepler's third law.
    await expect(editor.line("Period")).toHaveValue("8 yr");

    await editor.click("Check stability");
    await expect(page.getByRole("dialog")).toContainText(/survives/i);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await editor.type("Check for", "1e12 yr");
    await editor.click("Check stability");
    await expect(page.getByRole("progressbar")).toBeVisible();
    await editor.answer("Cancel");
    await expect(page.getByRole("status")).toContainText("Canceled.");

    await editor.panel("Almanac");
    await editor.click("Look ahead");
    await editor.click("Facts");
    await expect(page.getByRole("table")).toContainText("Year");
    await page.keyboard.press("Control+p");
    await expect(page.getByText(/^Time +[1-9]/)).toBeVisible();
    await expect(page.getByText("Orbits Sun, eccentricity 0.000")).toBeVisible();
    await editor.click(/^Stop/);
    await expect(page.getByText(/^Time +0 s/)).toBeVisible();

    await editor.example("A ship in Earth orbit", "Earth orbit");
    await editor.body("Pioneer").click();
    await editor.click("Plan a maneuver");
    await editor.type("Prograde", "1 km/s");
    // By vis-viva, from a circle 200 km up.
    await expect(page.getByText(/apoapsis 5[01]\d\d km/)).toBeVisible();
    await page.keyboard.press("x");
    await editor.panel("Events");
    await expect(page.getByText("Pioneer will burn Δv 1 km/s")).toBeVisible();
});

test("swarms and a hot crater are drawn, and a moon breaks up in play", async ({
    editor,
    page,
}) => {
    const dark = "[sky]\nstars = 0\ngalaxy = 0\n";
    await editor.open({
        "stars.toml":
            "system = { name = 'Stars' }\nbody = [{ name = 'a', mass = 0 }]\n" +
            `swarm = [{ kind = 'galaxy', around = 'a', count = 2000, mass = 1e6, radius = 99 }]\n${dark}`,
    });
    await editor.opened("Stars");
    await expect.poll(() => editor.litShare()).toBeGreaterThan(0.05);
    await expect(page.getByText("would never end")).toHaveCount(0);
    await editor.open({
        "torn.toml":
            "system = { name = 'Torn', tidal_breakup = true, fragments = 300 }\n" +
            "crater = [{ body = 'Home', at = [-90, 20], size = 0.4, time = 0 }]\n" +
            "body = [{ name = 'Home', mass = 1e6, radius = 50 }, { name = 'Moon', mass = 1e3, " +
            `radius = 8, orbit = { around = 'Home', semi_major_axis = 100 } }]\n${dark}`,
    });
    await editor.opened("Torn");
    await editor.click("Play");
    await editor.panel("Events");
    await expect(page.getByText("The tides of Home tore Moon apart").first()).toBeVisible();
    await expect.poll(() => editor.litShare()).toBeGreaterThan(0.05);
    await expect(page.getByRole("alert")).toHaveText("");
});
