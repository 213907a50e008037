export { type ScheduledEventsOptions, scheduledEvents } from "./scheduled-events.js";
