import type { components } from './schema';

export type Schemas = components['schemas'];

export type Run = Schemas['RunView'];
export type RunNode = Schemas['NodeView'];
export type Schedule = Schemas['ScheduleView'];
export type Backfill = Schemas['BackfillView'];
export type Calendar = Schemas['CalendarView'];
export type Status = Run['status'];
