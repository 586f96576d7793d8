import { expect } from "@playwright/test";
import { unzipSync, zipSync } from "fflate";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Editor, nebula, rock, test } from "./support/editor.ts";
import { repository } from "./support/site.ts";

function filesIn(zip: Uint8Array): Record<string, Buffer> {
    return Object.fromEntries(
        Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes)]),
    );
}

function unpack(files: Record<string, Uint8Array>, folder: string): string {
    for (const [name, bytes] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), bytes);
    }
    return folder;
}

test("a project goes from the browser to the desktop and back unchanged, and so do its exports", async ({
    editor,
    page,
}, info) => {
    // As Notepad saves it, with an image, and with a file that is none of ours.
    const planet =
        "\uFEFF# Zoë's\r\n[planet]\r\nradius = 50\r\n[[layer]]\r\nkind = 'image'\r\nimage = '../höhe.png'\r\nstrength = 0.05\r\n";
    const files = {
        "system.toml": Buffer.from(
            "[system]\nname = 'Trip'\n[[body]]\nname = 'Zoë'\nmass = 1e6\nplanet = 'worlds/zoë.toml'\n",
        ),
        "worlds/zoë.toml": Buffer.from(planet),
        "höhe.png": readFileSync(join(repository, "docs/images/porkchop.png")),
        "notes.txt": Buffer.from("Mine."),
    };
    await editor.open({
        "trip.zip": zipSync({ trip: files, "__MACOSX/trip/._system.toml": Buffer.from("x") }),
    });
    await editor.opened("Trip");
    const project = () => editor.download(() => editor.click("Download the project"));
    expect(filesIn((await project()).bytes)).toEqual(files);

    await editor.body("Zoë").click();
    await editor.take("Shape");
    await editor.type("Strength", "0.07");
    const edited = filesIn((await project()).bytes);
    expect(edited).toEqual({
        ...files,
        "worlds/zoë.toml": Buffer.from(planet.replace("0.05", "0.07")),
    });

    const desk = unpack(edited, info.outputPath("desk"));
    nebula(
        desk,
        "maps",
        "worlds/zoë.toml",
        "--width",
        "64",
        "--height-format",
        "r32",
        "-o",
        "maps",
    );
    await editor.menu("File", "Export maps");
    await editor.fill("Width", "64");
    await page.getByRole("combobox", { name: "Height format" }).selectOption({ index: 2 });
    const maps = filesIn((await editor.download(() => editor.click("Export…"))).bytes);
    expect(maps["zoë-maps/height.r32"]).toEqual(readFileSync(join(desk, "maps/height.r32")));

    await editor.menu("File", "Export a model");
    await editor.click("Only Zoë");
    await editor.fill("Texture size", "64");
    await editor.fill("Resolution", "16");
    const model = await editor.download(() => editor.click("Export…"));
    expect(model.name).toBe("zoë.glb");
    const report = execFileSync("node", [
        join(repository, "tests/importers/validate.mjs"),
        model.path,
    ]);
    expect(JSON.parse(report.toString())).toMatchObject({ numErrors: 0, numWarnings: 0 });

    const picture = await editor.download(() => editor.click("Screenshot"));
    expect(picture.bytes.subarray(1, 4).toString()).toBe("PNG");
    expect(picture.bytes.readUInt32BE(20)).toBe(1080);

    nebula(desk, "simulate", "system.toml", "--until", "1", "--save", "later.toml");
    const saved = { "later.toml": readFileSync(join(desk, "later.toml")), ...edited };
    await editor.open({ "back.zip": zipSync(saved) });
    await editor.click("later.toml");
    await expect(page.getByText(/^Time +1$/)).toBeVisible();
    expect(filesIn((await project()).bytes)).toEqual(saved);
});

