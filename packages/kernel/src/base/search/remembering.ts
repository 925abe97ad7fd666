const MAX_KEPT = 50_000;

/** Keeps the answers of a pure function of a word, since texts repeat their words. */
export function remembering<Value>(compute: (word: string) => Value): (word: string) => Value {
  const kept = new Map<string, Value>();
  return (word) => {
    const known = kept.get(word);
    if (known !== undefined) return known;
    const value = compute(word);
    if (kept.size < MAX_KEPT) kept.set(word, value);
    return value;
  };
}
