import { mayBeDisturbed } from './disturbed';

const failing = (...messages) => ({
  status: 'failed',
  cases: messages.map((message) => ({ status: 'failed', message })),
});

test.each([
  failing('TypeError: m.twice is not a function'),
  failing(
    "AttributeError: module 'shop.rates' has no attribute 'child'",
    "ImportError: cannot import name 'x'",
  ),
  { status: 'failed', excerpt: "Error: Cannot find module '../src/rates'" },
  { ...failing('FAIL\tshop [build failed]'), excerpt: './rates_test.go:9:2: undefined: Child' },
  { status: 'passed' },
])('no other run can cause %j', (proof) => {
  expect(mayBeDisturbed(proof)).toBe(false);
});

test.each([
  failing('Expected 3 rows, and got 4'),
  failing('m.twice is not a function', 'listen EADDRINUSE'),
  failing("AttributeError: 'NoneType' object has no attribute 'id'"),
  { status: 'failed', excerpt: 'exit 1' },
  { status: 'timeout' },
])('another run may cause %j', (proof) => {
  expect(mayBeDisturbed(proof)).toBe(true);
});
