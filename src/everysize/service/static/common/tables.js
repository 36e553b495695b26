// Nested tables, as the ad file has them. A path is a list of keys.

const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

export const dig = (table, path) =>
  path.reduce(
    (inner, key) => (isTable(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined),
    table,
  );

export const isSame = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

/** A copy with the value at that path. Null removes it, and any table that is left empty. */
function withValue(table, path, value, above = []) {
  if (!path.length) return value;
  const [key, ...rest] = path;
  const copy = isTable(table) ? { ...table } : {};
  const inner = withValue(dig(copy, [key]), rest, value, [...above, key]);
  const mayBeEmpty = !rest.length || key === "animate" || isSame(above, ["variants"]);
  const isEmpty = isTable(inner) && !Object.keys(inner).length && !mayBeEmpty;
  if (inner === null || isEmpty) delete copy[key];
  else copy[key] = inner;
  return copy;
}

/** A copy with one of an edit's changes made, as the server will make it. */
export function withChange(table, { path, was, value, among }) {
  if (value === null && !among && dig(table, path) === undefined) return table;
  if (!among) return withValue(table, path, value);
  const members = [...(dig(table, path) ?? among)];
  const added = value === null || members.some((each) => isSame(each, value)) ? [] : [value];
  const place = members.findIndex((each) => isSame(each, was));
  members.splice(place < 0 ? members.length : place, 1, ...added);
  return withValue(table, path, members.length || among.length ? members : null);
}

const ROLES = ["badge", "headline", "subhead", "price", "cta", "legal", "logo", "product"];

/** Where an element's table is. */
export const pathOf = (id) => (ROLES.includes(id) ? [id] : ["elements", id]);

/** The ids of the elements that a table speaks of. */
export const idsIn = (table) => [
  ...ROLES.filter((role) => table?.[role]),
  ...Object.keys(table?.elements ?? {}),
];

export const LONGEST_WORDS = 2000; // characters

/** The key that holds an element's words. */
export const wordsKey = (id) => (id === "price" ? "now" : "text");
