// The README and docs/ as plain pages, in the site's folder manual/.

import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import sharp from "sharp";

const style = `
body { max-width: 52rem; margin: 0 auto; padding: 1rem 1.2rem 4rem; font: 16px/1.6 system-ui, sans-serif;
       background: #15171c; color: #dde1ea; overflow-wrap: break-word }
nav { display: flex; gap: 1.5rem }
a { color: #7db9ec }
img { max-width: 100%; border-radius: 6px }
code { background: #262930; border-radius: 3px; padding: 0.1em 0.3em; font-size: 0.88em }
pre { background: #262930; border-radius: 6px; padding: 0.8rem; overflow-x: auto }
pre code { padding: 0 }
table { display: block; overflow-x: auto; border-collapse: collapse }
th, td { border-bottom: 1px solid #2e323c; padding: 0.4rem 0.8rem 0.4rem 0; text-align: left; vertical-align: top }`;

/** Pictures become WebP, which halves their size. */
function publishedName(name: string): string {
    return name.replace(".md", ".html").replace(".jpg", ".webp");
}

/** `name` is its path in the repository, and `published` those of all files that the manual has. */
function page(name: string, markdown: string, published: Set<string>): string {
    const marked = new Marked(gfmHeadingId(), {
        renderer: {
            link(link) {
                const [path = ""] = link.href.split("#");
                if (path === "" || URL.canParse(path)) return false;
                // The source code is not part of the site.
                if (!published.has(posix.join(posix.dirname(name), path)))
                    return this.parser.parseInline(link.tokens);
                link.href = publishedName(link.href);
                return false;
            },
            image(image) {
                image.href = publishedName(image.href);
                return false;
            },
        },
    });
    const up = name.includes("/") ? "../" : "";
    const title = marked.parseInline(markdown.slice(2, markdown.indexOf("\n")), { async: false });
    return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="${up}../icon.svg"><title>${title}</title><style>${style}</style>
<nav><a href="${up}../">Open the editor</a><a href="${up}README.html#manual">All pages</a></nav>
<main>${marked.parse(markdown, { async: false })}</main></html>`;
}

export function manualFiles(
    repository: string,
    docs: Map<string, Uint8Array>,
): Promise<(readonly [string, Uint8Array | string])[]> {
    const sources = new Map([...docs].map(([name, bytes]) => [`docs/${name}`, bytes]));
    sources.set("README.md", readFileSync(join(repository, "README.md")));
    const published = new Set(sources.keys());
    const convert = (name: string, bytes: Uint8Array) => {
        if (name.endsWith(".md")) return page(name, new TextDecoder().decode(bytes), published);
        return name.endsWith(".jpg") ? sharp(bytes).webp({ effort: 2 }).toBuffer() : bytes;
    };
    return Promise.all(
        [...sources].map(
            async ([name, bytes]) =>
                [`manual/${publishedName(name)}`, await convert(name, bytes)] as const,
        ),
    );
}
