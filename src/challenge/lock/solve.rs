//! The reference: walks the inked segments from every node, and keeps the walks that ink them all.

const NODES: usize = 9;
/// The eight lines that cross a node, as their two ends and that node.
const CROSSINGS: [[usize; 3]; 8] =
    [[0, 2, 1], [3, 5, 4], [6, 8, 7], [0, 6, 3], [1, 7, 4], [2, 8, 5], [0, 8, 4], [2, 6, 4]];

/// For each move, a bit for each unit segment that it inks, and one for any node that it crosses.
const MOVES: [[(u128, u16); NODES]; NODES] = {
    const fn segment(a: usize, b: usize) -> u128 {
        1 << if a < b { a * NODES + b } else { b * NODES + a }
    }
    let mut moves = [[(0, 0); NODES]; NODES];
    let mut pair = 0;
    while pair < NODES * NODES {
        moves[pair / NODES][pair % NODES].0 = segment(pair / NODES, pair % NODES);
        pair += 1;
    }
    let mut index = 0;
    while index < CROSSINGS.len() {
        let [a, b, middle] = CROSSINGS[index];
        moves[a][b] = (segment(a, middle) | segment(middle, b), 1 << middle);
        moves[b][a] = moves[a][b];
        index += 1;
    }
    moves
};

/// For each node, the segments that only a move from it or to it can ink.
const OWN_SEGMENTS: [u128; NODES] = {
    let mut own = [u128::MAX; NODES];
    let mut index = 0;
    while index < NODES * NODES * NODES {
        let (node, from, to) = (index % NODES, index / NODES % NODES, index / NODES / NODES);
        if from != node && to != node {
            own[node] &= !MOVES[from][to].0;
        }
        index += 1;
    }
    own
};

struct Search {
    picture: u128,
    /// For each node, a bit for each node that it can move to without leaving the picture.
    reachable: [u16; NODES],
    path: Vec<u8>,
    found: Vec<Vec<u8>>,
}

/// In ascending order.
pub fn paths(lines: &[(u8, u8)]) -> Vec<Vec<u8>> {
    let picture = lines.iter().fold(0, |ink, &(a, b)| ink | MOVES[a as usize][b as usize].0);
    let reachable = MOVES.map(|moves| {
        (0..NODES).fold(0, |nodes, to| nodes | u16::from(moves[to].0 & !picture == 0) << to)
    });
    let mut search =
        Search { picture, reachable, path: Vec::with_capacity(NODES), found: Vec::new() };
    (0..NODES).for_each(|start| search.visit(start, 0, 0));
    search.found
}

impl Search {
    fn visit(&mut self, node: usize, visited: u16, ink: u128) {
        let visited = visited | 1 << node;
        self.path.push(node as u8);
        if ink == self.picture {
            self.found.push(self.path.clone());
        }
        let mut open = self.reachable[node] & !visited;
        while open != 0 {
            let next = open.trailing_zeros() as usize;
            open &= open - 1;
            let (segments, crossed) = MOVES[node][next];
            // A path never comes back to a node, so it must leave none of that node's ink undrawn.
            let left_behind = self.picture & OWN_SEGMENTS[node] & !(ink | segments);
            if crossed & !visited == 0 && left_behind == 0 {
                self.visit(next, visited, ink | segments);
            }
        }
        self.path.pop();
    }
}
