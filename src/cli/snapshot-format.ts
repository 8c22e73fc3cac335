/** A `size_t`. */
const SIZE_BYTES = 8;
/** Node has some hundreds of built-in modules. */
const MODULE_COUNTS = { least: 100, most: 2000 };

/**
 * A snapshot ends in a code cache for each of Node's built-in modules (`SnapshotData::ToBlob` in node_snapshotable.cc).
 * That is a third of it, which every start would read and copy, though the modules that guard uses are in the heap
 * already. Node compiles one that has no cache. A snapshot that ends in any other way is left whole.
 */
export function withoutBuiltInCaches(snapshot: Buffer): Buffer {
  for (let start = snapshot.length - SIZE_BYTES; start >= 0; start--) {
    if (isLastList(snapshot, start)) return Buffer.concat([snapshot.subarray(0, start), Buffer.alloc(SIZE_BYTES)]);
  }
  return snapshot;
}

/** The list is a count, and then each module's name and cache, both led by their length. */
function isLastList(snapshot: Buffer, start: number): boolean {
  const count = sizeAt(snapshot, start);
  if (count < MODULE_COUNTS.least || count > MODULE_COUNTS.most) return false;
  let end = start + SIZE_BYTES;
  for (let fields = 2 * count; fields > 0; fields--) end += SIZE_BYTES + sizeAt(snapshot, end);
  return end === snapshot.length;
}

function sizeAt(snapshot: Buffer, offset: number): number {
  if (offset + SIZE_BYTES > snapshot.length) return Infinity;
  return snapshot.readUInt32LE(offset) + snapshot.readUInt32LE(offset + 4) * 2 ** 32;
}
