export { azure } from "./driver.js";
export type { AzureOptions, VmBody, VmTemplate } from "./options.js";
export { type ScheduledEventsOptions, scheduledEvents } from "./scheduled-events/source.js";
