// Bytes as text, and back, and random ones for an id.

import { v4 } from "uuid";

export function base64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** A version 4 UUID. The browser's own function for that is missing from a page that is served without HTTPS. */
export const randomId = () => v4().toUpperCase();
