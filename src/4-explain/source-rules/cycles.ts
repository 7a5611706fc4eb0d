interface Visit<T> {
  node: T;
  order: number;
  /** The earliest open visit that it is known to lead back to. */
  low: number;
  isOpen: boolean;
  edges: Iterator<T>;
}

/**
 * The nodes that lie on a cycle of two or more, by Tarjan's algorithm. It keeps a stack of its own, since a student's
 * chain of calls can be longer than ours may be.
 */
export function nodesOnCycles<T>(nodes: T[], next: (node: T) => T[]): Set<T> {
  const visits = new Map<T, Visit<T>>();
  const path: Visit<T>[] = [];
  const open: Visit<T>[] = [];
  const found = new Set<T>();
  const enter = (node: T): void => {
    const visit = { node, order: visits.size, low: visits.size, isOpen: true, edges: next(node).values() };
    visits.set(node, visit);
    path.push(visit);
    open.push(visit);
  };
  for (const start of nodes) {
    if (!visits.has(start)) enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const edge = visit.edges.next();
      if (!edge.done) {
        const known = visits.get(edge.value);
        if (!known) enter(edge.value);
        else if (known.isOpen) visit.low = Math.min(visit.low, known.order);
        continue;
      }
      path.pop();
      const caller = path.at(-1);
      if (caller) caller.low = Math.min(caller.low, visit.low);
      if (visit.low < visit.order) continue;
      const component = open.splice(open.lastIndexOf(visit));
      for (const member of component) {
        member.isOpen = false;
        if (component.length > 1) found.add(member.node);
      }
    }
  }
  return found;
}
