// Preloaded to make the core panic for as long as `globalThis.noRandomness` is true: it then has no seed.
const { random } = Math;
globalThis.noRandomness = true;
Math.random = () => (globalThis.noRandomness ? undefined : random());
crypto.getRandomValues = () => {
  throw new Error("no entropy");
};
