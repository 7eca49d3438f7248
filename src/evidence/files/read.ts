import { Sorter } from "./documents.ts";
import { spansIn } from "./json-spans.ts";
import { type InputFile, type Material, noMaterial } from "./material.ts";

export function materialIn({ name, text }: InputFile): Material {
  const material = noMaterial();
  const sorter = new Sorter(name, material);
  for (const { start, end } of spansIn(text)) {
    try {
      sorter.take(JSON.parse(text.slice(start, end)));
    } catch {}
  }
  return material;
}
