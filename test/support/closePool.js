// Jest's global teardown. See pagePool.js.
export default () => globalThis.closePool();
