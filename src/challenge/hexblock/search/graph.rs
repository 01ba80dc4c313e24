//! Every frontier and the rows that may follow it. None of this depends on the digits, so it is
//! built once.

use std::array;
use std::sync::LazyLock;

use super::SHAPES;
use super::frontier::{Cells, Frontier, MAX_OPEN, NO_SLOT, fits_on_edge, halo, walls_are_thin};
use super::hash::WordMap;

pub static GRAPH: LazyLock<Graph> = LazyLock::new(Graph::build);

pub type NodeId = u16;

/// Above the top row.
pub const START: NodeId = 0;
/// Below the bottom row.
pub const END: NodeId = 1;

/// More cells than any input has.
const UNREACHABLE: u8 = u8::MAX;

/// A count of cells for each count of shapes, padded to fill a word.
type Bounds = [u8; (SHAPES + 1).next_power_of_two()];

/// One way to add a row. A step to [`END`] adds none, and only closes the open shapes.
pub struct Step {
    pub row: Cells,
    pub to: NodeId,
    /// The slot in which each open shape carries on, or [`NO_SLOT`] if it closes here.
    pub moves: [u8; MAX_OPEN],
    /// The cells that the row adds to each slot.
    pub growth: [u8; MAX_OPEN],
    pub cells_added: u8,
    pub shapes_closed: u8,
}

impl Step {
    fn new(above: Frontier, below: Frontier, to: NodeId) -> Self {
        let open = above.shapes.slots();
        let moves = open.map(|shape| below.shapes.slot_of(halo(shape)));
        let growth = below.shapes.slots().map(|shape| shape.count_ones() as u8);
        let closes = |slot: usize| u8::from(open[slot] != 0 && moves[slot] == NO_SLOT);
        Self {
            row: below.row,
            to,
            moves,
            growth,
            cells_added: growth.iter().sum(),
            shapes_closed: (0..MAX_OPEN).map(closes).sum(),
        }
    }
}

pub struct Graph {
    steps: Vec<Vec<Step>>,
    fewest_cells: Vec<Bounds>,
}

impl Graph {
    pub fn steps(&self, node: NodeId) -> &[Step] {
        &self.steps[usize::from(node)]
    }

    /// The fewest cells that finish a grid from `node` and close exactly `shapes` shapes, were
    /// their areas free. Fixing the areas can only raise it.
    pub fn fewest_cells(&self, node: NodeId, shapes: u8) -> u8 {
        self.fewest_cells[usize::from(node)][usize::from(shapes)]
    }

    fn build() -> Self {
        let steps = all_steps();
        let fewest_cells = shortest_finishes(&steps);
        Self {
            steps,
            fewest_cells,
        }
    }
}

/// Explores the frontiers breadth first, and lists the steps out of each.
fn all_steps() -> Vec<Vec<Step>> {
    let outside = Frontier::default();
    let mut frontiers = vec![outside; 2];
    let mut ids = WordMap::default();
    let mut all = Vec::new();
    while let Some(&above) = frontiers.get(all.len()) {
        let node = all.len() as NodeId;
        let may_follow = |row: Cells| match node {
            // A grid's mirror image is as good as the grid, so half of the top rows will do.
            START => fits_on_edge(row) && row <= row.reverse_bits(),
            END => false,
            _ => walls_are_thin(above.row, row) && above.stays_connected(row),
        };
        let mut steps = Vec::new();
        if fits_on_edge(above.row) && above.stays_connected(0) {
            steps.push(Step::new(above, outside, END));
        }
        for row in (0..=Cells::MAX).filter(|&row| may_follow(row)) {
            let below = above.advance(row);
            let to = *ids.entry(below.key()).or_insert_with(|| {
                frontiers.push(below);
                (frontiers.len() - 1) as NodeId
            });
            steps.push(Step::new(above, below, to));
        }
        all.push(steps);
    }
    all
}

/// Bellman-Ford towards [`END`], for each number of shapes closed on the way.
fn shortest_finishes(steps: &[Vec<Step>]) -> Vec<Bounds> {
    let mut fewest = vec![[UNREACHABLE; _]; steps.len()];
    fewest[usize::from(END)][0] = 0;
    let mut improved = true;
    while improved {
        improved = false;
        for (node, steps) in steps.iter().enumerate() {
            let mut best = fewest[node];
            for step in steps {
                let rest = with_more_shapes(fewest[usize::from(step.to)], step.shapes_closed);
                best = array::from_fn(|shapes| {
                    rest[shapes]
                        .saturating_add(step.cells_added)
                        .min(best[shapes])
                });
            }
            improved |= best != fewest[node];
            fewest[node] = best;
        }
    }
    fewest
}

/// Moves each bound up by `shapes` places, and fills the places below with [`UNREACHABLE`].
fn with_more_shapes(bounds: Bounds, shapes: u8) -> Bounds {
    (!(!u64::from_le_bytes(bounds) << (8 * shapes))).to_le_bytes()
}
