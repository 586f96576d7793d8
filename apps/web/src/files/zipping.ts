import { zipSync } from "fflate";
import type { Files } from "../protocol.ts";

onmessage = ({ data }: MessageEvent<Files>) => {
    const bytes = zipSync(data);
    postMessage(bytes, { transfer: [bytes.buffer] });
};
