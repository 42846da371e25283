//! How much of each pixel a shape takes, a row at a time.

mod blur;
mod lines;
mod path;
mod upright;

use std::ops::Range;

pub(super) use blur::Patches;
pub(super) use path::PathCoverage;
pub(super) use upright::Upright;

pub(super) trait Coverage {
    /// Adds the spans of row `y`, from left to right.
    fn add_spans(&mut self, y: i32, row: &mut Row);

    /// Rows that are all alike, so that one stands for the rest.
    fn steady_rows(&self) -> Range<i32> {
        0..0
    }
}

/// The coverage of a span: the same throughout, or given for each pixel.
#[derive(Clone, Copy)]
pub(super) enum Alpha<'a> {
    Flat(u8),
    Each(&'a [u8]),
}

impl Alpha<'_> {
    fn at(self, index: usize) -> u8 {
        match self {
            Self::Flat(alpha) => alpha,
            Self::Each(alphas) => alphas[index],
        }
    }

    fn part(self, range: Range<i32>, start: i32) -> Self {
        match self {
            Self::Flat(_) => self,
            Self::Each(alphas) => {
                Self::Each(&alphas[(range.start - start) as usize..(range.end - start) as usize])
            }
        }
    }
}

/// The covered spans of one row, within the columns that were asked for.
#[derive(Default)]
pub(super) struct Row {
    columns: Range<i32>,
    spans: Vec<Span>,
    alphas: Vec<u8>,
}

struct Span {
    columns: Range<i32>,
    /// Zero if the span has an alpha for each pixel, starting at `first_alpha`.
    flat: u8,
    first_alpha: u32,
}

impl Row {
    #[inline]
    pub(super) fn compute<C: Coverage + ?Sized>(&mut self, coverage: &mut C, y: i32, columns: Range<i32>) {
        self.columns = columns;
        self.spans.clear();
        self.alphas.clear();
        coverage.add_spans(y, self);
    }

    #[inline(always)]
    pub(super) fn spans(&self) -> impl Iterator<Item = (Range<i32>, Alpha<'_>)> {
        self.spans.iter().map(|span| {
            let alpha = match span.flat {
                0 => Alpha::Each(&self.alphas[span.first_alpha as usize..][..span.columns.len()]),
                flat => Alpha::Flat(flat),
            };
            (span.columns.clone(), alpha)
        })
    }

    #[inline]
    fn wanted(&self, columns: Range<i32>) -> Range<i32> {
        columns.start.max(self.columns.start)..columns.end.min(self.columns.end)
    }

    #[inline]
    fn add(&mut self, columns: Range<i32>, alpha: Alpha<'_>) {
        let wanted = self.wanted(columns.clone());
        match alpha {
            Alpha::Flat(0) => {}
            _ if wanted.is_empty() => {}
            Alpha::Flat(flat) => self.spans.push(Span { columns: wanted, flat, first_alpha: 0 }),
            Alpha::Each(alphas) => {
                let alphas = &alphas[(wanted.start - columns.start) as usize..][..wanted.len()];
                self.spans.push(Span { columns: wanted, flat: 0, first_alpha: self.alphas.len() as u32 });
                self.alphas.extend_from_slice(alphas);
            }
        }
    }

    #[inline]
    fn add_each(&mut self, columns: Range<i32>, alpha_at: impl FnMut(i32) -> u8) {
        let columns = self.wanted(columns);
        if !columns.is_empty() {
            self.spans.push(Span {
                columns: columns.clone(),
                flat: 0,
                first_alpha: self.alphas.len() as u32,
            });
            self.alphas.extend(columns.map(alpha_at));
        }
    }
}

/// The same coverage everywhere.
pub(super) struct Everywhere(pub(super) u8);

impl Coverage for Everywhere {
    fn add_spans(&mut self, _: i32, row: &mut Row) {
        row.add(row.columns.clone(), Alpha::Flat(self.0));
    }

    fn steady_rows(&self) -> Range<i32> {
        i32::MIN..i32::MAX
    }
}

/// One shape with another cut out of it.
pub(super) struct Without<'a> {
    pub(super) shape: &'a mut dyn Coverage,
    pub(super) hole: &'a mut dyn Coverage,
    pub(super) scratch: &'a mut [Row; 2],
}

impl Coverage for Without<'_> {
    fn add_spans(&mut self, y: i32, row: &mut Row) {
        let [shape, holes] = &mut *self.scratch;
        shape.compute(self.shape, y, row.columns.clone());
        holes.compute(self.hole, y, row.columns.clone());
        let mut holes = holes.spans().peekable();
        for (columns, alpha) in shape.spans() {
            let mut x = columns.start;
            while x < columns.end {
                while holes.next_if(|(hole, _)| hole.end <= x).is_some() {}
                let (part, cut) = match holes.peek() {
                    Some((hole, cut)) if hole.start <= x => {
                        let part = x..hole.end.min(columns.end);
                        (part.clone(), cut.part(part, hole.start))
                    }
                    Some((hole, _)) => (x..hole.start.min(columns.end), Alpha::Flat(0)),
                    None => (x..columns.end, Alpha::Flat(0)),
                };
                let alpha = alpha.part(part.clone(), columns.start);
                let left =
                    |index| ((u16::from(alpha.at(index)) * u16::from(!cut.at(index)) + 127) / 255) as u8;
                match (alpha, cut) {
                    (_, Alpha::Flat(255)) => {}
                    (_, Alpha::Flat(0)) => row.add(part.clone(), alpha),
                    (Alpha::Flat(_), Alpha::Flat(_)) => row.add(part.clone(), Alpha::Flat(left(0))),
                    _ => row.add_each(part.clone(), |at| left((at - x) as usize)),
                }
                x = part.end;
            }
        }
    }

    fn steady_rows(&self) -> Range<i32> {
        let (shape, hole) = (self.shape.steady_rows(), self.hole.steady_rows());
        shape.start.max(hole.start)..shape.end.min(hole.end)
    }
}
