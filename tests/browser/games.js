// What the tests need to know of each game. Places are logical pixels of a 640x360 page.

export const GAMES = {
  lantern: {
    mostGzippedBytes: 2_500_000,
    /** Scenarios whose recordings are replayed, and the ticks of the first at which pictures are compared. */
    scenarios: ["win", "touch"],
    pictureTicks: [20, 400],
    /** The title's button, and how many presses it takes from there to play. */
    play: "Play",
    presses: 1,
    /** The journal's types for the start of a level, and for the first thing that going forward meets. */
    started: "level",
    reached: "pickup",
    forward: { key: "ArrowRight", finger: [[135, 311]], padAxes: [1, 0] },
    /** From the title, these keys turn a volume down. */
    turnDown: ["ArrowDown", "Enter", "ArrowLeft"],
    pauseButton: "Pause button",
    /** A scenario in which the game calls a plugin. */
    buzzesIn: "lose",
  },
  marble: {
    scenarios: ["scenarios/touch", "scenarios/keyboard", "scenarios/out-of-marbles"],
    pictureTicks: [1, 60],
    play: "Morning Meadow",
    presses: 2,
    started: "start",
    reached: "gem",
    forward: { key: "ArrowUp", finger: [[90, 270], [90, 220]], padAxes: [0, -1] },
    turnDown: ["ArrowDown", "ArrowDown", "ArrowDown", "Enter", "ArrowLeft"],
    pauseButton: "Pause",
  },
};
