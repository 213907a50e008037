/** How long a reading of quota, or a failure to get one, is used. */
export const FRESH_MS = 60_000;

/** On the wall clock, which runs on while a machine sleeps. One that is set back ages things too. */
export function ageMs(at: number): number {
  return Math.abs(Date.now() - at);
}
