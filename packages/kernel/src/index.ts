export { installationPath } from './base/system/installation';
export { neverCompileSqlite } from './base/system/sqlite/module-places';
export { BadCall, type CallOptions, createKernel, type Kernel, type KernelOptions } from './dispatch';
export type { EventFeed, FeedFilter } from './event-feed';

export const loadEventFeed = async () => (await import('./event-feed')).EventFeed;
