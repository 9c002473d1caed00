export default () => globalThis.stopKeeper();
