const MOST = 10_000;
const texts = new Map<string, string>();

/** One copy of a text that thousands of VMs repeat, such as a size. Each parsed reply has its own. */
export function intern(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  if (!texts.has(text) && texts.size < MOST) texts.set(text, text);
  return texts.get(text) ?? text;
}
