/** A node of a patch, and all of a scene's node but its children. */
export interface ScenePatchNode {
  /** The name that the view gave it. */
  key: string;
  /** The keys from the root down, joined by `/`. No two nodes of a scene have the same. */
  path: string;
  /** Its place among all the scene's nodes, from 0. */
  index: number;
  /** Its parent's index, or null for a root. */
  parent: number | null;
  parentPath: string | null;
  components: Partial<SceneComponents>;
}

export interface SceneNode extends ScenePatchNode {
  children: SceneNode[];
}

/** A tree of nodes. It iterates over all of them in the view's order, each before its children. */
export interface Scene extends Iterable<SceneNode> {
  /** The view's fault, which fails only this call, or the game's. There are no nodes then. */
  fault: Fault | null;
  /** The nodes that have no parent. */
  nodes: SceneNode[];
  /** Searches all the nodes for the one with a path. */
  find(path: string): SceneNode | undefined;
}

/**
 * What leads from one scene to the next, whose nodes are matched by path. Taking the removed and the changed
 * nodes out of the old list, and inserting the added and the changed ones by rising index, gives the new list.
 */
export interface ScenePatch {
  /** As a scene's. The rest is empty then. */
  fault: Fault | null;
  /** Paths, in their old order. */
  removed: string[];
  added: ScenePatchNode[];
  /** Whole nodes, and also those that have only moved. */
  changed: ScenePatchNode[];
}
