//! A complete solver for mazebench: breadth-first search with 4 moves.
//!
//!     rustc -O --edition 2021 solver.rs
//!     mazebench check --solver ./solver
//!
//! Replace NAME, TRAITS, `prepare` and `solve` with your own. Standard output belongs to the
//! protocol, so print anything else with `eprintln!`.

use std::collections::{HashMap, VecDeque};
use std::error::Error;
use std::io::{self, BufRead};
use std::time::Instant;

const NAME: &str = "rs-bfs";
const TRAITS: &str = "moves-4 optimal traces"; // docs/solvers.md lists them

/// Row, column.
type Cell = (usize, usize);

/// `grid[row][col]` is 0 for a wall, or else the cost of entering the cell: 1 on a plain map.
type Grid = Vec<Vec<u16>>;

/// Whatever you keep of a maze.
struct Maze {
    grid: Grid,
    entered_by: Vec<u8>,
}

struct Work {
    /// Add the cells that you work on, to have them charted.
    expanded: u64,
    /// A picture or a trace wants the steps. Such a query is never timed.
    is_watched: bool,
}

const MOVES: [(&str, isize, isize); 4] = [("N", -1, 0), ("S", 1, 0), ("W", 0, -1), ("E", 0, 1)];

/// Runs once for each maze, and is timed apart.
fn prepare(grid: Grid) -> Maze {
    let entered_by = vec![0; grid.len() * grid[0].len()];
    Maze { grid, entered_by }
}

/// Returns the moves from start to goal; a counter returns its count's digits as the one item. Both
/// ends are on the grid, but may be walls or the same cell.
fn solve(maze: &mut Maze, start: Cell, goal: Cell, work: &mut Work) -> Option<Vec<impl ToString>> {
    const UNSEEN: u8 = u8::MAX;
    let Maze { grid, entered_by } = maze;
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
    entered_by.fill(UNSEEN);
    entered_by[index(start)] = 0; // any move marks it as seen
    let mut queue = VecDeque::from([start]);
    while entered_by[index(goal)] == UNSEEN {
        let cell = queue.pop_front()?;
        work.expanded += 1;
        if work.is_watched {
            println!("expand {} {}", cell.0, cell.1);
        }
        for (number, &(name, down, across)) in MOVES.iter().enumerate() {
            let near = step(cell, down, across);
            if is_free(near) && entered_by[index(near)] == UNSEEN {
                entered_by[index(near)] = number as u8;
                queue.push_back(near);
                if work.is_watched {
                    println!("enter {} {} {name}", near.0, near.1);
                }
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

fn answer(maze: &mut Maze, ends: &[usize], is_watched: bool) -> String {
    let mut work = Work {
        expanded: 0,
        is_watched,
    };
    let began = Instant::now();
    let found = solve(maze, (ends[0], ends[1]), (ends[2], ends[3]), &mut work);
    let took = began.elapsed().as_nanos();
    let (kind, items) = match found {
        Some(count) if TRAITS.contains("counts-") => ("count", count),
        Some(path) => ("path", path),
        None => ("none", Vec::new()),
    };
    let mut line = format!("took {took}\n{kind} {}", work.expanded);
    for item in items {
        line = line + " " + &item.to_string();
    }
    line
}

/// Rust flushes standard output at the end of each line.
fn main() -> Result<(), Box<dyn Error>> {
    println!("solver {NAME} {TRAITS}");
    let mut mazes: HashMap<usize, Maze> = HashMap::new();
    let mut lines = io::stdin().lock().lines();
    while let Some(line) = lines.next().transpose()? {
        let (kind, rest) = line.split_once(' ').ok_or("a request has numbers")?;
        let numbers: Vec<usize> = rest
            .split(' ')
            .map_while(|word| word.parse().ok())
            .collect();
        match kind {
            "query" | "trace" => {
                let maze = mazes.get_mut(&numbers[0]).ok_or("no such maze")?;
                println!("{}", answer(maze, &numbers[1..], kind == "trace"));
            }
            "drop" => drop(mazes.remove(&numbers[0])),
            _ => {
                let rows = lines.by_ref().take(numbers[1]);
                let grid = rows
                    .map(|row| read_row(kind, &row?))
                    .collect::<Result<_, _>>()?;
                let began = Instant::now();
                let maze = prepare(grid);
                println!("took {}\nready", began.elapsed().as_nanos());
                mazes.insert(numbers[0], maze);
            }
        }
    }
    Ok(())
}
