import { notModelled, validationError } from "../model/errors.ts";

/** A request's input, in the shape that the SDK takes it. */
export type Params = Record<string, unknown>;

export function text(params: Params, name: string): string | undefined {
  const value = params[name];
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function texts(params: Params, name: string): string[] | undefined {
  const value = params[name];
  return Array.isArray(value) ? value.map(String) : undefined;
}

export function constraintError(name: string, value: string | undefined, constraint: string): Error {
  const shown = value === undefined ? "null" : `'${value}'`;
  const member = name.charAt(0).toLowerCase() + name.slice(1);
  return validationError(
    `1 validation error detected: Value ${shown} at '${member}' failed to satisfy constraint: Member must ${constraint}`,
  );
}

export function requiredText(params: Params, name: string): string {
  const value = text(params, name);
  if (value === undefined) throw constraintError(name, value, "not be null");
  return value;
}

export function requirePattern(name: string, value: string, pattern: string): void {
  if (!new RegExp(`^(?:${pattern})$`).test(value)) {
    throw constraintError(name, value, `satisfy regular expression pattern: ${pattern}`);
  }
}

/** A parameter that was silently ignored would make a test pass for the wrong reason. */
export function refuseUnknown(action: string, params: Params, known: string[]): void {
  const unknown = Object.keys(params).find((name) => !known.includes(name));
  if (unknown) throw notModelled(`the parameter ${unknown} of ${action}`);
}
