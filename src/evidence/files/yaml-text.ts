import { parse } from "yaml";
import { parseTemplate } from "../template-syntax.ts";
import type { Sorter } from "./documents.ts";

const HEADING =
  /^ *(?:- )?(StackEvents|OperationEvents|Stacks|StackResources|StackResourceSummaries|Events|Records): *$/;
const ITEM = /^( *)- (?:\w{1,40}: |- )/;
// CloudFormation takes no template over 1 MB.
const LARGEST_DOCUMENT = 2 * 1024 * 1024;

function parsed(text: string): unknown {
  try {
    return text.length > LARGEST_DOCUMENT ? null : parse(text, { logLevel: "error", uniqueKeys: false });
  } catch {
    return null;
  }
}

/** Files the text if it is a YAML template, bare or as `get-template` prints it. */
export function takeYamlTemplate(text: string, sorter: Sorter): boolean {
  if (text.length > LARGEST_DOCUMENT) return false;
  if (/^TemplateBody:/m.test(text)) return sorter.take(parsed(text));
  return (
    /^ {0,8}["']?Resources["']?:/m.test(text) &&
    sorter.take(parseTemplate(text.replace(/^STAGESAVAILABLE\t.*$/gm, "")))
  );
}

/**
 * Files the lists of `--output yaml` and blanks their lines. Each item is parsed alone, which keeps
 * memory flat and lets the rest be read when one item is cut off or shell text surrounds them.
 */
export function takeYamlLists(lines: string[], sorter: Sorter): void {
  let heading = "";
  for (let index = 0; index < lines.length; ) {
    const line = lines[index] ?? "";
    const named = HEADING.exec(line)?.[1];
    const indent = named ? undefined : ITEM.exec(line)?.[1];
    if (indent === undefined) {
      heading = named ?? heading;
      index++;
      continue;
    }
    const start = index;
    const items: unknown[] = [];
    const opensItem = (at: number): boolean => lines[at]?.startsWith(`${indent}- `) === true;
    const continues = (at: number): boolean => lines[at]?.startsWith(`${indent} `) || lines[at] === "";
    while (opensItem(index)) {
      const first = index++;
      while (continues(index)) index++;
      items.push([parsed(lines.slice(first, index).join("\n"))].flat()[0]);
    }
    if (sorter.take(heading ? { [heading]: items } : items)) lines.fill("", start, index);
  }
}
