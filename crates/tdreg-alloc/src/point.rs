//! Places in a function, and stretches of them.

use tdreg_runtime::LaneMask;

/// What happens at one of a row's five points. The first two make up the gap before the row, which
/// is where code is inserted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Inserted spills and copies read.
    Leave,
    /// Inserted copies, reloads and repeated definitions write.
    Enter,
    /// The row reads its inputs, and writes its early clobbers.
    Read,
    /// A call destroys what its mask does not preserve.
    Clobber,
    /// The row writes its results.
    Write,
}

const PHASES: u32 = Phase::Write as u32 + 1;

/// One phase of one row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point(u32);

impl Point {
    pub const END: Self = Self(u32::MAX);

    pub fn new(row: usize, phase: Phase) -> Self {
        Self(row as u32 * PHASES + phase as u32)
    }

    /// The first point of the gap before `row`.
    pub fn gap(row: usize) -> Self {
        Self::new(row, Phase::Leave)
    }

    /// The point of that gap at which inserted code writes.
    pub fn enter(row: usize) -> Self {
        Self::new(row, Phase::Enter)
    }

    pub fn row(self) -> usize {
        (self.0 / PHASES) as usize
    }

    pub fn is(self, phase: Phase) -> bool {
        self.0 % PHASES == phase as u32
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// The points from this one up to, but without, `end`.
    pub fn to(self, end: Self) -> Span {
        Span { start: self, end }
    }

    /// This point alone.
    pub fn alone(self) -> Span {
        self.to(self.next())
    }
}

/// The points from `start` up to, but without, `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub start: Point,
    pub end: Point,
}

impl Span {
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    pub fn rows(self) -> u32 {
        (self.end.0 - self.start.0).div_ceil(PHASES)
    }

    /// Sorts spans, and joins those that overlap or touch.
    pub fn join(spans: &mut Vec<Self>) {
        spans.sort_unstable();
        spans.dedup_by(|next, last| {
            let joins = next.start <= last.end;
            if joins {
                last.end = last.end.max(next.end);
            }
            joins
        });
    }
}

/// A stretch over which the same lanes of a value are live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Segment {
    pub span: Span,
    pub lanes: LaneMask,
}

/// Something that lasts for a span.
pub(crate) trait Spanned {
    fn span(&self) -> Span;
}

impl Spanned for Span {
    fn span(&self) -> Span {
        *self
    }
}

impl Spanned for Segment {
    fn span(&self) -> Span {
        self.span
    }
}

impl<T> Spanned for (Span, T) {
    fn span(&self) -> Span {
        self.0
    }
}

/// The items that overlap `span`, of a list that ascends and has no overlaps of its own.
pub(crate) fn within<T: Spanned>(items: &[T], span: Span) -> impl Iterator<Item = &T> + Clone {
    let first = items.partition_point(|item| item.span().end <= span.start);
    items[first..].iter().take_while(move |item| item.span().start < span.end && !span.is_empty())
}

/// The item of such a list that holds `point`.
pub(crate) fn at<T: Spanned>(items: &[T], point: Point) -> Option<&T> {
    within(items, point.alone()).next()
}

/// Whether such a list holds every point of `span`.
pub(crate) fn covers<T: Spanned>(items: &[T], span: Span) -> bool {
    reach(items, span) >= span.end
}

/// How far such a list runs without a break from the start of `span`, looking no further than its end.
pub(crate) fn reach<T: Spanned>(items: &[T], span: Span) -> Point {
    let mut reached = span.start;
    for item in within(items, span).map(T::span) {
        if item.start > reached {
            break;
        }
        reached = item.end;
    }
    reached
}

/// What lies in `span` of a live range.
pub(crate) fn clip(range: &[Segment], span: Span) -> impl Iterator<Item = Segment> + Clone {
    within(range, span).map(move |segment| {
        let Span { start, end } = segment.span;
        Segment { span: start.max(span.start).to(end.min(span.end)), ..*segment }
    })
}
