function escapeXml(text: string): string {
  return text.replace(/[<>&"]|[^\P{Cc}\n\t]/gu, (character) => `&#${character.charCodeAt(0)};`);
}

/** Objects become elements, and arrays a run of `itemTag` elements. Undefined members are left out. */
export function toXml(value: unknown, itemTag = "member"): string {
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) {
    return value.map((item) => `<${itemTag}>${toXml(item, itemTag)}</${itemTag}>`).join("");
  }
  if (typeof value !== "object" || value === null) return escapeXml(String(value));
  return Object.entries(value)
    .map(([tag, member]) => (member === undefined ? "" : `<${tag}>${toXml(member, itemTag)}</${tag}>`))
    .join("");
}
