/** The test fixture fails on any console error or warning that begins with this mark. */
export const logFault = (text) => console.error(`Foundry VTT | ${text}`);

export const logDeprecation = (text) => console.warn(`Foundry VTT | Deprecated: ${text}`);

export const notModelled = (what) => new Error(`The stand-in does not model ${what}`);

let lastId = 0;

function invoke(entry, args) {
  if (entry.once) Hooks.off(entry.hook, entry.id);
  try {
    return entry.fn(...args);
  } catch (error) {
    logFault(`Error thrown in hooked function for hook '${entry.hook}'. ${error.stack}`);
  }
}

export const Hooks = {
  events: {},

  on(hook, fn, { once = false } = {}) {
    Hooks.events[hook] = [...(Hooks.events[hook] ?? []), { hook, id: ++lastId, fn, once }];
    return lastId;
  },

  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),

  off(hook, which) {
    const stays = (entry) => entry.id !== which && entry.fn !== which;
    Hooks.events[hook] = (Hooks.events[hook] ?? []).filter(stays);
  },

  call: (hook, ...args) =>
    (Hooks.events[hook] ?? []).every((entry) => invoke(entry, args) !== false),

  callAll(hook, ...args) {
    for (const entry of Hooks.events[hook] ?? []) invoke(entry, args);
    return true;
  },

  onError(location, error, { msg = "", notify = null } = {}) {
    logFault(`${location}: ${msg} ${error.stack}`);
    if (notify) ui.notifications[notify](msg || error.message);
  },
};
