/** Sets up the globals that Foundry gives a module, loads the game system, and starts. */
import { SYSTEMS } from "../systems/index.js";
import { ApplicationV2, instances } from "./applications/application.js";
import { DialogV2, FormDataExtended } from "./applications/dialog.js";
import { Hooks } from "./common/hooks.js";
import { ForcedDeletion, ForcedReplacement } from "./common/operators.js";
import { fromUuid, fromUuidSync, utils } from "./common/utils.js";
import { Document } from "./documents/document.js";
import { PrototypeToken } from "./documents/prototype-token.js";
import { documents, makeConfig, makeConstants } from "./game/config.js";
import { Game } from "./game/game.js";
import { Roll, terms } from "./game/roll.js";
import { request, world } from "./game/socket.js";
import { actions, sights } from "./play.js";
import { Canvas } from "./screen/canvas.js";
import { runFrame, setDrawn } from "./screen/frames.js";

async function start() {
  const data = await world;
  const { generation } = data;
  const model = SYSTEMS[data.system];
  Object.assign(standin, { model, quirks: data.quirks });

  const CONST = makeConstants(generation);
  const foundry = {
    CONST,
    abstract: { Document },
    applications: { api: { ApplicationV2, DialogV2 }, instances, ux: { FormDataExtended } },
    data: { PrototypeToken },
    dice: { Roll, terms },
    documents,
    helpers: { Hooks },
    utils,
  };
  if (generation >= 14) {
    foundry.data.operators = { ForcedDeletion, ForcedReplacement };
    Object.assign(globalThis, { _del: new ForcedDeletion(), _replace: ForcedReplacement.create });
  }
  const version = data.systemVersion ?? model.manifest.version;
  Object.assign(globalThis, documents, {
    CONFIG: makeConfig(generation),
    CONST,
    Hooks,
    Roll,
    canvas: new Canvas(),
    foundry,
    fromUuid,
    fromUuidSync,
    game: new Game(data, { ...model.manifest, id: data.system, version }),
    getDocumentClass: (kind) => CONFIG[kind].documentClass,
    ui: {},
  });
  model.install();
  await game.start(data);
}

globalThis.standin = { actions, sights, runFrame, setDrawn, ping: () => request({ type: "ping" }) };
standin.started = start();
