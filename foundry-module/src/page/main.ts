import { useOwnWords } from "../words";
import { PageElement } from "./element";

const strings: Record<string, string> = await (await fetch("lang/en.json")).json();
useOwnWords((key) => strings[key]);
customElements.define("bleedout-page", PageElement);
