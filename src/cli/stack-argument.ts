import { unescape as decodeUri } from "node:querystring";
import { isStackName, parseStackArn } from "../evidence/ids.ts";
import { Problem } from "../evidence/problem.ts";

export interface StackAddress {
  /** A name or an ARN. */
  stack: string;
  region: string | null;
}

function fromUrl(url: string): StackAddress {
  // A link that went through a sign-in page is encoded twice.
  const text = decodeUri(decodeUri(url));
  const stack = /arn:aws[a-z-]*:cloudformation:[^/]+:stack\/[-\w]+\/[-\w]+|(?<=stack(?:Id|Name)=)[-\w]+/.exec(
    text,
  )?.[0];
  if (!stack)
    throw new Problem(
      "That URL names no stack.",
      "Open the stack in the console, and copy its URL or its ARN.",
    );
  return {
    stack,
    region: /[?&]region=([a-z0-9-]+)|\/\/([a-z0-9-]+)\.console\./.exec(text)?.findLast(Boolean) ?? null,
  };
}

/** Reads a name, an ARN or a console URL. The last two bring their own region. */
export function stackAddress(argument: string): StackAddress {
  const text = argument.trim();
  const { stack, region } = /^https?:\/\//.test(text) ? fromUrl(text) : { stack: text, region: null };
  const arn = parseStackArn(stack);
  if (arn || isStackName(stack)) return { stack, region: arn?.region ?? region };
  throw new Problem(
    `"${argument}" is not a stack's name, its whole ARN or a console URL.`,
    "Run `unstick list` to see the stacks that need attention. To read a file, use --file.",
  );
}
