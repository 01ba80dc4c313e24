//! Turns rows of filled cells into text.

use super::frontier::{Cells, WIDTH};

type Position = (usize, usize);

/// Draws each shape with the hex digit of its area, which must be under 16.
pub fn draw(rows: &[Cells]) -> Vec<String> {
    let mut undrawn = rows.to_vec();
    let mut text = vec![[' '; WIDTH]; rows.len()];
    for y in 0..rows.len() {
        while undrawn[y] != 0 {
            let x = undrawn[y].trailing_zeros() as usize;
            let mut shape = Vec::new();
            take_shape(&mut undrawn, (x, y), &mut shape);
            let digit = char::from_digit(shape.len() as u32, 16).expect("areas are hex digits");
            for (x, y) in shape {
                text[y][x] = digit;
            }
        }
    }
    text.iter().map(String::from_iter).collect()
}

/// Moves every cell that is connected by sides to `(x, y)` from `rows` into `shape`.
fn take_shape(rows: &mut [Cells], (x, y): Position, shape: &mut Vec<Position>) {
    if x >= WIDTH || y >= rows.len() || rows[y] & 1 << x == 0 {
        return;
    }
    rows[y] ^= 1 << x;
    shape.push((x, y));
    for neighbour in [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))] {
        take_shape(rows, neighbour, shape);
    }
}
