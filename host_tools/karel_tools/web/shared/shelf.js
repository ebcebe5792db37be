// @ts-check
// The browser's database, for what only saves time. The pages work without it.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const finished = (request) =>
  new Promise((resolve, reject) => {
    for (const kind of ["error", "blocked"]) request.addEventListener(kind, reject);
    request.onsuccess = () => resolve(request.result);
  });

/**
 * @param {IDBTransactionMode} mode
 * @param {(shelf: IDBObjectStore) => IDBRequest} use
 */
async function onShelf(mode, use) {
  try {
    const opening = indexedDB.open("karel", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("shelf");
    const database = await finished(opening);
    const shelf = database.transaction("shelf", mode).objectStore("shelf");
    return await finished(use(shelf)).finally(() => database.close());
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export const takeFromShelf = (key) => onShelf("readonly", (shelf) => shelf.get(key));

/**
 * @param {string} key
 * @param {unknown} value
 */
export const putOnShelf = (key, value) => onShelf("readwrite", (shelf) => shelf.put(value, key));
