//! Fits a puzzle's layout to the page.

use itertools::Itertools;

use super::cell::{self, BOX, Cell};
use crate::drawing::Mark;
use crate::error::{Error, Result};
use crate::puzzle::{Letter, Puzzle};
use crate::render::layout;

/// Letters, blanks and digits in one puzzle of a worksheet, counting each time that one is used.
pub const MOST_SYMBOLS: usize = 2_000;

/// Millimetres across A4, the narrower paper, inside the margins of the style sheet.
pub const PAGE_WIDTH: f64 = 180.0;
/// Millimetres down Letter, the shorter paper, under a puzzle's number and above one row of digits.
pub const PAGE_HEIGHT: f64 = 224.0;
/// The same for a puzzle that has rules of its own, or several rows of digits.
pub const CROWDED_HEIGHT: f64 = 190.0;
/// Millimetres along the smallest box that a pupil is asked to write in.
const SMALLEST_BOX: f64 = 6.0;
/// Lines are wrapped at these widths in turn, in tenths of a box, until they fit a page.
const LINE_WIDTHS: [usize; 3] = [18 * BOX, 24 * BOX, 30 * BOX];

/// A puzzle as rows of cells.
pub struct Figure {
    pub rows: Vec<Vec<Cell>>,
    /// The width of each column, if the rows line up.
    columns: Option<Vec<usize>>,
    /// Blanks that are used again where no layout shows it, and so need a number.
    numbered: Vec<Letter>,
}

/// Refuses a puzzle that does not fit one page with boxes of 6 mm, without solving it.
pub fn check_size(puzzle: &Puzzle) -> Result<()> {
    Figure::new(puzzle).map(drop)
}

impl Figure {
    pub fn new(puzzle: &Puzzle) -> Result<Figure> {
        if puzzle.symbols.len() > MOST_SYMBOLS {
            return Err(Error::Limit(format!(
                "the puzzle has more than the limit of {MOST_SYMBOLS} symbols for a worksheet"
            )));
        }

        let figure = match puzzle.drawing.as_deref() {
            Some(drawing) => Some(Figure::aligned(puzzle, &drawing.lines)).filter(Figure::fits),
            None => Figure::from_text(puzzle),
        };
        figure.ok_or_else(|| {
            Error::Limit(format!(
                "the puzzle is too large for one page: the limit is {} boxes across and {} down",
                (PAGE_WIDTH / SMALLEST_BOX).floor(),
                (CROWDED_HEIGHT / SMALLEST_BOX).floor(),
            ))
        })
    }

    /// In columns if it has them and they fit, and otherwise in lines.
    fn from_text(puzzle: &Puzzle) -> Option<Figure> {
        // A digit that an equation gives is shown in its letter's boxes.
        let statements = layout::statements(puzzle);

        let only = statements.iter().exactly_one().ok();
        let columns = only.and_then(|statement| layout::in_columns(puzzle, statement));
        let aligned = columns.map(|lines| Figure::aligned(puzzle, &lines));
        let lines = LINE_WIDTHS.into_iter().map(|width| {
            let rows = statements.iter().flat_map(|line| wrapped(&cell::row(puzzle, line), width));
            Figure { rows: rows.collect(), columns: None, numbered: Vec::new() }
        });

        let mut figure = aligned.into_iter().chain(lines).find(Figure::fits)?;
        let blanks = figure.unknowns().filter(|it| puzzle.names()[it.index()].is_wildcard());
        figure.numbered = blanks.duplicates().sorted().collect();
        Some(figure)
    }

    fn aligned(puzzle: &Puzzle, lines: &[Vec<Mark>]) -> Figure {
        let rows = lines.iter().map(|line| cell::row(puzzle, line)).collect_vec();
        let mut columns = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
        for row in &rows {
            for (width, cell) in columns.iter_mut().zip(row) {
                *width = cell.column_width().max(*width);
            }
        }
        Figure { rows, columns: Some(columns), numbered: Vec::new() }
    }

    fn fits(&self) -> bool {
        self.largest_box(CROWDED_HEIGHT) >= SMALLEST_BOX
    }

    /// The side of a box, in millimetres, at which the figure fills the page's width or `height`.
    pub fn largest_box(&self, height: f64) -> f64 {
        let down: usize = self.rows.iter().map(|row| cell::height(row)).sum();
        (PAGE_WIDTH / self.boxes_across()).min(height * BOX as f64 / down as f64)
    }

    pub fn boxes_across(&self) -> f64 {
        let width = |row: &Vec<Cell>| self.widths(row).sum::<usize>();
        self.rows.iter().map(width).max().unwrap_or(0) as f64 / BOX as f64
    }

    /// The width of each cell of one of the rows.
    pub fn widths(&self, row: &[Cell]) -> impl Iterator<Item = usize> {
        row.iter()
            .enumerate()
            .map(|(at, cell)| self.columns.as_ref().map_or(cell.width(), |it| it[at]))
    }

    pub fn is_aligned(&self) -> bool {
        self.columns.is_some()
    }

    /// The letter or blank of each box, in reading order.
    pub fn unknowns(&self) -> impl Iterator<Item = Letter> {
        self.rows.iter().flatten().filter_map(|cell| match cell {
            Cell::Unknown(letter) => Some(*letter),
            _ => None,
        })
    }

    /// The number in the corner of a blank, if it needs one.
    pub fn number(&self, blank: Letter) -> Option<usize> {
        self.numbered.binary_search(&blank).ok().map(|at| at + 1)
    }
}

/// Breaks a line at spaces. A sign stays with the word after it, so that a row is seen to go on.
fn wrapped(line: &[Cell], most: usize) -> Vec<Vec<Cell>> {
    let width = |cells: &[Cell]| cells.iter().map(|cell| cell.width()).sum::<usize>();
    let tokens = line.split_inclusive(|&cell| cell == Cell::Space).map(<[Cell]>::to_vec);
    let join_if = |joins: bool, left: Vec<Cell>, right: Vec<Cell>| {
        if joins { Ok([left, right].concat()) } else { Err((left, right)) }
    };

    tokens
        .coalesce(|left, right| join_if(!left.iter().any(|cell| cell.is_digit()), left, right))
        .coalesce(|left, right| join_if(width(&left) + width(&right) <= most, left, right))
        .collect()
}
