import base from '../../jest.config.js';

export default {
  ...base,
  rootDir: '../..',
  roots: ['<rootDir>/test/frameworks'],
  testMatch: ['**/*.spec.ts'],
  // Most of these are asleep, waiting for a slow answer.
  maxConcurrency: 30,
  testTimeout: 240_000,
};
