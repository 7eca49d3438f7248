import { unescape as decodeUri } from "node:querystring";
import { isStackName, parseStackArn } from "../evidence/ids.ts";
import { Problem } from "../evidence/problem.ts";

export interface StackAddress {
  /** A name or an ARN. */
  stack: string;
  region: string | null;
}

const ARN = /arn:aws[a-z-]*:cloudformation:[^/]+:stack\/[-\w]+\/[-\w]+/;

function fromUrl(url: string): StackAddress {
  // The stack that is open comes first: the page's filter may hold another's ARN.
  const opened = /(?<=stack(?:Id|Name)=)[^&#]+/.exec(url)?.[0] ?? "";
  const stack = isStackName(opened) ? opened : (ARN.exec(opened) ?? ARN.exec(url))?.[0];
  if (!stack)
    throw new Problem(
      "That URL names no stack.",
      "Open the stack in the console, and copy its URL or its ARN.",
    );
  const region = /[?&]region=([a-z0-9-]+)/.exec(url) ?? /([a-z]+(?:-[a-z]+)+-\d+)\.console\./.exec(url);
  return { stack, region: region?.[1] ?? null };
}

/** Reads `STACK` as typed. Only a plain name leaves the region open. */
export function stackAddress(argument: string): StackAddress {
  // A copy from JSON or a chat brings its wrapping, and a link that went through a sign-in page is encoded twice.
  const text = decodeUri(decodeUri(argument.replace(/^[\s"'`<]+|[\s"'`>,]+$/g, "")));
  const isUrl = /^https?:\/\/|^[\w.-]*console\.[\w.-]+\//.test(text);
  const { stack, region } = isUrl ? fromUrl(text) : { stack: text, region: null };
  const arn = parseStackArn(stack);
  if (arn || isStackName(stack)) return { stack, region: arn?.region ?? region };
  throw new Problem(
    `"${argument}" is not a stack's name, its whole ARN or a console URL.`,
    "Run `unstick list` to see the stacks that need attention. To read a file, use --file.",
  );
}
