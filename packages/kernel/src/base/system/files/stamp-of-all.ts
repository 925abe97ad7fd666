import { statSync } from 'node:fs';
import { isYoung, NO_THROW } from './stamps';

/** Odd multipliers, each of which gives half of the stamp. */
const MIXERS = [0x9e3779b1, 0x85ebca77];

/**
 * One stamp for thousands of paths, with no text made for each. `prefix` goes before each path. It is a 64-bit
 * checksum, since loading SHA-256 takes as long as a thousand more paths.
 */
export function stampOfAll(paths: readonly string[], prefix = ''): string {
  const numbers = new Float64Array(paths.length * 3);
  // V8 would start to optimize a long `for` loop, and the process cannot end until it has.
  paths.forEach((path, position) => {
    const at = position * 3;
    try {
      const stats = statSync(prefix + path, NO_THROW);
      if (!stats) return;
      numbers[at] = isYoung(stats.ctimeMs, Date.now()) ? Math.random() : stats.ctimeMs;
      numbers[at + 1] = stats.size;
      numbers[at + 2] = stats.ino;
    } catch {
      numbers[at] = -1;
    }
  });
  const words = new Int32Array(numbers.buffer);
  return MIXERS.map((mixer) =>
    words.reduce((sum, word) => Math.imul(sum ^ (sum >>> 15) ^ word, mixer), 1),
  ).join(' ');
}
