// What the tests need to know of each game. Places are logical pixels of a 640x360 page.

export const GAMES = {
  lantern: {
    mostGzippedBytes: 2_500_000,
    /** Scenarios whose recordings are replayed, and the ticks of the first at which pictures are compared. */
    scenarios: ["win", "touch"],
    pictureTicks: [20, 400],
    play: "Play",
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
};
