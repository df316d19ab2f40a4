/** Typed listeners. One that throws is reported and does not stop the others. */
export class Signals<Payloads> {
  readonly #target = new EventTarget();

  /** Returns a function that stops listening. */
  on<Name extends keyof Payloads & string>(
    name: Name,
    listener: (payload: Payloads[Name]) => void,
  ): () => void {
    const relay = (event: Event) => listener((event as CustomEvent<Payloads[Name]>).detail);
    this.#target.addEventListener(name, relay);
    return () => this.#target.removeEventListener(name, relay);
  }

  protected emit<Name extends keyof Payloads & string>(name: Name, detail: Payloads[Name]): void {
    this.#target.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
