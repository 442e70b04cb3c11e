// Unpacks the engine and the world, which `advent export` has gzipped and encoded as text.

/** The digits of Z85, in order, with `~` in place of `&`. */
export const Z85_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?~<>()[]{}@%$#";

/**
 * Each group of five digits is a number in base 85, which stands for four bytes.
 * The last group starts with one `#` for each byte that it lacks.
 * @param {string} text
 */
function decodeZ85(text) {
  const values = new Uint8Array(128);
  for (let value = 0; value < 85; value++) values[Z85_DIGITS.charCodeAt(value)] = value;
  const bytes = new Uint8Array((text.length / 5) * 4);
  let length = 0;
  for (let start = 0; start < text.length; start += 5) {
    let padding = 0;
    while (text[start + padding] === "#") padding++;
    let number = 0;
    for (let index = padding; index < 5; index++) number = number * 85 + values[text.charCodeAt(start + index)];
    for (let index = padding; index < 4; index++) bytes[length++] = number >>> (24 - 8 * index);
  }
  return bytes.subarray(0, length);
}

/**
 * Returns the original data, which the caller can read as bytes or as JSON.
 * @param {string} text
 */
export function unpack(text) {
  return new Response(new Blob([decodeZ85(text)]).stream().pipeThrough(new DecompressionStream("gzip")));
}
