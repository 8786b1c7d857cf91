//! A complete solver for mazebench: breadth-first search with 4 moves.
//!
//!     rustc -O --edition 2021 solver.rs
//!     mazebench check --solver ./solver
//!
//! Replace NAME, TRAITS and `solve` with your own. Standard output belongs to the protocol, so
//! print anything else with `eprintln!`.

use std::collections::{HashMap, VecDeque};
use std::error::Error;
use std::io::{self, BufRead, Write};
use std::time::Instant;

const NAME: &str = "rs-bfs";
const TRAITS: &str = "moves-4 optimal"; // any of: moves-4 moves-8 optimal costs

/// Row, column.
type Cell = (usize, usize);

/// `grid[row][col]` is 0 for a wall, or else the cost of entering the cell: 1 on a plain map.
type Grid = [Vec<u16>];

const MOVES: [(&str, isize, isize); 4] = [("N", -1, 0), ("S", 1, 0), ("W", 0, -1), ("E", 0, 1)];

/// Returns the moves from start to goal, and adds the cells that it works on to `expanded`. Both
/// ends are on the grid, but may be walls or the same cell.
fn solve(grid: &Grid, start: Cell, goal: Cell, expanded: &mut u64) -> Option<Vec<&'static str>> {
    const UNSEEN: u8 = u8::MAX;
    let cols = grid[0].len();
    let index = |(row, col): Cell| row * cols + col;
    let is_free = |(row, col): Cell| row < grid.len() && col < cols && grid[row][col] != 0;
    let step = |(row, col): Cell, down: isize, across: isize| {
        (
            row.wrapping_add(down as usize),
            col.wrapping_add(across as usize),
        )
    };
    if !is_free(start) {
        return None;
    }
    let mut entered_by = vec![UNSEEN; grid.len() * cols];
    entered_by[index(start)] = 0; // any move marks it as seen
    let mut queue = VecDeque::from([start]);
    while entered_by[index(goal)] == UNSEEN {
        let cell = queue.pop_front()?;
        *expanded += 1;
        for (number, &(_, down, across)) in MOVES.iter().enumerate() {
            let near = step(cell, down, across);
            if is_free(near) && entered_by[index(near)] == UNSEEN {
                entered_by[index(near)] = number as u8;
                queue.push_back(near);
            }
        }
    }
    let (mut path, mut cell) = (Vec::new(), goal);
    while cell != start {
        let (name, down, across) = MOVES[usize::from(entered_by[index(cell)])];
        path.push(name);
        cell = step(cell, -down, -across);
    }
    path.reverse();
    Some(path)
}

// The rest speaks the protocol, and needs no change.

fn read_row(kind: &str, line: &str) -> Result<Vec<u16>, Box<dyn Error>> {
    Ok(match kind {
        "terrain" => line.split(' ').map(str::parse).collect::<Result<_, _>>()?,
        _ => line.bytes().map(|cell| u16::from(cell == b'.')).collect(),
    })
}

fn answer(grid: &Grid, ends: &[usize]) -> String {
    let mut expanded = 0;
    let began = Instant::now();
    let path = solve(grid, (ends[0], ends[1]), (ends[2], ends[3]), &mut expanded);
    let took = began.elapsed().as_nanos();
    match path {
        Some(path) => format!("took {took}\npath {expanded} {}\n", path.join(" ")),
        None => format!("took {took}\nnone {expanded}\n"),
    }
}

/// Rust flushes standard output at the end of each line.
fn main() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout().lock();
    writeln!(out, "solver {NAME} {TRAITS}")?;
    let mut grids: HashMap<usize, Vec<Vec<u16>>> = HashMap::new();
    let mut lines = io::stdin().lock().lines();
    while let Some(line) = lines.next().transpose()? {
        let (kind, rest) = line.split_once(' ').ok_or("a request has numbers")?;
        let numbers: Vec<usize> = rest.split(' ').map(str::parse).collect::<Result<_, _>>()?;
        match kind {
            "query" => out.write_all(answer(&grids[&numbers[0]], &numbers[1..]).as_bytes())?,
            "drop" => drop(grids.remove(&numbers[0])),
            _ => {
                let rows = lines.by_ref().take(numbers[1]);
                let grid: Result<_, _> = rows.map(|row| read_row(kind, &row?)).collect();
                grids.insert(numbers[0], grid?);
                writeln!(out, "ready")?;
            }
        }
    }
    Ok(())
}
