// Plays a shipped game in Chromium. Run it with `.ci/web GAME`.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";

import { PNG } from "pngjs";

import { GAMES } from "./games.js";
import { BUILT, FLAGS, GAME, Visit, colours, difference, launch, withEntities } from "./rig.js";

const game = GAMES[GAME];
const count = (state, type) => state.journal.filter((entry) => entry.type === type).length;
const rect = (state, name) => state.entities.find((entity) => entity.name === name && entity.rect)?.rect;
const middle = ([x, y, width, height]) => [x + width / 2, y + height / 2];
const recordingPath = (name) => join(BUILT, "recordings", `${name}.jsonl`);

/** The first ticks of a recording, as a whole one. */
function shortened(name, ticks) {
  const lines = readFileSync(recordingPath(name), "utf8").trim().split("\n");
  const kept = lines.filter((line, at) => at === 0 || JSON.parse(line).tick <= ticks);
  return [...kept, JSON.stringify({ end: ticks }), ""].join("\n");
}

/** The last state of the desktop build, which is run from another folder than its own. */
function onDesktop(...flags) {
  const options = { cwd: tmpdir(), maxBuffer: 1 << 28, encoding: "utf8" };
  const run = spawnSync(join(BUILT, "desktop", GAME), ["--headless", "--dump", "-", ...flags], options);
  assert.equal(run.status, 0, run.stderr);
  return JSON.parse(run.stdout);
}

async function replay(visit, recording) {
  visit.served["run.jsonl"] = recording;
  await visit.open("?replay=run.jsonl&fast");
  return visit.message();
}

async function press(visit, key) {
  await visit.page.keyboard.press(key);
  await visit.ticks(3);
}

/** Goes from the title into the first level. */
async function begin(visit, pressOnce) {
  for (let presses = 0; presses < game.presses; presses++) {
    await pressOnce();
    await visit.ticks(5);
  }
  await visit.until("a level starts", (state) => count(state, game.started) > 0);
}

async function beginByTouch(visit) {
  const button = middle(rect(await visit.state(), game.play));
  await begin(visit, () => visit.tap(button));
  return visit.until("there are controls", (state) => rect(state, game.pauseButton));
}

/** Declares tests that share one browser. `declare` gets a function that prepares a visit. */
function inBrowser(name, flags, declare) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch(flags)));
    after(() => browser.close());
    declare((test, settings) => Visit.prepare(test, browser, settings));
  });
}

if (game.mostGzippedBytes) {
  it("has a small program", (test) => {
    const bytes = execFileSync("gzip", ["-9c", join(BUILT, "web", "game_bg.wasm")], { maxBuffer: 1 << 28 }).length;
    test.diagnostic(`${bytes} bytes gzipped`);
    assert(bytes <= game.mostGzippedBytes, `${bytes} bytes`);
  });
}

for (const api of ["webgpu", "webgl2"]) {
  inBrowser(`on ${api}`, FLAGS[api], (prepare) => {
    for (const ticks of game.pictureTicks) {
      it(`draws tick ${ticks} as the desktop does`, async (test) => {
        const [scenario] = game.scenarios;
        const { viewport } = JSON.parse(shortened(scenario, 0).split("\n")[0]);
        const visit = await prepare(test, { viewport: { width: viewport[0], height: viewport[1] } });
        assert.equal(await replay(visit, shortened(scenario, ticks)), `Replayed ${ticks} ticks.`);
        assert.equal(await visit.page.locator("canvas").getAttribute("data-api"), api);
        await visit.page.addStyleTag({ content: "#cover { visibility: hidden }" });
        const drawn = await visit.picture(`${api}-${ticks}`);

        const file = join(BUILT, "pictures", `desktop-${ticks}.png`);
        onDesktop("--replay", recordingPath(scenario), "--frames", `${ticks}`, "--screenshot", file);
        const apart = difference(drawn, PNG.sync.read(readFileSync(file)));
        test.diagnostic(`a mean difference of ${apart.toFixed(2)}`);
        assert(apart < 1.5 && colours(drawn) > 1000, `${apart} apart, with ${colours(drawn)} colours`);
        assert.deepEqual(visit.complaints, []);
      });
    }

    it("is played with keys", async (test) => {
      const visit = await (await prepare(test)).start();
      const title = await visit.picture(`${api}-title`);
      await begin(visit, () => visit.page.keyboard.press("Enter"));
      await visit.page.keyboard.down(game.forward.key);
      await visit.until("the player gets somewhere", (state) => count(state, game.reached) > 0);
      const level = await visit.picture(`${api}-keys`);
      assert(colours(level) > 1000 && difference(title, level) > 5);
      assert.deepEqual(visit.complaints, []);
    });

    it("is played with touches", async (test) => {
      const visit = await (await prepare(test, { hasTouch: true })).start();
      await beginByTouch(visit);
      const [first, ...later] = game.forward.finger;
      await visit.touch("touchStart", first);
      for (const place of later) await visit.touch("touchMove", place);
      await visit.until("the player gets somewhere", (state) => count(state, game.reached) > 0);
      assert(colours(await visit.picture(`${api}-touches`)) > 1000);
      assert.deepEqual(visit.complaints, []);
    });

    it("goes on after its device is lost", async (test) => {
      const visit = await prepare(test);
      await visit.page.addInitScript(() => {
        const request = window.GPUAdapter?.prototype.requestDevice;
        if (!request) return;
        GPUAdapter.prototype.requestDevice = async function (...asked) {
          const device = await request.apply(this, asked);
          window.first ??= new WeakRef(device);
          return device;
        };
      });
      const before = await (await visit.start()).state();
      await visit.page.evaluate(() => {
        const canvas = document.querySelector("canvas");
        canvas.id = "lost";
        if (canvas.dataset.api === "webgpu") window.first.deref().destroy();
        else canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
      });
      await visit.page.locator("canvas:not(#lost)").waitFor();
      assert((await visit.ticks(10)).tick > before.tick + 10);
      // Chromium can deadlock when it collects a lost device, so the engine must hold on to it.
      await visit.devtools.send("HeapProfiler.collectGarbage");
      assert.equal(await visit.page.evaluate(() => Boolean(window.first?.deref())), api === "webgpu");
      assert(colours(await visit.picture(`${api}-recovered`)) > 1000);
    });
  });
}

