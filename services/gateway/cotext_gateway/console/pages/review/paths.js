export const COLLECTIONS = "/v1/boundary/collections";

export function pathIn(collection, ...parts) {
  return [COLLECTIONS, ...[collection, ...parts].map(encodeURIComponent)].join("/");
}
