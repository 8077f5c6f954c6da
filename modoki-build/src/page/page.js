// Downloads the game, and gives it frames. What is exported here is what the engine calls.

import { listen, pollGamepads } from "./input.js";
import { Speaker } from "./sound.js";

export { copyText, setTextEntry } from "./input.js";

const stage = document.getElementById("stage");
const options = new URLSearchParams(location.search);
const downloads = new Map();
const QUICK_LOSS_MS = 5000;

/** The engine's `Host`, for as long as it may be called. */
let host;
let engine, showMessage, speaker, lastState;
let now = 0;
let isRunning = false;
const pauses = new Set(["device"]);

/** `files` has each file's address and size, by its name. */
export async function start(files, show) {
  showMessage = show;
  if (apis.length === 0) throw new Error(`\`gpu\` is webgpu or webgl2, not \`${options.get("gpu")}\``);
  const bar = document.getElementById("progress");
  bar.max = Object.values(files).reduce((sum, file) => sum + file.size, 0);
  if (options.has("replay")) files.recording = { url: besidePage(options.get("replay")) };
  const fetching = Object.entries(files).map(async ([name, { url }]) => {
    downloads.set(name, await download(url, (bytes) => (bar.value += bytes)));
  });
  [engine] = await Promise.all([import("./game.js"), ...fetching]);
  // This runs the game's `main`, which calls `play` or `fail`.
  await engine.default({ module_or_path: takeFile("game_bg.wasm") });
  if (!host) return;
  window.modoki = { state: () => JSON.parse(guarded(() => host.dump()) ?? lastState ?? "null") };
  if (options.has("replay") && options.has("fast")) return stepToEnd();

  speaker = host.sound && new Speaker((rate, seconds) => guarded(() => host.sound(rate, seconds)));
  listen(stage, send, onGesture);
  document.addEventListener("visibilitychange", () => pause("hidden", document.hidden));
  // A phone app is told by Capacitor too, which is surer.
  document.addEventListener("pause", () => pause("app", true));
  document.addEventListener("resume", () => pause("app", false));
  pause("hidden", document.hidden);
  await openDevice();
  requestAnimationFrame(frame);
}

function besidePage(path) {
  const url = new URL(path, location.href);
  if (url.origin !== location.origin) throw new Error(`the recording ${path} is on another site`);
  return url;
}

