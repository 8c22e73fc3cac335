/** Works something out once for each scene or invocation, however often it is asked. */
export function oncePer<Key extends object, Value extends object>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    let value = values.get(key);
    if (!value) {
      value = compute(key);
      values.set(key, value);
    }
    return value;
  };
}
