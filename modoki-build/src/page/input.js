// Turns the browser's events into the engine's, spelled as in a recording.

const MOUSE_BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"];
/** By `deltaMode`: the pixels, lines and pages in one notch of a wheel. */
const PER_NOTCH = [100, 3, 1];
const MODIFIERS = ["Meta", "Control", "Alt", "Shift"];
const EDITS = { a: "selectAll", c: "copy", x: "cut" };
/** In the order of the standard mapping. The triggers are axes. */
const PAD_BUTTONS = [
  "South", "East", "West", "North", "LeftBumper", "RightBumper", null, null,
  "Select", "Start", "LeftStick", "RightStick", "Up", "Down", "Left", "Right", "Home",
];
/** A phone's keyboard sends no Backspace to an empty field. */
const FILLER = " ";
/** A `keyCode`. In Safari, it alone marks the Enter that ends a composition. */
const TAKEN_BY_INPUT_METHOD = 229;

/** An unseen field that has focus while the game takes text, for input methods and phones. */
const typing = document.getElementById("typing");

export function listen(stage, send, onGesture) {
  listenToKeys(send);
  listenToTyping(send);
  listenToMouse(stage, send);
  listenToTouches(stage, send);
  addEventListener("blur", () => send("focusLost"));
  for (const kind of ["keydown", "mousedown", "pointerup", "touchend"]) addEventListener(kind, onGesture);
}

function listenToKeys(send) {
  // A phone's keyboard gives Enter and Backspace no code.
  const codeOf = (event) => event.code || event.key;
  // A Mac does not tell of a key that is let go while Command is held.
  const underCommand = new Set();
  const release = (code) => (underCommand.delete(code), send("key", code, false));
  addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === TAKEN_BY_INPUT_METHOD) return;
    // Tab and Enter must reach the Reload button.
    if (!document.getElementById("reload").hidden) return;
    // Ctrl with Alt is how Windows spells AltGr.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    const isLetter = [...event.key].length === 1;
    if (event.repeat) send("repeat", codeOf(event));
    else {
      if (underCommand.has(codeOf(event))) release(codeOf(event));
      send("key", codeOf(event), true);
    }
    if (event.metaKey && !MODIFIERS.includes(event.key)) underCommand.add(codeOf(event));
    if (typing.hidden && isLetter && !isShortcut) send("text", event.key);
    // A shortcut goes by the letter on a key, or by its place in a layout with no Latin letters.
    const letter = event.key > "~" ? event.code.replace("Key", "") : event.key;
    const edit = !typing.hidden && isShortcut && EDITS[letter.toLowerCase()];
    if (edit) send("edit", edit);
    const isBrowsers = isShortcut || /^F(5|11|12)$/.test(event.key);
    const isForField = !typing.hidden && (isLetter || ["Dead", "Process", "Unidentified"].includes(event.key));
    if (edit || !(isBrowsers || isForField)) event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    release(codeOf(event));
    if (event.key === "Meta") underCommand.forEach(release);
  });
}

function listenToTyping(send) {
  typing.addEventListener("beforeinput", (event) => {
    if (event.isComposing || event.inputType.includes("Composition")) return;
    event.preventDefault();
    if (event.inputType === "deleteContentBackward") [true, false].forEach((down) => send("key", "Backspace", down));
    else if (event.data) send("text", event.data);
  });
  // Android makes some edits that cannot be prevented.
  typing.addEventListener("input", (event) => event.isComposing || typing.value || (typing.value = FILLER));
  typing.addEventListener("compositionupdate", (event) => send("compose", event.data));
  typing.addEventListener("compositionend", (event) => {
    send("compose", "");
    if (event.data) send("text", event.data);
    typing.value = FILLER;
  });
  // iOS raises its keyboard only for focus that is given during a gesture.
  addEventListener("touchend", () => typing.hidden || typing.focus({ preventScroll: true }));
}

export function setTextEntry(isActive, x, y, width, height) {
  const [left, top] = [x, y].map((side) => `${side}px`);
  Object.assign(typing.style, { left, top, width: `${width}px`, height: `${height}px` });
  if (typing.hidden !== isActive) return;
  // Later, since a change of focus sends events, and the engine is in the middle of a call.
  queueMicrotask(() => {
    Object.assign(typing, { hidden: !isActive, value: FILLER });
    if (isActive) typing.focus({ preventScroll: true });
    else typing.blur();
  });
}

export function copyText(text) {
  navigator.clipboard?.writeText(text).catch((error) => console.warn(`nothing was copied: ${error.message}`));
}

function listenToMouse(stage, send) {
  const move = (event) => document.pointerLockElement || send("move", event.clientX, event.clientY);
  addEventListener("mousemove", (event) => {
    move(event);
    send("motion", event.movementX, event.movementY);
  });
  stage.addEventListener("mousedown", (event) => {
    // The field keeps its focus, and a page in a frame gains it.
    event.preventDefault();
    window.focus();
    move(event);
    send("mouse", MOUSE_BUTTONS[event.button], true);
  });
  addEventListener("mouseup", (event) => send("mouse", MOUSE_BUTTONS[event.button], false));
  stage.addEventListener("mouseleave", () => send("leave"));
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  const turn = (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    const notch = PER_NOTCH[event.deltaMode];
    send("wheel", event.deltaX / notch, -event.deltaY / notch);
  };
  stage.addEventListener("wheel", turn, { passive: false });
}

function listenToTouches(stage, send) {
  const on = (kind, tell) =>
    stage.addEventListener(kind, (event) => {
      if (event.pointerType === "mouse" || (kind === "pointermove" && event.buttons === 0)) return;
      // Or the browser would send the same again as a mouse.
      event.preventDefault();
      tell(event.pointerId >>> 0, event.clientX, event.clientY);
    });
  on("pointerdown", (...touch) => send("touchStart", ...touch));
  on("pointermove", (...touch) => send("touchMove", ...touch));
  on("pointerup", (id, x, y) => (send("touchMove", id, x, y), send("touchEnd", id)));
  on("pointercancel", (id) => send("touchCancel", id));
}

/** For each pad that is plugged in, what was last sent of each control. */
const pads = new Map();

export function pollGamepads(send, onGesture) {
  let present = [];
  try {
    present = [...navigator.getGamepads()].filter((pad) => pad?.connected);
  } catch {
    // A frame may be denied gamepads, and a page that is not secure has none.
  }
  for (const index of pads.keys()) {
    if (!present.some((pad) => pad.index === index) && pads.delete(index)) send("unplug", index);
  }
  for (const { index, buttons, axes } of present) {
    if (!pads.has(index)) pads.set(index, {}), send("plug", index);
    const sent = pads.get(index);
    const tell = (kind, name, value) => {
      if (Number(value) === Number(sent[name] ?? 0)) return;
      send(kind, index, `Pad${name}`, (sent[name] = value));
      if (value === true) onGesture();
    };
    PAD_BUTTONS.forEach((name, at) => name && tell("pad", name, buttons[at]?.pressed ?? false));
    const [LeftX = 0, leftY = 0, RightX = 0, rightY = 0] = axes;
    const [LeftPull, RightPull] = [6, 7].map((at) => buttons[at]?.value ?? 0);
    const levels = { LeftX, LeftY: -leftY, RightX, RightY: -rightY, LeftPull, RightPull };
    for (const [name, value] of Object.entries(levels)) tell("padAxis", name, value);
  }
}
