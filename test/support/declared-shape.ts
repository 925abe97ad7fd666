import { areas, object } from '@gov/protocol/declarations';
import Ajv from 'ajv';

const declarations = Object.assign({}, ...Object.values(areas).map((area) => area.ops));
const ajv = new Ajv({ strict: false, validateSchema: false, meta: false, code: { optimize: false } });
const validators = new Map();

/** Holds every reply in every test to what the reference promises. */
export function expectDeclaredShape({ ok, op, data, next }) {
  if (!ok && next.length === 0) throw new Error(`${op} was refused with no way out.`);
  if (!ok) return;
  if (!validators.has(op)) validators.set(op, ajv.compile(object(declarations[op].data)));
  const validate = validators.get(op);
  if (!validate(data)) throw new Error(`${op} broke its declared result: ${ajv.errorsText(validate.errors)}`);
}
