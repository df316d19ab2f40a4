/**
 * Loaded into Playwright's driver, for two savings that Playwright has no option for. They apply
 * only to a Chromium that is launched with the flag below.
 */
const childProcess = require("node:child_process");

const LEAN = "--lean-for-tests";
const { spawn } = childProcess;

/** Chromium otherwise builds a new frame and compositor for every page that a tab loads. */
const keepFrames = (flag) => flag.replace(/^--disable-features=/, "$&RenderDocument,");

/** Every request and WebSocket frame is otherwise copied through three processes to Python. */
function omitNetworkEvents(commands) {
  const write = commands.write.bind(commands);
  commands.write = (text) =>
    write(text.replace('"method":"Network.enable"', '"method":"Network.disable"'));
}

childProcess.spawn = (program, flags, options) => {
  if (!flags.includes(LEAN)) return spawn(program, flags, options);
  const chromium = spawn(program, flags.map(keepFrames), options);
  omitNetworkEvents(chromium.stdio[3]);
  return chromium;
};
