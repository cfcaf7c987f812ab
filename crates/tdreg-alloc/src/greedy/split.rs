//! Splits a piece that gets no register.
//!
//! Every split is a minimum cut of the piece's [`Graph`]. Some stations and links are ruled out, and
//! the cut finds the cheapest places for the fills that this makes necessary. What is ruled out is
//! either what a register has no room for, or the least useful part of the piece.

use tdreg_runtime::RegId;

use super::Greedy;
use super::graph::{Graph, Kind, Selected, Selection, StationId};
use super::hints::candidates;
use super::parts::Parts;
use super::piece::{PieceId, SAVE_COST, Stage, move_cost};
use crate::cut::{Network, UNCUTTABLE};
use crate::point::Span;

/// After so many splits, a piece is no longer fitted to a register,
const MOST_FITTED_SPLITS: u32 = 4;
/// and after so many it falls into minimal pieces.
const MOST_SPLITS: u32 = 24;
/// How many of the most promising registers get a cut.
const MOST_TRIALS: usize = 3;

impl Greedy<'_> {
    pub(super) fn split(&mut self, id: PieceId) {
        let piece = &self.pieces[id];
        let Stage::Splittable(splits) = piece.stage else { return };
        let graph = Graph::of(self.program, piece);
        let parts = Parts { program: self.program, piece, graph: &graph, splits: splits + 1 };
        let fit = (splits < MOST_FITTED_SPLITS).then(|| self.best_fit(id, &graph)).flatten();
        let (fitted, others) = match &fit {
            Some((_, kept)) => (parts.pieces(kept, None), parts.remainder(kept)),
            None => (Vec::new(), parts.pieces(&shrink(&graph, splits), None)),
        };
        let old = std::mem::take(&mut self.pieces[id].accesses);
        self.hand_over(&old, None);
        self.pieces[id].range = Vec::new().into();
        for (piece, &(reg, _)) in fitted.into_iter().zip(fit.iter().cycle()) {
            let id = self.add(piece);
            self.assign(id, reg);
        }
        for piece in others {
            let id = self.add(piece);
            self.enqueue(id);
        }
    }

    /// The register whose free stretches save the most fills, and what to keep in it.
    fn best_fit(&self, id: PieceId, graph: &Graph) -> Option<(RegId, Selection)> {
        let value = self.pieces[id].value;
        let trials = self.trials(id, graph);
        let (mut network, mut best, mut most) = (Network::default(), None, 0);
        for (promise, reg) in trials {
            if promise <= most {
                break;
            }
            let free = self.room_in(reg, graph);
            let saved = cut(graph, &free, &mut network);
            let pays = saved * move_cost(self.program, value) >= SAVE_COST;
            if saved > most && (pays || !self.matrix.needs_saving(reg)) {
                (best, most) = (Some((reg, near_side(graph, &free, &network))), saved);
            }
        }
        best
    }

    /// The most promising registers, best first, each with the most that a cut for it could save.
    fn trials(&self, id: PieceId, graph: &Graph) -> Vec<(u64, RegId)> {
        let gains = Vec::from_iter(graph.in_order.iter().filter_map(|&id| gain(graph, id)));
        let total = gains.iter().map(|&(_, saved)| saved).sum();
        let (hints, mut trials) = (self.hints(id), Vec::<(u64, RegId)>::new());
        for reg in candidates(&hints, &self.program.class(self.pieces[id].value).order) {
            let least = trials.get(MOST_TRIALS - 1).map_or(0, |&(promise, _)| promise);
            let mut is_free = self.matrix.scan(reg);
            let promise = gains.iter().try_fold(total, |promise: u64, &(span, saved)| {
                Some(if is_free(span) { promise } else { promise - saved }).filter(|&it| it > least)
            });
            if let Some(promise) = promise.filter(|&promise| promise > least) {
                trials.insert(trials.partition_point(|it| it.0 >= promise), (promise, reg));
                trials.truncate(MOST_TRIALS);
            }
        }
        trials
    }

    /// The stations and links throughout which `reg` is free.
    fn room_in(&self, reg: RegId, graph: &Graph) -> Selection {
        let mut is_free = self.matrix.scan(reg);
        let mut free = vec![Selected::default(); graph.stations.len()];
        for &id in &graph.in_order {
            let link = graph.link(id).is_some_and(&mut is_free);
            free[id] = Selected { link, station: is_free(graph.stations[id].span) };
        }
        free
    }
}

