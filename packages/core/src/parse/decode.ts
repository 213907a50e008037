import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { placeOf, refusal } from "./place.js";

/** UTF-8, or UTF-16 with a byte-order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
  // Files joined end to end keep each one's mark.
  const text = legacyHookDecode(bytes, "utf-8").replace(/\r\n?/g, "\n").replaceAll("\ufeff", "");
  const unreadable = text.search(/[\0\ufffd]/);
  if (unreadable < 0) return text;
  throw refusal(
    name,
    "it is not text in UTF-8, or in UTF-16 with a byte-order mark. Save it as UTF-8, or unpack it if it is compressed",
    placeOf(text, unreadable),
  );
}
