// What outlasts a reload. Users' texts may only be `tabOnly`: local storage would keep them on the disk for good.

/**
 * A tab keeps its own value. A new tab starts with the last one chosen in any, unless the value is `tabOnly`.
 * A browser may forbid storage. The value then lasts until the page is left, and `set` gives false.
 */
export function remembered(name, { tabOnly = false } = {}) {
  const key = `cotext.${name}`;
  const storages = tabOnly ? ["sessionStorage"] : ["sessionStorage", "localStorage"];
  let value = null;
  try {
    for (const storage of storages) value ??= window[storage].getItem(key);
    if (value !== null) sessionStorage.setItem(key, value);
  } catch {}
  return {
    get: () => value,
    set(next) {
      value = next;
      try {
        for (const storage of storages) {
          if (next === null) window[storage].removeItem(key);
          else window[storage].setItem(key, next);
        }
        return true;
      } catch {
        return false;
      }
    },
  };
}
