//! Turns parts of a piece's graph into pieces.

use super::graph::{Graph, Kind, Selected, Selection, StationId};
use super::piece::{Piece, Stage, move_cost};
use crate::analysis::{AccessId, Program};
use crate::groups::Groups;
use crate::point::{Point, Segment, Span, clip};

/// Makes pieces of parts of a graph.
pub(super) struct Parts<'g, 'p> {
    pub program: &'p Program<'p>,
    pub piece: &'g Piece<'p>,
    pub graph: &'g Graph,
    /// How many splits the new pieces come of.
    pub splits: u32,
}

/// One connected part of a selection.
#[derive(Default)]
struct Component {
    spans: Vec<Span>,
    fills: Vec<Point>,
    accesses: Vec<AccessId>,
    fill_cost: u64,
    /// What the fills cost that it turns into copies.
    handovers: u64,
    has_links: bool,
    is_read: bool,
}

impl Component {
    fn cover(&mut self, span: Span) {
        match self.spans.last_mut() {
            Some(last) if (last.start..=last.end).contains(&span.start) => {
                last.end = last.end.max(span.end);
            }
            _ => self.spans.push(span),
        }
    }
}

impl<'p> Parts<'_, 'p> {
    /// What `fitted` leaves. Its links are kept too: if they find a register, copies to and from it
    /// take the place of stores and reloads.
    pub fn remainder(&self, fitted: &Selection) -> Vec<Piece<'p>> {
        let can_copy = self.program.is_copied(self.piece.value);
        let mut left =
            Vec::from_iter(self.graph.stations.iter().zip(fitted).map(|(it, fitted)| Selected {
                station: !fitted.station && it.kind != Kind::Exit,
                link: !fitted.link,
            }));
        for (id, station) in self.graph.stations.iter().enumerate() {
            left[id].link &= station.previous.is_some_and(|previous| {
                can_copy || !(fitted[id].station || fitted[previous].station)
            });
        }
        self.pieces(&left, Some(fitted))
    }

    /// A piece for each connected part of `selection`. Where that touches the selection `taken`,
    /// the two overlap enough for a copy.
    pub fn pieces(&self, selection: &Selection, taken: Option<&Selection>) -> Vec<Piece<'p>> {
        let Graph { stations, needs, in_order } = self.graph;
        let is_taken = |id: StationId| taken.is_some_and(|taken| taken[id].station);
        // A link that ends at a taken station is a member of its own.
        let link_member = |id| if is_taken(id) { stations.len() + id } else { id };
        let mut groups = Groups::new(2 * stations.len());
        let mut shared = vec![false; stations.len()];
        for &(id, needed) in needs.iter().filter(|&&(id, _)| selection[id].station) {
            groups.join(id, needed);
            shared[needed] = is_taken(needed);
        }
        for (id, station) in stations.iter().enumerate().filter(|&(id, _)| selection[id].link) {
            if let Some(previous) = station.previous.filter(|&it| !is_taken(it)) {
                groups.join(link_member(id), previous);
            }
            if shared[id] {
                groups.join(link_member(id), id);
            }
        }

        let mut numbers = vec![None; 2 * stations.len()];
        let mut components: Vec<Component> = Vec::new();
        for &id in in_order {
            let (station, Selected { station: is_own, link }) = (&stations[id], selection[id]);
            if !(is_own || link || shared[id]) {
                continue;
            }
            let leader = groups.leader(if link { link_member(id) } else { id });
            let number = *numbers[leader].get_or_insert(components.len());
            if number == components.len() {
                components.push(Component::default());
            }
            let component = &mut components[number];
            match station.previous.map(|it| (it, &stations[it])).filter(|_| link) {
                Some((previous, before)) => {
                    // The copy goes before a row that only reads, which may reuse the register.
                    let shares = is_taken(previous) && before.kind == Kind::Row && !before.writes;
                    let start = if shares { before.span.start } else { before.span.end };
                    component.cover(start.to(station.span.start));
                    component.fills.extend(is_taken(previous).then_some(start));
                    component.handovers += if is_own { 0 } else { station.frequency };
                    component.has_links = true;
                }
                None if station.is_entered && matches!(station.kind, Kind::Row | Kind::Tail) => {
                    component.fills.push(station.span.start);
                    component.fill_cost += station.frequency;
                }
                None => {}
            }
            if is_own || shared[id] {
                component.cover(station.span);
            }
            if is_own {
                let accesses = &self.piece.accesses[station.accesses.clone()];
                component.accesses.extend(accesses);
                component.is_read |=
                    accesses.iter().any(|&it| self.program.accesses[it].live_before);
            }
        }
        components.into_iter().filter_map(|component| self.piece(component)).collect()
    }

    fn piece(&self, mut component: Component) -> Option<Piece<'p>> {
        let (program, value) = (self.program, self.piece.value);
        let is_needed = match program.values[value].repeatable {
            Some(_) => component.is_read,
            None => !component.accesses.is_empty() || component.handovers > 0,
        };
        if !is_needed {
            return None;
        }
        let whole = program.class(value).lanes;
        Span::join(&mut component.spans);
        let live =
            component.spans.iter().flat_map(|&span| clip(&program.values[value].range, span));
        let mut range = Vec::new();
        for segment in live {
            let Span { start, end } = segment.span;
            // A fill writes the whole register, dead lanes too.
            if segment.lanes != whole && component.fills.binary_search(&start).is_ok() {
                range.push(Segment { span: start.alone(), lanes: whole });
                range.extend(
                    (start.next() < end).then(|| Segment { span: start.next().to(end), ..segment }),
                );
            } else {
                range.push(segment);
            }
        }
        if range.is_empty() {
            return None;
        }
        let is_minimal = !component.has_links && !component.accesses.is_empty();
        let stage = if is_minimal { Stage::Minimal } else { Stage::Splittable(self.splits) };
        let mut piece = Piece::new(program, value, range.into(), component.accesses.into(), stage);
        let cost = move_cost(program, value);
        piece.benefit =
            (piece.benefit + cost * component.handovers).saturating_sub(cost * component.fill_cost);
        Some(piece)
    }
}
