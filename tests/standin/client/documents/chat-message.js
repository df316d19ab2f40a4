import * as fields from "../common/fields.js";
import { Hooks } from "../common/hooks.js";
import { element } from "../common/html.js";
import { Roll } from "../game/roll.js";
import { Document, OWNERSHIP } from "./document.js";

function storedRoll(roll) {
  const json = typeof roll === "string" ? roll : JSON.stringify(roll);
  if (!JSON.parse(json).evaluated)
    throw new Error("Roll objects added to a message must be evaluated");
  return json;
}

function markup(selector, html) {
  return Object.assign(element(selector), { innerHTML: html });
}

/** Foundry turns its own markup in a message into rolls and links, whoever wrote that text. */
function enriched(html) {
  return html.replace(/(?<=^|>)[^<]+/g, (text) =>
    text
      .replace(/\[\[(.*?)]]/g, '<a class="inline-roll">$1</a>')
      .replace(/@UUID\[[^\]]+](?:{([^}]+)})?/g, '<a class="content-link">$1</a>'),
  );
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  static defineSchema() {
    const { id, schema, string } = fields;
    return {
      type: string("base"),
      system: fields.object(),
      style: fields.choice([0, 1, 2, 3]),
      author: (value = game.userId) => id()(value),
      timestamp: fields.number(Date.now()),
      flavor: fields.html(),
      content: fields.html(),
      speaker: schema({ scene: id(), actor: id(), token: id(), alias: string() }),
      whisper: fields.array(id()),
      blind: fields.boolean(),
      rolls: fields.array(storedRoll),
      sound: fields.anything(),
    };
  }

  /** With an actor that has no token in view, the alias is the actor's true name. */
  static getSpeaker({ actor, token, alias } = {}) {
    const fallback = actor
      ? (actor.token ?? actor.getActiveTokens()[0])
      : canvas.tokens.controlled[0];
    const placed = token ?? fallback;
    const source = placed?.document ?? placed;
    const speaking = source?.actor ?? actor ?? game.user.character;
    return {
      scene: source?.parent.id ?? canvas.scene?.id ?? null,
      token: source?.id ?? null,
      actor: speaking?.id ?? null,
      alias: alias ?? source?.name ?? speaking?.name ?? game.user.name,
    };
  }

  static getSpeakerActor({ scene, token, actor }) {
    return game.scenes.get(scene)?.tokens.get(token)?.actor ?? game.actors.get(actor) ?? null;
  }

  static getWhisperRecipients(name) {
    if (["GM", "DM"].includes(name.toUpperCase())) return game.users.filter((user) => user.isGM);
    if (name.toLowerCase() === "players") return game.users.players;
    return game.users.filter((user) => user.name.toLowerCase() === name.toLowerCase());
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  get alias() {
    return this.speaker.alias || this.author?.name;
  }

  get speakerActor() {
    return ChatMessage.getSpeakerActor(this.speaker);
  }

  get isAuthor() {
    return this.author === game.user;
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  /** A whispered roll leaves a placeholder in everyone's log. A GM sees no whisper by right. */
  get visible() {
    return this.isRoll || this.isAuthor || this.isContentVisible;
  }

  get isContentVisible() {
    const addressed = !this.whisper.length || this.whisper.includes(game.userId);
    return addressed || (this.isAuthor && !this.blind);
  }

  getUserLevel(user) {
    return user === this.author ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }

  _initializeField(key, value) {
    if (key === "rolls") this.rolls = value.map((json) => Roll.fromJSON(json));
    else if (key !== "author") this[key] = value;
  }

  /** Rolls are drawn only where the content has no element of its own. */
  async _contentHTML() {
    if (!this.isContentVisible) return "<p>???</p>";
    if (!this.isRoll || markup("template", this.content).content.childElementCount)
      return enriched(this.content);
    return (await Promise.all(this.rolls.map((roll) => roll.render()))).join("");
  }

  async renderHTML() {
    const names = this.whisper.map((id) => game.users.get(id)?.name).join(", ");
    const card = element(
      `li.chat-message.message.flexcol${names ? ".whisper" : ""}`,
      { "data-message-id": this.id },
      element(
        "header.message-header.flexrow",
        {},
        element("h4.message-sender", {}, this.isContentVisible ? this.alias : this.author.name),
        names && element("span.whisper-to", {}, `To: ${names}`),
        this.flavor && this.isContentVisible && markup("span.flavor-text", this.flavor),
      ),
      markup("div.message-content", await this._contentHTML()),
    );
    Hooks.callAll("renderChatMessageHTML", this, card, { message: this.toObject(false) });
    return card;
  }
}