async function download(url, count) {
  const name = String(url).split("?")[0];
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`.trim());
    const chunks = [];
    for (let reader = response.body.getReader(), read; !(read = await reader.read()).done; ) {
      chunks.push(read.value);
      count(read.value.length);
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  } catch (error) {
    throw new Error(`${name} could not be downloaded (${error.message})`);
  }
}

/** A trap leaves the engine in no known state, so after one it is never called again. */
function guarded(call) {
  try {
    return host && call();
  } catch (error) {
    fail(error.message ?? error);
  }
}

function send(...event) {
  guarded(() => host.input(JSON.stringify(event)));
}

function pause(reason, isPaused) {
  if (isPaused) pauses.add(reason);
  else pauses.delete(reason);
  if (isRunning === (pauses.size === 0)) return;
  isRunning = !isRunning;
  if (!isRunning) send("focusLost");
  guarded(() => (isRunning ? host.resume() : host.suspend()));
  speaker?.hold(!isRunning);
}

/** Each API is listed twice, since one that loses its device at once is struck off each time. */
let apis = ["webgpu", "webgpu", "webgl2", "webgl2"].filter((api) => api === (options.get("gpu") ?? api));
let device;

async function openDevice() {
  const refusals = [];
  while (host && apis.length > 0) {
    const [api, canvas] = [apis[0], document.createElement("canvas")];
    try {
      const surface = await engine.openSurface(canvas, api === "webgpu");
      canvas.dataset.api = api;
      stage.replaceChildren(canvas);
      device = { since: performance.now(), gl: api === "webgl2" && canvas.getContext(api) };
      guarded(() => host.attach(surface));
      return pause("device", false);
    } catch (error) {
      refusals.push(`${api}: ${error.message ?? error}`);
      apis = apis.filter((other) => other !== api);
    }
  }
  const lack = options.has("gpu")
    ? `the address asks for ${options.get("gpu")}, which does not work in this browser.`
    : "it needs WebGPU or WebGL2, and neither works in this browser.";
  if (host) fail([lack, ...refusals].join("\n"));
}

async function frame(time) {
  now = time;
  if (isRunning) {
    fit();
    pollGamepads(send, onGesture);
    // wgpu does not notice a lost WebGL context.
    const isAlive = !(device.gl && device.gl.isContextLost()) && guarded(() => host.frame());
    if (!host || endIfOver()) return;
    document.getElementById("cover").hidden = true;
    if (!isAlive) {
      if (performance.now() - device.since < QUICK_LOSS_MS) apis.shift();
      pause("device", true);
      await openDevice();
    }
  }
  requestAnimationFrame(frame);
}

/** In each frame, since no event tells of every change to the pixel ratio or the safe area. */
function fit() {
  const { width, height } = stage.getBoundingClientRect();
  const style = getComputedStyle(document.getElementById("safe-area"));
  const insets = ["Top", "Right", "Bottom", "Left"].map((side) => parseFloat(style[`padding${side}`]) || 0);
  guarded(() => host.resize(width, height, devicePixelRatio, insets));
}

/** Runs a replay's ticks as fast as they go, and draws only its end. */
async function stepToEnd() {
  const isGoing = () => guarded(() => !host.hasQuit());
  while (isGoing()) {
    const until = performance.now() + 100;
    while (isGoing() && performance.now() < until) guarded(() => host.step());
    await new Promise((resolve) => setTimeout(resolve));
  }
  await openDevice();
  guarded(() => host.step());
  endIfOver();
}

function endIfOver() {
  if (!guarded(() => host.hasQuit())) return false;
  lastState = guarded(() => host.dump());
  const message = guarded(() => host.end());
  if (message) stop(message);
  if (message && hasPlugin("App")) callPlugin("App", "exitApp", "{}").catch(() => {});
  return true;
}

function stop(message) {
  host = undefined;
  speaker?.hold(true);
  document.exitPointerLock?.();
  showMessage(message);
}

/** Browsers grant these only just after a gesture, so they wait for one. */
const wanted = { fullscreen: false, cursorLocked: false, isFullscreenOwed: false };

function onGesture() {
  if (!host) return;
  speaker?.open();
  askForWindow();
}

function askForWindow() {
  // First, since fullscreen uses the gesture up.
  if (wanted.cursorLocked && !document.pointerLockElement) stage.requestPointerLock?.()?.catch(() => {});
  if (wanted.isFullscreenOwed) {
    const granted = () => (wanted.isFullscreenOwed = false);
    document.documentElement.requestFullscreen?.().then(granted, () => {});
  }
}

export function setWindow(title, fullscreen, cursorLocked) {
  document.title = title;
  if (fullscreen !== wanted.fullscreen) wanted.isFullscreenOwed = fullscreen;
  Object.assign(wanted, { fullscreen, cursorLocked });
  if (!fullscreen && document.fullscreenElement) document.exitFullscreen();
  if (!cursorLocked) document.exitPointerLock?.();
  if (navigator.userActivation?.isActive) askForWindow();
}

export function play(game) {
  host = game;
}

export function fail(cause) {
  console.error(cause);
  stop(`The game stopped: ${cause}`);
}

export function takeFile(name) {
  const bytes = downloads.get(name);
  downloads.delete(name);
  return bytes;
}

export const option = (name) => options.get(name) ?? undefined;
export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
export const frameTime = () => now;
export const log = (level, message) => console[level](message);
export const readStored = (key) => throwingText(() => localStorage.getItem(key) ?? undefined);
export const writeStored = (key, text) => throwingText(() => localStorage.setItem(key, text));
export const hasPlugin = (plugin) => Boolean(window.Capacitor?.Plugins?.[plugin]);

export async function callPlugin(plugin, method, json) {
  try {
    const methods = window.Capacitor.Plugins[plugin];
    if (typeof methods[method] !== "function") throw "the plugin has no such method";
    return JSON.stringify((await methods[method](JSON.parse(json))) ?? null);
  } catch (error) {
    throw String(error?.message ?? error);
  }
}

function throwingText(call) {
  try {
    return call();
  } catch (error) {
    throw String(error.message);
  }
}
