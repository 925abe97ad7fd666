export interface IndexDefinition<Field extends string> {
  /** Any text. Equal names share an index, so include the folder that it is about. */
  name: string;
  /** A new index starts as a copy of another of its family, so that `sync` loads only what differs. */
  family?: string;
  /** Raise it when the same source would give other documents or data. */
  version: number;
  /** Each field's weight. */
  fields: Record<Field, number>;
}

export interface SearchDocument<Field extends string, Data> {
  /** Unique in the index. It orders equal scores. */
  key: string;
  fields: Partial<Record<Field, string>>;
  /** JSON, handed back with each hit. */
  data: Data;
}

export interface SourceContent<Field extends string, Data> {
  documents: SearchDocument<Field, Data>[];
  /** Something to remember about the source, such as why it gave no documents. */
  note?: string;
  /** A hash of what the documents were made from. The next `load` is given it. */
  digest?: string;
}

/** Something that gives documents, such as a file. */
export interface Source<Field extends string, Data> {
  source: string;
  /** Any text that changes when the content does. `load` is called only then. */
  hash: string;
  load(indexedDigest?: string): Loaded<Field, Data> | Promise<Loaded<Field, Data>>;
}

/** `unchanged` says that the indexed digest still holds, and `absent` takes the source out of the index. */
export type Loaded<Field extends string, Data> = SourceContent<Field, Data> | 'unchanged' | 'absent';

export interface Match<Field extends string> {
  key: string;
  score: number;
  /** The query's terms that were found. */
  queryTerms: string[];
  /** The document's terms that matched, each with its fields. With `typos` they can differ from the query's. */
  matched: Record<string, Field[]>;
}

export interface Hit<Field extends string, Data> extends Match<Field> {
  data: Data;
  /** Each field's terms in order, with spaces between. */
  terms: Record<Field, string>;
}

export interface SearchOptions<Field extends string> {
  /** How many of the best matches are read and returned. Default: 100. */
  candidates?: number;
  /** Lets a term that is in no document match those an edit away; two, for a long term. */
  typos?: boolean;
  /** Multiplies a match's score, before the candidates are chosen from half as many again. Zero drops it. */
  weigh?(match: Match<Field>): number;
}

/** Text, or terms from `termsOf` with a weight for each. */
export type Query = string | ReadonlyMap<string, number>;
