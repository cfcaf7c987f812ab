//! Minimum cuts in small graphs. They place both reloads and spills.

/// The cost of an edge that must not be cut.
pub(crate) const UNCUTTABLE: u64 = u64::MAX / 4;

pub(crate) type Node = usize;

/// A flow network. The cut separates the nodes' supplies from their drains.
#[derive(Default)]
pub(crate) struct Network {
    nodes: Vec<NodeData>,
    /// An edge and its reverse are neighbours.
    edges: Vec<Edge>,
}

#[derive(Clone, Default)]
struct NodeData {
    supply: u64,
    drain: u64,
    first_edge: Option<usize>,
    /// No more flow can get from it to a drain.
    near: bool,
    /// The last search that reached it, and by which edge.
    search: usize,
    reached_by: usize,
}

struct Edge {
    to: Node,
    room: u64,
    next: Option<usize>,
}

impl Network {
    /// Leaves `count` nodes, with no edge, supply or drain.
    pub fn reset(&mut self, count: usize) {
        self.edges.clear();
        // Most nodes have one or two edges, each with its reverse.
        self.edges.reserve(4 * count);
        self.nodes.clear();
        self.nodes.resize(count, NodeData::default());
    }

    pub fn add_node(&mut self) -> Node {
        self.nodes.push(NodeData::default());
        self.nodes.len() - 1
    }

    pub fn supply(&mut self, node: Node, cost: u64) {
        self.nodes[node].supply = cost;
    }

    pub fn drain(&mut self, node: Node, cost: u64) {
        self.nodes[node].drain = self.nodes[node].drain.max(cost);
    }

    pub fn connect(&mut self, from: Node, to: Node, cost: u64) {
        for (from, to, room) in [(from, to, cost), (to, from, 0)] {
            let next = self.nodes[from].first_edge.replace(self.edges.len());
            self.edges.push(Edge { to, room, next });
        }
    }

    /// Finds the cheapest cut that lies nearest to the supplies, and gives its cost.
    pub fn cut(&mut self) -> u64 {
        let (mut cost, mut search, mut reached) = (0_u64, 0, Vec::with_capacity(self.nodes.len()));
        for start in 0..self.nodes.len() {
            while self.nodes[start].supply > 0 && !self.nodes[start].near {
                search += 1;
                match self.find_drain(start, search, &mut reached) {
                    Some(end) => cost = cost.saturating_add(self.send(start, end)),
                    None => reached.iter().for_each(|&node| self.nodes[node].near = true),
                }
            }
        }
        cost
    }

    /// Whether the node is on the supplies' side of the cut.
    pub fn is_near(&self, node: Node) -> bool {
        self.nodes[node].near
    }

    fn find_drain(&mut self, start: Node, search: usize, reached: &mut Vec<Node>) -> Option<Node> {
        reached.clear();
        reached.push(start);
        self.nodes[start].search = search;
        let mut done = 0;
        while let Some(&node) = reached.get(done) {
            done += 1;
            if self.nodes[node].drain > 0 {
                return Some(node);
            }
            let mut next = self.nodes[node].first_edge;
            while let Some(number) = next {
                let edge = &self.edges[number];
                let to = &mut self.nodes[edge.to];
                if edge.room > 0 && !to.near && to.search != search {
                    (to.search, to.reached_by) = (search, number);
                    reached.push(edge.to);
                }
                next = edge.next;
            }
        }
        None
    }

    /// Sends as much as fits along the path that the last search found.
    fn send(&mut self, start: Node, end: Node) -> u64 {
        let mut flow = self.nodes[start].supply.min(self.nodes[end].drain);
        let mut node = end;
        while node != start {
            let edge = self.nodes[node].reached_by;
            flow = flow.min(self.edges[edge].room);
            node = self.edges[edge ^ 1].to;
        }
        node = end;
        while node != start {
            let edge = self.nodes[node].reached_by;
            self.edges[edge].room -= flow;
            self.edges[edge ^ 1].room += flow;
            node = self.edges[edge ^ 1].to;
        }
        self.nodes[start].supply -= flow;
        self.nodes[end].drain -= flow;
        flow
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_cheap_edge_is_cut_rather_than_two_supplies() {
        let mut network = Network::default();
        let [left, right, join, end] = [(); 4].map(|()| network.add_node());
        for supplied in [left, right] {
            network.supply(supplied, 4);
            network.connect(supplied, join, UNCUTTABLE);
        }
        network.connect(join, end, 5);
        network.drain(end, 5);
        assert_eq!(network.cut(), 5);
        assert_eq!(
            [left, right, join, end].map(|it| network.is_near(it)),
            [true, true, true, false]
        );
    }
}
