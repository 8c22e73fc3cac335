import type { Match } from './guard.ts';

export function either(left: Match, right: Match): Match {
  return left === 'yes' || right === 'no' ? left : right;
}

export function both(left: Match, right: Match): Match {
  return left === 'no' || right === 'yes' ? left : right;
}

export function not(match: Match): Match {
  return match === 'maybe' ? match : when(match === 'no');
}

export function when(condition: boolean): Match {
  return condition ? 'yes' : 'no';
}

/** The strongest match of any item. */
export function anyOf<Item>(items: Iterable<Item>, test: (item: Item) => Match): Match {
  let match: Match = 'no';
  for (const item of items) {
    match = either(match, test(item));
    if (match === 'yes') break;
  }
  return match;
}

/** The weakest match of any item. */
export function allOf<Item>(items: Iterable<Item>, test: (item: Item) => Match): Match {
  return not(anyOf(items, (item) => not(test(item))));
}
