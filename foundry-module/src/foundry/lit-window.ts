import { render } from "lit";
import { prepareRoot } from "../widgets/root";

export interface WindowOptions {
  id: string;
  title: string;
  width: number;
  /** Given a height, the window can be resized. */
  height?: number;
}

/** A Foundry window whose content is a Lit template, so that users' text stays text. */
export abstract class LitWindow extends foundry.applications.api.ApplicationV2 {
  constructor({ id, title, width, height }: WindowOptions) {
    super({
      id: `bleedout-${id}`,
      classes: ["bleedout", "bleedout-window"],
      window: { title: `BLEEDOUT.${title}`, icon: "fa-solid fa-droplet", resizable: !!height },
      position: { width, height: height ?? "auto" },
    });
  }

  protected abstract template(): unknown;

  async open(): Promise<void> {
    await this.render({ force: true });
  }

  /** Foundry ignores this for a closed window. `rendered` would also be false in mid-draw. */
  refresh(): void {
    void this.render();
  }

  protected override async _renderHTML(): Promise<unknown> {
    return this.template();
  }

  protected override _replaceHTML(template: unknown, content: HTMLElement): void {
    prepareRoot(content);
    render(template, content);
  }

  /** A redraw may have replaced the control that had the focus. */
  protected override async _onRender(): Promise<void> {
    if (this.element.matches(":focus-within")) return;
    this.element.querySelector<HTMLElement>("[autofocus]")?.focus();
  }
}
