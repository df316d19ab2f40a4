/** Where the service is and the token that opens it. */
export interface Pairing {
  /** The page's address, ending in a slash, such as `http://127.0.0.1:30330/`. */
  address: string;
  token: string;
}

/** Reads the string that the service prints, `http://host:port/#token=…`, from pasted text. */
export function parsePairing(text: string): Pairing | null {
  const [link] = text.match(/(?:http|ws)s?:\/\/[^\s"'<>`“”‘’]+/i) ?? [];
  if (!link || !URL.canParse(link)) return null;
  const url = new URL(link.replace(/^ws/i, "http"));
  const token = new URLSearchParams(url.hash.slice(1)).get("token");
  if (!token) return null;
  return { address: url.origin + url.pathname.replace(/(\/ws)?\/?$/, "/"), token };
}

export function socketAddress({ address }: Pick<Pairing, "address">): string {
  return `${address.replace(/^http/, "ws")}ws`;
}
