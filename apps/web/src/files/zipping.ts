import { zipSync } from "fflate";
import type { Files } from "../protocol.ts";

onmessage = ({ data }: MessageEvent<Files>) => {
    // As made on Unix, or `unzip` would recode the names as those of DOS.
    const bytes = zipSync(data, { os: 3, attrs: 0o100644 * 2 ** 16 });
    postMessage(bytes, { transfer: [bytes.buffer] });
};
