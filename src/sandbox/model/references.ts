import type { Json, Properties, ResourceSpec } from "./spec.ts";
import type { Stack } from "./stack.ts";

function* entriesIn(value: Json | undefined): Generator<[string, Json]> {
  if (typeof value !== "object" || value === null) return;
  for (const entry of Object.entries(value)) {
    yield entry;
    yield* entriesIn(entry[1]);
  }
}

function namesIn([key, value]: [string, Json]): string[] {
  if (key === "Ref") return [String(value)];
  if (key === "Fn::GetAtt" && Array.isArray(value)) return [String(value[0])];
  if (key === "Fn::Sub") return [...String(value).matchAll(/\$\{(\w+)[.}]/g)].map(([, name = ""]) => name);
  return [];
}

/** The logical ids that must exist before this resource, and that are deleted after it. */
export function dependenciesOf(spec: ResourceSpec): string[] {
  return [...(spec.dependsOn ?? []), ...[...entriesIn(spec.properties)].flatMap(namesIn)];
}

/** The stacks that import this export. */
export function importersOf(stacks: Stack[], region: string, exportName: string): Stack[] {
  const imports = ({ properties }: ResourceSpec): boolean =>
    [...entriesIn(properties)].some(([key, value]) => key === "Fn::ImportValue" && value === exportName);
  return stacks.filter(
    (stack) =>
      stack.region === region &&
      stack.status !== "DELETE_COMPLETE" &&
      Object.values(stack.spec.resources).some(imports),
  );
}

/** Properties as events and drift results show them: with physical ids in place of references. */
export function resolve(stack: Stack, properties: Properties): Properties {
  const physicalId = (name: Json | undefined): string =>
    stack.resources.get(String(name))?.physicalId ?? String(name);
  const resolveValue = (value: Json): Json => {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(resolveValue);
    const { Ref: ref, "Fn::GetAtt": attribute, "Fn::Sub": text, "Fn::ImportValue": imported } = value;
    if (Array.isArray(attribute)) return physicalId(attribute[0]);
    if (typeof text === "string") return text.replace(/\$\{(\w+)[.\w]*\}/g, (_, name) => physicalId(name));
    return ref ? physicalId(ref) : (imported ?? resolve(stack, value));
  };
  return Object.fromEntries(Object.entries(properties).map(([key, value]) => [key, resolveValue(value)]));
}