/// Where a register must be free to save a station's accesses their fill, and what that saves.
fn gain(graph: &Graph, id: StationId) -> Option<(Span, u64)> {
    let station = Some(&graph.stations[id]).filter(|station| !station.accesses.is_empty())?;
    let from = graph.link(id).or((station.kind == Kind::Head).then_some(station.span))?;
    Some((from.start.to(station.span.end), graph.link_cost(id)))
}

/// Finds the cheapest fills if only what is `allowed` is in a register, and gives what they save
/// over a fill for each access. Demand for the value flows backwards, from the accesses.
fn cut(graph: &Graph, allowed: &Selection, network: &mut Network) -> u64 {
    network.reset(graph.stations.len());
    let mut demand = 0;
    for (id, (station, allowed)) in graph.stations.iter().zip(allowed).enumerate() {
        let cost = graph.link_cost(id);
        if !station.accesses.is_empty() {
            network.supply(id, cost);
            demand += cost;
        }
        match station.previous {
            _ if !allowed.station => network.drain(id, UNCUTTABLE),
            _ if station.kind == Kind::Head => {}
            Some(previous) if allowed.link => network.connect(id, previous, cost),
            _ => network.drain(id, cost),
        }
    }
    graph.needs.iter().for_each(|&(id, needed)| network.connect(id, needed, UNCUTTABLE));
    demand - network.cut()
}

/// What the last cut keeps in the register.
fn near_side(graph: &Graph, allowed: &Selection, network: &Network) -> Selection {
    let mut kept = Vec::from_iter((0..allowed.len()).map(|id| network.is_near(id)));
    // A head costs nothing once all its predecessors end in the register, and it gives a store or a
    // copy a place outside their loop.
    let mut follows =
        Vec::from_iter(graph.stations.iter().zip(allowed).map(|(station, allowed)| {
            let is_head = matches!(station.kind, Kind::Head | Kind::Exit);
            is_head && allowed.station && station.is_entered
        }));
    let mut has_needs = vec![false; kept.len()];
    for &(id, needed) in &graph.needs {
        follows[id] &= kept[needed];
        has_needs[id] = true;
    }
    (0..kept.len()).for_each(|id| kept[id] |= follows[id] && has_needs[id]);
    let selected =
        graph.stations.iter().zip(allowed).zip(&kept).map(|((it, allowed), &station)| Selected {
            station,
            link: station && allowed.link && it.previous.is_some_and(|it| kept[it]),
        });
    selected.collect()
}

/// Gives up the least useful links, whatever the registers hold.
fn shrink(graph: &Graph, splits: u32) -> Selection {
    let Graph { stations, .. } = graph;
    let links = || (0..stations.len()).filter_map(|id| Some((id, graph.link(id)?.rows())));
    let frequencies = || links().map(|(id, _)| stations[id].frequency);
    let (coldest, hottest) = (frequencies().min(), frequencies().max());
    let is_local =
        stations.iter().all(|station| station.block == stations[0].block) && graph.needs.is_empty();
    let total_rows: usize = links().map(|(_, rows)| rows as usize).sum();
    let count = links().count();

    let mut allowed = vec![Selected { station: true, link: false }; stations.len()];
    for (id, rows) in links().filter(|_| splits < MOST_SPLITS) {
        allowed[id].link = if coldest < hottest {
            Some(stations[id].frequency) > coldest
        } else if is_local {
            rows as usize * count < total_rows
        } else {
            stations[id].previous.is_some_and(|it| stations[it].kind == Kind::Row)
                && stations[id].kind == Kind::Row
        };
    }
    let mut network = Network::default();
    cut(graph, &allowed, &mut network);
    let mut kept = near_side(graph, &allowed, &network);
    keep_accesses(graph, &mut kept);
    kept
}

/// Adds each station that has an access, and all that those need.
fn keep_accesses(graph: &Graph, kept: &mut Selection) {
    let Graph { stations, needs, .. } = graph;
    for (kept, station) in kept.iter_mut().zip(stations) {
        kept.station |= !station.accesses.is_empty();
    }
    // A tail that writes needs heads, and those need the tails of their other predecessors.
    for _ in 0..2 {
        needs.iter().for_each(|&(id, needed)| kept[needed].station |= kept[id].station);
    }
}
