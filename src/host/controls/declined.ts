/** A request that guard understood and will not carry out. Nothing has been changed. */
export class Declined extends Error {}
