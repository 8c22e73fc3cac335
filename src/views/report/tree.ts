import type { Line } from './schema.ts';

export interface TreeNode {
  readonly line: Line<'exec'>;
  readonly parent?: TreeNode;
  readonly depth: number;
  descendants: number;
  /** Its place in the order of the tree. */
  index: number;
  /** The next program in the same process. */
  successor?: TreeNode;
  exit?: NonNullable<Line['exits']>[number];
}

/** Each exec, followed by all that it started. Nothing recurses, since a chain of execs can be any length. */
export function buildTree(lines: readonly Line[]): TreeNode[] {
  const nodes = link(lines);
  for (const node of nodes.toReversed()) {
    if (node.parent) node.parent.descendants += node.descendants + 1;
    node.exit ??= node.successor?.exit;
  }
  const ordered = new Array<TreeNode>(nodes.length);
  const nextIndex = new Map<TreeNode | undefined, number>();
  for (const node of nodes) {
    node.index = nextIndex.get(node.parent) ?? (node.parent ? node.parent.index + 1 : 0);
    nextIndex.set(node.parent, node.index + node.descendants + 1);
    ordered[node.index] = node;
  }
  return ordered;
}

/** In the order of the file, where a parent comes before its children. */
function link(lines: readonly Line[]): TreeNode[] {
  const nodes: TreeNode[] = [];
  const byId = new Map<number | undefined, TreeNode>();
  const byPid = new Map<number, TreeNode>();
  for (const line of lines) {
    for (const exit of line.exits ?? []) {
      const node = byId.get(exit.exec);
      if (node) node.exit = exit;
    }
    if (line.type !== 'exec') continue;
    const { id, pid, ppid, refused } = line;
    // Without ids, process ids are the best there is: they lose track at a subshell, which execs nothing.
    const parent = id === undefined ? (byPid.get(pid) ?? byPid.get(ppid)) : byId.get(line.parent);
    const node: TreeNode = { line, parent, depth: parent ? parent.depth + 1 : 0, descendants: 0, index: 0 };
    nodes.push(node);
    if (refused) continue;
    if (parent?.line.pid === pid) parent.successor = node;
    if (id === undefined) byPid.set(pid, node);
    else byId.set(id, node);
  }
  return nodes;
}
