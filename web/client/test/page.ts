// The little that the state modules ask of a browser.
const listen = () => {};

Object.assign(globalThis, {
  document: { documentElement: { dataset: {} }, addEventListener: listen },
  reportError(error: unknown) {
    throw error;
  },
});
