// Carries a game's packets to a host or a relay. Like UDP, it loses those that it cannot carry now.

const DEFAULT_PORT = "7460";
/** No more packets than this wait to be taken, as while the page is hidden, and no more bytes than this to be sent. */
const MAX_RECEIVED = 1024;
const MAX_UNSENT_BYTES = 1 << 18;
const RECONNECT_MS = 1000;

/**
 * A secure page may only make secure connections, so it calls the usual port of a TLS proxy.
 * @param {string} address A host's name, perhaps with a port.
 * @param {boolean} isSecure
 * @returns {string}
 */
export function socketUrl(address, isSecure) {
  // This scheme has no usual port of its own, so none is dropped.
  const { hostname, port } = new URL(`tilebeam://${address.trim()}`);
  return isSecure ? `wss://${hostname}/` : `ws://${hostname}:${port || DEFAULT_PORT}/`;
}

export class Socket {
  #url;
  #socket;
  #calledAt = 0;
  /** @type {Uint8Array[]} */
  #received = [];

  /** @param {string} address */
  constructor(address) {
    this.#url = socketUrl(address, location.protocol === "https:");
    this.#socket = this.#call();
  }

  #call() {
    const socket = new WebSocket(this.#url);
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", ({ data }) => {
      if (data instanceof ArrayBuffer) this.#received.push(new Uint8Array(data));
      if (this.#received.length > MAX_RECEIVED) this.#received.shift();
    });
    this.#calledAt = performance.now();
    return socket;
  }

  /** @param {Uint8Array<ArrayBuffer>} packet */
  send(packet) {
    const { readyState, bufferedAmount } = this.#socket;
    if (readyState === WebSocket.OPEN && bufferedAmount < MAX_UNSENT_BYTES) this.#socket.send(packet);
    if (readyState === WebSocket.CLOSED && performance.now() > this.#calledAt + RECONNECT_MS)
      this.#socket = this.#call();
  }

  /** @returns {Uint8Array | undefined} */
  receive() {
    return this.#received.shift();
  }

  close() {
    this.#socket.close();
  }
}