inBrowser("the page", FLAGS.webgl2, (prepare) => {
  for (const scenario of game.scenarios) {
    it(`replays the desktop's recording of ${scenario} to the same hashes`, async (test) => {
      const visit = await prepare(test);
      const { tick, hash } = onDesktop("--replay", recordingPath(scenario));
      assert.equal(await replay(visit, readFileSync(recordingPath(scenario))), `Replayed ${tick} ticks.`);
      assert.equal((await visit.state()).hash, hash);
      test.diagnostic(`${tick} ticks`);
    });
  }

  it("tells where a replay diverges", async (test) => {
    const reseeded = shortened(game.scenarios[0], 20).replace('"seed":1', '"seed":2');
    assert.match(await replay(await prepare(test), reseeded), /diverged at tick 1, in: .*random numbers/);
  });

  it("shows how much has been downloaded", async (test) => {
    const visit = await prepare(test);
    let finish;
    visit.served["game_bg.wasm"] = (response, bytes) => {
      response.write(bytes.subarray(0, bytes.length >> 1));
      finish = () => response.end(bytes.subarray(bytes.length >> 1));
    };
    await visit.open();
    await visit.page.waitForFunction(() => document.querySelector("progress")?.position > 0.4);
    assert((await visit.page.locator("progress").evaluate((bar) => bar.position)) < 0.8);
    await visit.picture("loading");
    finish();
    await visit.page.locator("#cover").waitFor({ state: "hidden" });
  });

  it("follows the window's size, up to two pixels to one", async (test) => {
    const visit = await (await prepare(test, { deviceScaleFactor: 3, viewport: { width: 320, height: 180 } })).start();
    const narrow = middle(rect(await visit.state(), game.play));
    await visit.page.setViewportSize({ width: 422, height: 195 });
    await visit.until("the menu has moved", (state) => middle(rect(state, game.play))[0] > narrow[0]);
    const size = await visit.page.locator("canvas").evaluate((canvas) => [canvas.width, canvas.height]);
    assert.deepEqual(size, [844, 390]);
  });

  it("keeps controls out of a notch", async (test) => {
    const visit = await (await prepare(test, { hasTouch: true })).start();
    const [x] = rect(await beginByTouch(visit), game.pauseButton);
    await visit.devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { right: 60 } });
    await visit.until("the button has moved in", (state) => rect(state, game.pauseButton)[0] < x - 30);
  });

  it("is played with a gamepad", async (test) => {
    const visit = await prepare(test);
    await visit.page.addInitScript(() => {
      window.pad = { index: 0, connected: true, axes: [0, 0, 0, 0], buttons: [{ pressed: false }] };
      navigator.getGamepads = () => [window.pad, null];
    });
    await visit.start();
    await begin(visit, async () => {
      await visit.page.evaluate(() => (pad.buttons[0].pressed = true));
      await visit.ticks(3);
      await visit.page.evaluate(() => (pad.buttons[0].pressed = false));
    });
    await visit.page.evaluate((axes) => (pad.axes = axes), game.forward.padAxes);
    await visit.until("the player gets somewhere", (state) => count(state, game.reached) > 0);
  });

  it("makes sound after the first gesture, and stands still in the background", async (test) => {
    const visit = await prepare(test);
    await visit.page.addInitScript(() => {
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (...when) {
        window.heard = { context: this.context, peak: Math.max(...this.buffer.getChannelData(0)) };
        start.apply(this, when);
      };
    });
    await (await visit.start()).ticks(20);
    assert.equal(await visit.page.evaluate(() => window.heard), undefined);
    await visit.page.keyboard.press("ShiftLeft");
    await visit.page.waitForFunction(() => window.heard?.peak > 0.01);

    const tell = (kind) => visit.page.evaluate((kind) => document.dispatchEvent(new Event(kind)), kind);
    await tell("pause");
    const { tick } = await visit.state();
    await visit.page.waitForFunction(() => window.heard.context.state === "suspended");
    await visit.page.waitForTimeout(500);
    assert.equal((await visit.state()).tick, tick);
    await tell("resume");
    await visit.ticks(2);
    await visit.page.waitForFunction(() => window.heard.context.state === "running");
  });

  it("keeps prefs in local storage, and sets corrupt ones aside", async (test) => {
    const [visit, key] = [await (await prepare(test)).start(), `modoki/${GAME}/prefs`];
    const stored = (key) => visit.page.evaluate((key) => localStorage.getItem(key), key);
    const turnDown = async () => {
      for (const key of game.turnDown) await press(visit, key);
      await visit.page.evaluate(() => document.dispatchEvent(new Event("pause")));
      const volumes = Object.values(JSON.parse(await stored(key)).values.audio);
      return volumes.reduce((sum, volume) => sum + Number(volume), 0);
    };
    const once = await turnDown();
    await visit.start();
    assert((await turnDown()) < once);

    await visit.page.evaluate((key) => localStorage.setItem(key, "{ oops"), key);
    await visit.start();
    assert.equal(await stored(`${key}.corrupt-1`), "{ oops");
    assert.match(visit.complaints.join(), /set aside/);
  });

  it("tells of a missing or damaged file, and reloads", async (test) => {
    const visit = await prepare(test);
    visit.served["game_bg.wasm"] = null;
    await visit.open();
    assert.match(await visit.message(), /game_bg.wasm could not be downloaded \(404/);

    visit.served = { "assets.pack": (response, bytes) => response.end(bytes.subarray(0, -1)) };
    await Promise.all([visit.page.waitForEvent("load"), visit.page.click("#reload")]);
    assert.match(await visit.message(), /The game stopped: assets.pack/);
    await visit.picture("fatal");

    visit.served = {};
    await Promise.all([visit.page.waitForEvent("load"), visit.page.click("#reload")]);
    await visit.until("the game starts", (state) => state.tick > 2);
  });

  if (game.buzzesIn) {
    it("lets a service call a Capacitor plugin", async (test) => {
      const visit = await prepare(test);
      await visit.page.addInitScript(() => {
        window.calls = [];
        window.Capacitor = { Plugins: { Haptics: { impact: async (options) => void calls.push(options) } } };
      });
      assert.match(await replay(visit, readFileSync(recordingPath(game.buzzesIn))), /^Replayed/);
      const hurts = count(await visit.state(), "hurt");
      assert(hurts > 0);
      assert.deepEqual(await visit.page.evaluate(() => calls), Array(hurts).fill({ style: "HEAVY" }));
    });
  }
});

