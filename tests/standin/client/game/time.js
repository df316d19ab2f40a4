import { Hooks } from "../common/hooks.js";

export class GameTime {
  #worldTime;

  constructor() {
    game.settings.register("core", "time", {
      scope: "world",
      type: Number,
      default: 0,
      onChange: (worldTime, options, userId) => {
        const delta = worldTime - this.#worldTime;
        this.#worldTime = worldTime;
        Hooks.callAll("updateWorldTime", worldTime, delta, options, userId);
      },
    });
    this.#worldTime = game.settings.get("core", "time");
  }

  get worldTime() {
    return this.#worldTime;
  }

  get serverTime() {
    return Date.now();
  }

  advance(seconds, options) {
    return this.set(this.#worldTime + seconds, options);
  }

  set(worldTime, options) {
    return game.settings.set("core", "time", worldTime, options);
  }
}
