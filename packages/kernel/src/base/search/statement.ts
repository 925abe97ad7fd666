import { type Compilable, CompiledQuery } from 'kysely';

/** Stands after `in`, for a parameter that is a list. */
export const LIST = '(select value from json_each(?))';

/** For what every search runs: in a process that has just started, building a query takes longer than running it. */
export function statement<Row>(
  sql: string,
  ...values: (string | number | readonly unknown[])[]
): Compilable<Row> {
  const parameters = values.map((value) => (typeof value === 'object' ? JSON.stringify(value) : value));
  return { compile: () => CompiledQuery.raw(sql, parameters) };
}
