// Serves a folder on the loopback interface, and has headless Chromium take pictures of its page.
// It prints whatever the page logs, and fails if that shows no canvas.
//   node screenshot.mjs FOLDER PIXELS QUERY OUT.png [QUERY OUT.png]...
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [folder, pixels, ...shots] = process.argv.slice(2);
const server = createServer(async (request, response) => {
  const path = new URL(request.url, 'http://localhost').pathname;
  response.setHeader('Content-Type', { '.js': 'text/javascript', '.html': 'text/html' }[extname(path)] ?? 'text/plain');
  await readFile(join(folder, path)).then((bytes) => response.end(bytes), () => response.writeHead(404).end());
}).listen(0, '127.0.0.1');

const profile = await mkdtemp(join(tmpdir(), 'chromium-'));
const browser = spawn('chromium', [
  '--headless', '--remote-debugging-pipe', `--user-data-dir=${profile}`, '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader', '--disable-background-networking', '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ...(process.getuid() === 0 ? ['--no-sandbox'] : []), // It will not start as root with one.
], { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });

// The DevTools protocol: JSON messages, each ending in a zero byte.
const answers = [];
let unread = '';
let problems = 0;
browser.stdio[4].setEncoding('utf8').on('data', (text) => {
  const messages = (unread + text).split('\0');
  unread = messages.pop();
  for (const { id, result, method, params } of messages.map((message) => JSON.parse(message))) {
    if (id) answers[id - 1](result);
    if (method === 'Runtime.exceptionThrown') problems += 1;
    if (method === 'Runtime.exceptionThrown' || method === 'Runtime.consoleAPICalled') console.log(JSON.stringify(params));
  }
});
const send = (method, params, sessionId) => new Promise((resolve) => {
  browser.stdio[3].write(`${JSON.stringify({ id: answers.push(resolve), method, params, sessionId })}\0`);
});

for (let i = 0; i < shots.length; i += 2) {
  const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
  const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
  const page = (method, params) => send(method, params, sessionId);
  await page('Runtime.enable');
  await page('Emulation.setDeviceMetricsOverride', { width: +pixels, height: +pixels, deviceScaleFactor: 1, mobile: false });
  await page('Page.navigate', { url: `http://127.0.0.1:${server.address().port}/index.html?${shots[i]}` });
  for (let round = 0; problems === 0; round += 1) {
    if ((await page('Runtime.evaluate', { expression: '!!document.querySelector("canvas")' }))?.result.value) break;
    if (round === 1200) problems += 1;
    await sleep(100);
  }
  await writeFile(shots[i + 1], (await page('Page.captureScreenshot')).data, 'base64');
  await send('Target.closeTarget', { targetId });
}
send('Browser.close');
await once(browser, 'exit');
await rm(profile, { recursive: true, maxRetries: 10 });
process.exit(problems === 0 ? 0 : 1);
