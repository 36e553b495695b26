// Boxes are x, y, width and height, as fractions of what holds them.

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const rounded = (numbers) => numbers.map((number) => Number(number.toFixed(4)));

/** A box of that size, as near to `centre` as stays inside the whole. */
export function around(centre, size) {
  const sides = size.map((side) => Math.min(side, 1));
  return [...sides.map((side, axis) => clamp(centre[axis] - side / 2, 0, 1 - side)), ...sides];
}