test("work survives a reload, a crash, a link and a second tab", async ({
    editor,
    page,
    context,
    site,
}) => {
    const hostile = '<img src=x onerror="document.title=1">';
    await editor.open({ "rock.toml": rock.replace("Rock", hostile) });
    await editor.opened(hostile);
    await editor.click("Share as a link");
    const link = await editor.line("Link").inputValue();
    await editor.answer("Close");
    await editor.take("Physics");
    await editor.type("Name", "Mine");
    await editor.opened("Mine");
    await page.reload();
    await editor.opened("Mine");

    await page.goto(link);
    await editor.opened(hostile);
    await expect(page.locator("img[src=x]")).toHaveCount(0);
    await page.goto(link.slice(0, -40));
    await expect(page.getByRole("alert")).toContainText("That link is damaged");
    expect(site.requests.join()).not.toContain("project=");

    const other = new Editor(await context.newPage());
    await other.page.goto(site.address);
    await other.click(/^<img/);
    await expect(other.page.getByRole("alert")).toContainText(
        "is open in another tab, so this is a copy",
    );
    await other.opened(hostile);
    await other.type("Strength", "0.125");
    await expect(other.line("Strength")).toHaveValue("0.125");
    await other.opened(hostile);
    void (await context.newCDPSession(other.page)).send("Page.crash").catch(() => undefined);
    await other.page.waitForEvent("crash");

    const next = new Editor(await context.newPage());
    await next.page.goto(site.address);
    await expect(next.page.locator(".project")).toHaveText([/^<img/, /^<img/, /^Mine/]);
    await next.page.locator(".project").first().click();
    await expect(next.line("Strength")).toHaveValue("0.125");
});

test("a link of the first kind still opens whole, on a first visit", async ({ page, site }) => {
    const link = readFileSync(join(repository, "tests/compatibility/link-1.txt"), "utf8").trim();
    await page.goto(site.address + link, { waitUntil: "commit" });
    const editor = new Editor(page);
    await editor.opened("Linked");
    const files = filesIn(
        (await editor.download(() => editor.click("Download the project"))).bytes,
    );
    expect(files["linked.toml"]?.toString()).toContain("strength = 0.03");
    expect(
        files["heights.png"]?.equals(
            readFileSync(join(repository, "examples/solar/earth-elevation.png")),
        ),
    ).toBe(true);
});

test("a chosen model brings its materials, and both go when it does", async ({ editor, page }) => {
    await editor.open({ "rock.toml": `${rock}\n[[landmark]]\nname = 'Tower'\nat = [0, 0]\n` });
    await editor.take("Features");
    await editor.click(/^Tower/);
    await editor.click("Choose a file for File");
    const files = {
        "a red.mtl": Buffer.from("newmtl wall\nKd 1 0 0\n"),
        "tür.obj": Buffer.from(
            "mtllib a red.mtl\nusemtl wall\nv 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n",
        ),
    };
    await page
        .locator("[type=file]")
        .setInputFiles(
            Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "" })),
        );
    await expect(editor.line("File")).toHaveValue("tür.obj");
    const project = () => editor.download(() => editor.click("Download the project"));
    expect(filesIn((await project()).bytes)).toMatchObject(files);
    await editor.click("Undo");
    expect((await project()).name).toBe("rock.toml");

    // With the keyboard alone, a tool works at the picture's center.
    await editor.take("Canyon");
    await expect(page.locator(".picture")).toHaveAttribute("aria-busy", "false");
    await page.locator(".picture").press("Enter");
    await expect(editor.line("Path")).toHaveValue(/;/);
});

test("what cannot be opened is named, and what is open stays", async ({ editor, page }) => {
    await page.locator(".editor").dispatchEvent("drop", {
        dataTransfer: await page.evaluateHandle((text) => {
            const dropped = new DataTransfer();
            dropped.items.add(new File([text], "rock.toml"));
            return dropped;
        }, rock),
    });
    await editor.opened("Rock");
    const withImage = (name: string) => `[planet]\n[[layer]]\nkind = 'image'\nimage = '${name}'\n`;
    for (const [files, words] of [
        [
            { "bad.toml": "[planet]\nradios = 1\n" },
            /^bad.toml could not be opened.\s*bad.toml:2:1: .*radius/,
        ],
        [{ "a.toml": withImage("h.png") }, /h\.png/],
        [{ "a.toml": withImage("h.tif"), "h.tif": "II*\0\b\0\0\0" }, /TIFF.*desktop/],
        [{ "photo.png": "\x89PNG" }, /no planet or system/i],
    ] as const) {
        await editor.open(files);
        await expect(page.getByRole("dialog")).toContainText(words);
        await editor.answer("Close");
    }
    await editor.open({ "out.zip": zipSync({ "../a.toml": Buffer.from(rock) }) });
    await expect(page.getByRole("alert")).toContainText("lies outside its folder");
    expect(await editor.text()).toBe(rock);
});
