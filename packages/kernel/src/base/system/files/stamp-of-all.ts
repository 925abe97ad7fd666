import { statSync } from 'node:fs';
import { isYoung, NO_THROW } from './stamps';

/** Odd multipliers that spread a change over the bits of each half of the stamp. */
const [FIRST_MIXER, SECOND_MIXER] = [0x9e3779b1, 0x85ebca77];

/**
 * One stamp for thousands of paths, with no text made for each. `prefix` goes before each path. It is a 64-bit
 * checksum: SHA-256 would take as long as a thousand more paths.
 */
export function stampOfAll(paths: readonly string[], prefix = ''): string {
  const numbers = new Float64Array(3);
  const words = new Int32Array(numbers.buffer);
  let [first, second] = [1, 1];
  for (const path of paths) {
    try {
      const stats = statSync(prefix + path, NO_THROW);
      numbers[0] = stats && isYoung(stats.ctimeMs, Date.now()) ? Math.random() : (stats?.ctimeMs ?? 0);
      numbers[1] = stats?.size ?? 0;
      numbers[2] = stats?.ino ?? 0;
    } catch {
      numbers.fill(-1);
    }
    for (let at = 0; at < words.length; at++) {
      first = Math.imul(first ^ (first >>> 15) ^ (words[at] ?? 0), FIRST_MIXER);
      second = (Math.imul(second ^ (second >>> 13), SECOND_MIXER) + first) | 0;
    }
  }
  return `${first} ${second}`;
}
