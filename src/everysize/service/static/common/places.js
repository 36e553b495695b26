// The address after #, which says what is shown: an ad, a variant, and a view or a size.

export const link = (place) =>
  `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;

export const placeNow = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
