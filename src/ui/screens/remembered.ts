/** Lays a value out once for each width: it may take thousands of rows, and every key redraws. */
export function remembered<Value extends object, Laid>(
  layOut: (value: Value, width: number) => Laid,
): (value: Value, width: number) => Laid {
  const known = new WeakMap<Value, { width: number; laid: Laid }>();
  return (value, width) => {
    const last = known.get(value);
    const laid = last?.width === width ? last.laid : layOut(value, width);
    known.set(value, { width, laid });
    return laid;
  };
}
