import { readFileSync } from "node:fs";
import MarkdownIt from "markdown-it";
import { createStack, deleteStack, minutes } from "../../src/sandbox/index.ts";

export const PLAIN = { width: 80, colour: false };

/** A stack called `app` whose delete has failed. */
export function failedDelete(resources, spec = {}) {
  return {
    id: "app",
    title: "",
    story: "",
    stackName: "app",
    build(world) {
      world.ago(minutes(90));
      const stack = createStack(world, "app", { resources, ...spec });
      world.ago(minutes(30));
      deleteStack(world, stack);
    },
  };
}

const renderer = new MarkdownIt({ html: true, linkify: true });

/** What a Markdown renderer makes of a document. */
export function rendered(markdown) {
  const blocks = renderer.parse(markdown, {});
  const tokens = blocks.flatMap((token) => token.children ?? [token]);
  const shown = (token) => (token.children ?? [token]).map(({ content }) => content).join("");
  return {
    kinds: new Set(tokens.map(({ type }) => type)),
    text: blocks.map(shown).filter(Boolean).join("\n"),
    headings: blocks.filter((_, index) => blocks[index - 1]?.type === "heading_open").map(shown),
    fences: (info) =>
      blocks.filter((token) => token.info === info).map(({ content }) => content.trimEnd().split("\n")),
  };
}

export const unwrapped = (text) => text.replace(/\s+/g, " ");

const JSON_PAGE = readFileSync("docs/json.md", "utf8");

/** The fields that docs/json.md does not name. Those of `input` are AWS's, and those of `target` vary. */
export function undocumented(json) {
  const fields = new Set();
  JSON.stringify(json, (field, value) => {
    if (/^\D/.test(field)) fields.add(field);
    return field === "input" || field === "target" ? null : value;
  });
  return [...fields].filter((field) => !JSON_PAGE.includes(`\`${field}\``));
}