inBrowser("a form", FLAGS.webgl2, (prepare) => {
  const node = (name, number, traits) => {
    const guid = `00000000-0000-4000-8000-00000000000${number}`;
    return { name, traits: { EntityAttributes: { name, guid }, RenderableUI: true, ...traits } };
  };
  const size = { width: 100, height: 40 };
  const quit = { bindings: [{ kind: "call", action: "engine.quit" }] };
  const FORM = [
    node("Field", 1, { UIAnchor: { anchor: "top-left" }, UIElement: { ...size, elementType: "input" } }),
    node("Quit", 2, { UIAnchor: { anchor: "bottom-left", pivotY: 1 }, UIElement: size, UIAction: quit }),
  ];

  async function prepareForm(test, settings) {
    const visit = await prepare(test, { viewport: { width: 320, height: 180 }, ...settings });
    visit.served["assets.pack"] = (response, bytes) => response.end(withEntities(bytes, FORM));
    return visit;
  }

  const click = async (visit, name) => visit.page.mouse.click(...middle(rect(await visit.state(), name)));

  it("takes typing, pasting and an input method", async (test) => {
    const visit = await (await prepareForm(test, { permissions: ["clipboard-read", "clipboard-write"] })).start();
    const { page, devtools } = visit;
    const holds = async (text) => {
      const field = (await visit.ticks(4)).entities.find((entity) => entity.name === "Field");
      assert.equal(field.traits.UIElement.text, text);
    };
    const key = (type, details) => devtools.send("Input.dispatchKeyEvent", { type, ...details });
    const stroke = async (details) => (await key("rawKeyDown", details), key("keyUp", details));
    await click(visit, "Field");
    await page.locator("#typing:focus").waitFor();
    await page.keyboard.type("abcde");
    await press(visit, "Backspace");
    await holds("abcd");

    // As a phone sends it.
    await stroke({ key: "Backspace", windowsVirtualKeyCode: 8 });
    await holds("abc");

    // Ctrl+A in a Russian layout.
    await stroke({ key: "ф", code: "KeyA", modifiers: 2 });
    for (const key of ["Control+c", "End", "Control+v"]) await press(visit, key);
    await holds("abcabc");

    await devtools.send("Input.imeSetComposition", { text: "e", selectionStart: 1, selectionEnd: 1 });
    await holds("abcabc");
    await devtools.send("Input.insertText", { text: "é" });
    await holds("abcabcé");
  });

  it("lets go of a key whose release a Mac keeps to itself", async (test) => {
    const visit = await (await prepareForm(test)).start();
    await visit.page.evaluate(async () => {
      window.sent = [];
      (await import("./game.js")).Host.prototype.input = (json) => sent.push(JSON.parse(json));
    });
    await visit.page.keyboard.down("Meta");
    await visit.page.keyboard.down("ArrowLeft");
    await visit.page.keyboard.up("Meta");
    assert.deepEqual(await visit.page.evaluate(() => sent.at(-1)), ["key", "ArrowLeft", false]);
  });

  it("lets go of all keys when it loses the focus or is paused", async (test) => {
    const { page } = await (await prepareForm(test)).start();
    await page.evaluate(async () => {
      window.sent = [];
      (await import("./game.js")).Host.prototype.input = (json) => sent.push(JSON.parse(json));
    });
    for (const leave of [() => dispatchEvent(new Event("blur")), () => document.dispatchEvent(new Event("pause"))]) {
      await page.keyboard.down("ArrowLeft");
      await page.evaluate(leave);
      assert.deepEqual(await page.evaluate(() => sent.at(-1)), ["focusLost"]);
    }
  });

  it("quits, and is reloaded by keyboard", async (test) => {
    const visit = await (await prepareForm(test, { viewport: { width: 320, height: 240 } })).start();
    await click(visit, "Quit");
    assert.equal(await visit.message(), "The game has ended.");
    await visit.page.keyboard.press("Tab");
    assert.equal(await visit.page.evaluate(() => document.activeElement.id), "reload");
    await Promise.all([visit.page.waitForEvent("load"), visit.page.keyboard.press("Enter")]);
  });

  it("asks for the cursor before fullscreen uses the gesture up", async (test) => {
    const visit = await prepareForm(test);
    const window = { fullscreen: true, cursorGrab: "locked" };
    visit.served["project.config.json"] = (response, bytes) => response.end(JSON.stringify({ ...JSON.parse(bytes), window }));
    // The driver's own calls count as gestures.
    await visit.page.addInitScript(() => Object.defineProperty(navigator, "userActivation", {}));
    await visit.start();
    await visit.page.keyboard.press("a");
    await visit.page.waitForFunction(() => document.fullscreenElement && document.pointerLockElement);
  });

  it("plays without local storage, and opens sound at a gamepad's button", async (test) => {
    const visit = await prepareForm(test);
    await visit.page.addInitScript(() => {
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
      navigator.getGamepads = () => [{ index: 0, connected: true, axes: [], buttons: [{ pressed: true }] }];
      window.AudioContext = class extends AudioContext {
        isOpen = (window.isSoundOpen = true);
      };
    });
    await visit.start();
    assert.match(visit.complaints.join(), /prefs are off for this run/);
    assert(await visit.page.evaluate(() => window.isSoundOpen));
  });

  it("shows a panic", async (test) => {
    const visit = await prepareForm(test);
    // wgpu takes it for granted that a shader's blocks are found.
    await visit.page.addInitScript(() => (WebGL2RenderingContext.prototype.getUniformBlockIndex = () => 0xffffffff));
    await visit.open();
    assert.match(await visit.message(), /^The game stopped: the game panicked at/);
  });

  it("tells what is wrong with the address", async (test) => {
    const visit = await prepareForm(test);
    const faults = { "gpu=metal": /not `metal`/, "gpu=webgpu": /asks for webgpu/, "seed=x": /seed `x`/, "scene=x": /named `x`/ };
    for (const [query, message] of Object.entries(faults)) {
      await visit.open(`?${query}`);
      assert.match(await visit.message(), message);
    }
  });
});

inBrowser("with no GPU", FLAGS.none, (prepare) => {
  it("says what the game needs", async (test) => {
    const visit = await prepare(test);
    await visit.open();
    assert.match(await visit.message(), /needs WebGPU or WebGL2/);
  });
});
