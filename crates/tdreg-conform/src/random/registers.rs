//! Random registers, built up in rows from the smallest.

use super::{Generator, Row};

/// A row whose registers do not overlap, so that wider ones can be made of them.
#[derive(Clone)]
struct Level {
    row: Row,
    /// The most lanes that one of its registers has.
    lanes: usize,
    covered: bool,
    /// The indices of each register's parts.
    indices: Vec<String>,
}

/// Where tuples of even width may start. Those at even registers would repeat the row above.
#[derive(Clone, Copy)]
enum Start {
    Any,
    Odd,
}

/// Keeps the lanes of all families together within a lane mask.
const MOST_LANES: usize = 8;

impl Generator {
    pub(super) fn registers(&mut self) {
        for family in ["R", "F", "V"].into_iter().take(self.number(1..=3)) {
            let mut level = self.leaves(family);
            for depth in 0..self.number(0..=3) {
                let name = format!("{family}{}", ["W", "X", "Y"][depth]);
                if level.covered && self.one_in(3) {
                    self.tuples(&format!("{name}T"), &level, Start::Odd);
                }
                level = match self.number(0..=3) {
                    0 => self.widened(&name, &level),
                    1 => self.with_hidden_half(&name, &level),
                    _ => self.pairs(&name, &level),
                };
            }
            if level.covered && !self.one_in(3) {
                self.tuples(&format!("{family}T"), &level, Start::Any);
            }
        }
        if self.one_in(3) {
            self.irregular();
        }
    }

    fn leaves(&mut self, name: &str) -> Level {
        let bits = self.pick(&[8, 16, 32, 32]);
        let mut names: Vec<String> = Vec::new();
        for number in 0..self.number(2..=12) {
            let mut fields = Vec::new();
            if !names.is_empty() && self.one_in(12) {
                fields.push(format!("Aliases = [{}]", self.pick(&names)));
            }
            names.push(self.register(name, number, fields));
        }
        Level { row: self.row(names, bits, false), lanes: 1, covered: true, indices: Vec::new() }
    }

    /// Registers twice as wide, of which only the low half has a name.
    fn widened(&mut self, name: &str, below: &Level) -> Level {
        let index = self.index(name, "low", below.row.bits, 0);
        let parts = below.row.names.iter().map(|part| vec![part.clone()]).collect();
        let row = self.wholes(name, below, parts, std::slice::from_ref(&index), false);
        Level { row, covered: false, indices: vec![index], ..*below }
    }

    /// Registers twice as wide, whose high half is artificial.
    fn with_hidden_half(&mut self, name: &str, below: &Level) -> Level {
        if !below.covered || below.lanes >= MOST_LANES {
            return self.widened(name, below);
        }
        let bits = below.row.bits;
        let indices =
            vec![self.index(name, "low", bits, 0), self.index(name, "hidden", bits, bits)];
        let hidden =
            |number| self.register(&format!("{name}H"), number, vec!["isArtificial = 1".into()]);
        let hidden: Vec<String> = (0..below.row.len).map(hidden).collect();
        let parts =
            below.row.names.iter().zip(&hidden).map(|(a, b)| vec![a.clone(), b.clone()]).collect();
        self.row(hidden, bits, true);
        let row = self.wholes(name, below, parts, &indices, true);
        Level { row, lanes: below.lanes + 1, covered: true, indices }
    }

    fn pairs(&mut self, name: &str, below: &Level) -> Level {
        if below.row.len < 2 || below.lanes * 2 > MOST_LANES {
            return self.widened(name, below);
        }
        let bits = below.row.bits;
        let indices = vec![self.index(name, "low", bits, 0), self.index(name, "high", bits, bits)];
        for inner in &below.indices {
            let composed = format!("{}_of_{}", inner, indices[1]);
            if self.one_in(2) && self.is_new_index(&composed) {
                self.line(format!(
                    "def {composed} : ComposedSubRegIndex<{}, {inner}>;",
                    indices[1]
                ));
            }
        }
        let covered = below.covered && !self.one_in(6);
        let parts = below.row.names.chunks_exact(2).map(<[String]>::to_vec).collect();
        let row = self.wholes(name, below, parts, &indices, covered);
        Level { row, lanes: below.lanes * 2, covered, indices }
    }

    /// One register for each list of `parts`, and maybe one of the same width that has no parts.
    fn wholes(
        &mut self,
        name: &str,
        below: &Level,
        parts: Vec<Vec<String>>,
        indices: &[String],
        covered: bool,
    ) -> Row {
        let mut names = Vec::new();
        for (number, parts) in parts.iter().enumerate() {
            let fields = vec![
                format!("SubRegs = [{}]", parts.join(", ")),
                format!("SubRegIndices = [{}]", indices.join(", ")),
                format!("CoveredBySubRegs = {covered}"),
            ];
            names.push(self.register(name, number, fields));
        }
        if self.one_in(3) {
            let alias = self.one_in(4).then(|| format!("Aliases = [{}]", self.pick(&names)));
            names.push(self.register(name, parts.len(), alias.into_iter().collect()));
        }
        self.row(names, below.row.bits * 2, false)
    }

