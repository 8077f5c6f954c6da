// Serves a web build under a sub-path, and drives Chromium on it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** `.ci/web` sets these: the game's name, and a folder with `web/`, `desktop/` and `recordings/`. */
export const { GAME, BUILT } = process.env;
assert(GAME && BUILT, "run these tests with .ci/web");

const SUB_PATH = "/some/sub-path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const QUIET = ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
/** Without the last three, WebGPU has no adapter, so the page must fall back by itself. */
export const FLAGS = {
  webgl2: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  webgpu: ["--use-angle=swiftshader", "--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader"],
  none: ["--disable-gpu", "--disable-webgl", "--disable-webgl2"],
};
/** Software rendering on a busy machine is slow. */
const PATIENCE_MS = 120_000;

export function launch(flags) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: [...QUIET, ...flags] });
}

/** One visit to the game, which ends with `test`. */
export class Visit {
  /** What the console has said at the level of a warning or worse. */
  complaints = [];
  /** Files to serve in place of the build's: bytes, `null` for none, or a function that is given the response. */
  served = {};

  static async prepare(test, browser, settings = {}) {
    const visit = new Visit();
    const server = createServer((request, response) => visit.#serve(request, response));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    visit.address = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
    const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...settings });
    test.after(async () => (await context.close(), server.close(), server.closeAllConnections()));
    visit.page = await context.newPage();
    visit.page.setDefaultTimeout(PATIENCE_MS);
    visit.devtools = await context.newCDPSession(visit.page);
    visit.page.on("pageerror", (error) => visit.complaints.push(error.message));
    visit.page.on("console", (message) => {
      // Chromium speaks of its own software rendering, too.
      const isBrowsers = /GPU stall|No available adapters|software WebGL/.test(message.text());
      if (["warning", "error"].includes(message.type()) && !isBrowsers) visit.complaints.push(message.text());
    });
    return visit;
  }

  #serve(request, response) {
    const path = new URL(request.url, "http://localhost").pathname;
    const name = path.slice(SUB_PATH.length) || "index.html";
    const file = join(BUILT, "web", name);
    const built = path.startsWith(SUB_PATH) && existsSync(file) ? readFileSync(file) : null;
    const body = name in this.served ? this.served[name] : built;
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    if (typeof body === "function") body(response, built);
    else response.end(body);
  }

  open(query = "") {
    return this.page.goto(this.address + query, { waitUntil: "commit" });
  }

  /** Opens the page, and waits for the game's first frames. */
  async start(query = "") {
    await this.open(query);
    await this.until("the game starts", (state) => state.tick > 2);
    return this;
  }

  state() {
    return this.page.evaluate(() => window.modoki?.state());
  }

  /** Waits for a state of which `holds` is true, and returns it. */
  async until(what, holds) {
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await this.page.waitForTimeout(100)) {
      const state = await this.state();
      if (state && holds(state)) return state;
      const message = await this.page.evaluate(() => document.getElementById("message")?.textContent);
      assert(!message, `before ${what}, the page says: ${message}`);
    }
    await this.picture("timed-out");
    assert.fail(`waited in vain until ${what}; the console says: ${this.complaints.join("\n")}`);
  }

  async ticks(count) {
    const { tick } = await this.state();
    return this.until(`${count} ticks have run`, (state) => state.tick >= tick + count);
  }

  /** Waits until the page tells the player something, and returns that. */
  async message() {
    await this.page.locator("#reload").waitFor();
    return this.page.locator("#message").textContent();
  }

  /** Puts fingers at these places, or with none lifts them. */
  touch(type, ...places) {
    const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
    return this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async tap(place) {
    await this.touch("touchStart", place);
    await this.ticks(2);
    await this.touch("touchEnd");
    await this.ticks(2);
  }

  /** The page as the player sees it. It is also kept in `pictures/`. */
  async picture(name) {
    const bytes = await this.page.screenshot();
    mkdirSync(join(BUILT, "pictures"), { recursive: true });
    writeFileSync(join(BUILT, "pictures", `${name}.png`), bytes);
    return PNG.sync.read(bytes);
  }
}

/** The mean difference of two pictures, from 0 to 255. */
export function difference(one, other) {
  assert.deepEqual([one.width, one.height], [other.width, other.height]);
  const sum = one.data.reduce((sum, value, at) => sum + Math.abs(value - other.data[at]), 0);
  return sum / (3 * one.width * one.height);
}

/** How many colours a picture has. A blank canvas has one. */
export function colours({ data }) {
  return new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4)).size;
}

/** A pack in which every scene has these entities in place of its own. */
export function withEntities(pack, entities) {
  const checksum = (bytes) => gzipSync(bytes).subarray(-8, -4);
  const index = Buffer.from(pack.subarray(Number(pack.readBigUInt64LE(pack.length - 12)), -12));
  const parts = [pack.subarray(0, 12)];
  for (let entry = 0, start = 12; entry < index.length; ) {
    const next = entry + 10 + index.readUInt16LE(entry + 8);
    let file = pack.subarray(start, (start += index.readUInt32LE(entry)));
    if (index.toString("utf8", entry + 10, next).endsWith(".scene.json")) {
      file = Buffer.from(JSON.stringify({ ...JSON.parse(file), entities }));
      index.writeUInt32LE(file.length, entry);
      checksum(file).copy(index, entry + 4);
    }
    parts.push(file);
    entry = next;
  }
  const [body, offset] = [Buffer.concat(parts), Buffer.alloc(8)];
  offset.writeBigUInt64LE(BigInt(body.length));
  return Buffer.concat([body, index, offset, checksum(index)]);
}
