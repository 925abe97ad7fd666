import { readTerms } from '../terms/read-terms';
import { holdsAssertionHelper } from './shared-helpers';

test.each([
  ['lib/a.js', 'exports.gives = (text, want) => { assert.deepEqual(parse(text), want); };', true],
  ['lib/a.js', 'export const gives = (text, want) => expect(parse(text)).toEqual(want);', true],
  ['lib/a.js', 'module.exports = { gives(text, want) { assert.equal(parse(text), want); } };', true],
  ['support/a.js', 'function near(a, b) { if (Math.abs(a - b) > 0.1) throw new Error("far"); }', true],
  ['checks.py', 'def gives(text, want):\n    assert parse(text) == want\n', true],
  ['lib/a.js', 'function need(n) { assert.ok(n > 0); }', false],
  ['lib/a.js', 'function dot(a, n) { assert.equal(a.length, n); return sum(a); }', false],
  ['lib/a.js', 'function same(a, b) { if (a !== b) throw new Error("differs"); }', false],
  ['src/helpers.js', 'function half(n) { if (n < 0) throw new Error("below 0"); return n / 2; }', false],
])('%s: %s is an assertion helper: %s', async (path, text, isHelper) => {
  expect(holdsAssertionHelper(await readTerms({ path, text }))).toBe(isHelper);
});
