//! A parley layout as a [`Block`].

use lanai_budget::{Budget, Exceeded};
use parley::{Alignment, AlignmentOptions, Cluster, Layout, Run};

use super::build::SpanIndex;
use super::hyphens::{self, Hyphen};
use crate::text::block::{Block, Lines, Page, Stop, wrap_width};
use crate::text::{Intrinsic, Measured, Paragraph, TextAlign};

pub(in crate::text) struct Shaped {
    pub(super) layout: Layout<SpanIndex>,
    pub(super) wrapped_at: Option<f32>,
    /// In the order of the text.
    pub(super) hyphens: Vec<Hyphen>,
}

impl Shaped {
    pub(super) fn new(layout: Layout<SpanIndex>) -> Self {
        Self { layout, wrapped_at: None, hyphens: Vec::new() }
    }

    /// The run that has a byte.
    pub(in crate::text) fn run_at(&mut self, byte: usize) -> Option<Run<'_, SpanIndex>> {
        self.wrap(self.wrapped_at.unwrap_or(wrap_width(f32::INFINITY)));
        Some(Cluster::from_byte_index(&self.layout, byte)?.run())
    }

    /// In the order of the text.
    pub(super) fn unwrapped_clusters(&mut self) -> impl Iterator<Item = Cluster<'_, SpanIndex>> {
        self.wrap(wrap_width(f32::INFINITY));
        let mut runs: Vec<_> = self.layout.lines().flat_map(|line| line.runs()).collect();
        runs.sort_by_key(|run| run.text_range().start);
        runs.into_iter().flat_map(|run| run.clusters())
    }

    fn break_lines(&mut self) {
        match self.wrapped_at {
            Some(width) if !self.hyphens.is_empty() => {
                hyphens::break_lines(&mut self.layout, &self.hyphens, width)
            }
            width => self.layout.break_all_lines(width),
        }
    }

    pub(in crate::text) fn align(&mut self, align: TextAlign) {
        let alignment = match align {
            TextAlign::Start => Alignment::Start,
            TextAlign::Center => Alignment::Center,
            TextAlign::End => Alignment::End,
            TextAlign::Left => Alignment::Left,
            TextAlign::Right => Alignment::Right,
            TextAlign::Justify => Alignment::Justify,
        };
        if self.layout.alignment() != Some(alignment) {
            self.layout.set_alignment(alignment, AlignmentOptions::default());
            // parley aligns lines as it breaks them.
            self.break_lines();
        }
    }
}

impl Lines for Shaped {
    fn intrinsic(&mut self) -> Intrinsic {
        let hyphenated = if self.hyphens.is_empty() { 0.0 } else { self.wrap(0.0).width };
        let unwrapped = self.wrap(wrap_width(f32::INFINITY));
        let min_width = self.layout.calculate_content_widths().min;
        Intrinsic { min_width: min_width.max(hyphenated.min(unwrapped.width)), unwrapped }
    }

    fn wrap(&mut self, width: f32) -> Measured {
        if self.wrapped_at.replace(width) != Some(width) {
            self.break_lines();
        }
        let lines = self.layout.lines().take_while(|_| !self.hyphens.is_empty());
        let hyphenated =
            lines.filter_map(|line| Some(line.metrics().advance + self.hyphen(&line)?.0.advance));
        Measured {
            width: hyphenated.fold(self.layout.width(), f32::max),
            height: self.layout.height(),
            baseline: self.layout.first_baseline().unwrap_or(0.0),
        }
    }

    fn line_count(&self) -> usize {
        self.layout.len()
    }

    fn last_line_height(&self) -> f32 {
        self.layout.get(self.layout.len().saturating_sub(1)).map_or(0.0, |line| line.metrics().line_height)
    }
}

impl Block for Shaped {
    fn stops(&self, line: usize, width: f32) -> Vec<Stop> {
        let (mut stops, mut x) = (Vec::new(), 0.0);
        for line in (line..).map_while(|index| self.layout.get(index)) {
            let mut runs: Vec<_> = line.runs().collect();
            runs.sort_by_key(|run| run.text_range().start);
            for cluster in runs.iter().flat_map(Run::clusters) {
                if !cluster.is_ligature_continuation() {
                    stops.push(Stop { byte: cluster.text_range().start, x });
                    if cluster.is_hard_line_break() || x > width {
                        return stops;
                    }
                }
                x += cluster.advance();
            }
        }
        stops.push(Stop { byte: self.layout.text_len(), x });
        stops
    }

    fn draw(
        &mut self,
        paragraph: Paragraph<'_>,
        page: &mut Page<'_>,
        budget: &Budget,
    ) -> Result<(), Exceeded> {
        self.align(paragraph.style.align);
        self.draw_lines(paragraph, page, budget)
    }
}
