// Small settings that outlast a reload. Users' texts are never kept here.

/** A browser may forbid storage. The value then lasts until the page is left. */
export function remembered(name, storage = "localStorage") {
  let value = null;
  try {
    value = window[storage].getItem(`cotext.${name}`);
  } catch {}
  return {
    get: () => value,
    set(next) {
      value = next;
      try {
        if (next === null) window[storage].removeItem(`cotext.${name}`);
        else window[storage].setItem(`cotext.${name}`, next);
      } catch {}
    },
  };
}