    fn tuples(&mut self, name: &str, below: &Level, start: Start) {
        let row = &below.row;
        let spacing = self.pick(&[1, 1, 1, 2]);
        let operator = self.pick(&["shl", "shl", "rotl"]);
        for width in 2..=self.number(2..=4) {
            if width * spacing >= row.len || width * below.lanes > 2 * MOST_LANES || self.one_in(5)
            {
                continue;
            }
            let (first, step) = match start {
                Start::Odd if width % 2 == 0 => (1, 2),
                _ => (0, self.pick(&[1, 1, 2])),
            };
            let offsets = (0..width).map(|part| part * spacing);
            let index =
                |offset| self.index(name, &format!("part{offset}"), row.bits, offset * row.bits);
            let indices: Vec<String> = offsets.clone().map(index).collect();
            let list =
                |offset| format!("(decimate ({operator} {}, {}), {step})", row.set, first + offset);
            let lists: Vec<String> = offsets.map(list).collect();
            let (set, both) = (format!("{name}{width}"), indices.join("_and_"));
            if self.one_in(4) && self.is_new_index(&both) {
                let covering = format!("CoveringSubRegIndices = [{}]", indices.join(", "));
                self.def(&both, format!("SubRegIndex<{}>", width * row.bits), &[covering]);
            }
            let order = self.one_in(8).then(|| "PositionOrder = 1".to_owned());
            let parent =
                format!("RegisterTuples<[{}], [{}]>", indices.join(", "), lists.join(", "));
            self.def(&set, parent, order.as_slice());
            let (len, bits) = (row.len / step, row.bits * width);
            self.rows.push(Row {
                set: format!("(add {set})"),
                names: Vec::new(),
                len,
                bits,
                artificial: false,
            });
            if width == 2
                && spacing == 1
                && len > 2
                && below.lanes <= MOST_LANES / 2
                && self.one_in(6)
            {
                self.tuples_of_tuples(&set, len, bits);
            }
        }
    }

    /// Pairs of pairs that lie too far apart to repeat another tuple.
    fn tuples_of_tuples(&mut self, pairs: &str, len: usize, bits: usize) {
        let [low, high] = [("first", 0), ("second", bits)]
            .map(|(part, offset)| self.index(pairs, part, bits, offset));
        let name = format!("{pairs}Twice");
        self.def(
            &name,
            format!("RegisterTuples<[{low}, {high}], [(add {pairs}), (shl {pairs}, 5)]>"),
            &[],
        );
        let (set, len) = (format!("(add {name})"), len.saturating_sub(5));
        self.rows.push(Row { set, names: Vec::new(), len, bits: bits * 2, artificial: false });
    }

    /// An index for a part of the registers of `row`. Rows often share their indices.
    fn index(&mut self, row: &str, part: &str, bits: usize, offset: usize) -> String {
        // A row's tuples of different widths must agree, so the row's name decides.
        let shared = row.bytes().map(usize::from).sum::<usize>() % 3 != 0;
        let kind = if part.starts_with("part") && bits > 32 { "wide" } else { "sub" };
        let name = format!("{}{bits}_{part}", if shared { kind } else { &row[..1] }).to_lowercase();
        if self.is_new_index(&name) {
            let mut fields = Vec::new();
            if !self.modes.is_empty() && self.one_in(4) {
                let range = |scale| format!("SubRegRange<{}, {}>", bits * scale, offset * scale);
                let ranges = self.by_mode("SubRegRangeByHwMode", &range(1), &range(2));
                fields.push(format!("SubRegRanges = {ranges}"));
            }
            let offset = if self.one_in(10) { "-1".to_owned() } else { offset.to_string() };
            self.def(&name, format!("SubRegIndex<{bits}, {offset}>"), &fields);
        }
        name
    }

    fn is_new_index(&mut self, name: &str) -> bool {
        let new = !self.indices.iter().any(|index| index == name);
        self.indices.extend(new.then(|| name.to_owned()));
        new
    }

    pub(super) fn register(&mut self, row: &str, number: usize, mut fields: Vec<String>) -> String {
        let name = format!("{row}{number}");
        fields.push(format!("HWEncoding = {number}"));
        for (field, odds) in
            [("isConstant = 1", 25), ("CostPerUse = [1, 2]", 12), ("PositionOrder = 1", 20)]
        {
            if self.one_in(odds) {
                fields.push(field.to_owned());
            }
        }
        let earlier = self.rows.first().map(|row| row.names[0].clone());
        let dwarf = match (self.number(0..=7), earlier) {
            (0, Some(earlier)) => format!(", DwarfRegAlias<{earlier}>"),
            (1, _) => format!(", DwarfRegNum<[-1, {}]>", self.number(0..=99)),
            (2..=4, _) => format!(", DwarfRegNum<[{}]>", self.number(0..=99)),
            _ => String::new(),
        };
        self.def(
            &name,
            format!("{}<\"{}\">{dwarf}", self.register_class, name.to_lowercase()),
            &fields,
        );
        name
    }

    pub(super) fn row(&mut self, names: Vec<String>, bits: usize, artificial: bool) -> Row {
        let row = Row {
            set: format!("(add {})", names.join(", ")),
            len: names.len(),
            names,
            bits,
            artificial,
        };
        self.rows.push(row.clone());
        row
    }
}
