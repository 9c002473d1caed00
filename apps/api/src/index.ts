import 'reflect-metadata';

export { diagnose } from './doctor/index.js';
export * from './import.js';
export * from './serve.js';
