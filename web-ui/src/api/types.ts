import type { components } from './schema';

export type Schemas = components['schemas'];

export type Run = Schemas['RunView'];
export type RunNode = Schemas['NodeView'];
export type Status = Run['status'];
