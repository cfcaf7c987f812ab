//! Random classes, callee-saved sets and banks over the rows of registers.

use super::{Generator, Row};

impl Generator {
    pub(super) fn classes(&mut self) {
        let mut classes = Vec::new();
        for (position, row) in self.rows.clone().iter().enumerate() {
            let whole = (position == 0 || !self.one_in(5)).then(|| row.set.clone());
            let parts: Vec<String> =
                (0..self.pick(&[0, 0, 1, 1, 2])).map(|_| self.subset(row, 2)).collect();
            for members in whole.into_iter().chain(parts) {
                // The first letter scatters the classes over the order of names.
                let name = format!("{}C{}", self.pick(&["A", "G", "Z"]), classes.len());
                self.class(&name, row, members, classes.is_empty());
                classes.push(name);
            }
        }
        for number in 0..self.number(0..=2) {
            let [saved, other] = [(); 2].map(|()| {
                let row = self.pick(&self.rows.clone());
                self.subset(&row, 1)
            });
            let other = self.one_in(3).then(|| format!("OtherPreserved = {other}"));
            self.def(
                &format!("Saved{number}"),
                format!("CalleeSavedRegs<{saved}>"),
                other.as_slice(),
            );
        }
        if self.one_in(4) {
            let class = self.pick(&classes[..classes.len().min(3)]);
            self.def("Bank", format!("RegisterBank<\"bank\", [{class}]>"), &[]);
        }
    }

    /// LLVM needs a class that makes a pressure set, so a `plain` one has no further fields.
    fn class(&mut self, name: &str, row: &Row, mut members: String, plain: bool) {
        let allocatable = plain || !row.artificial && !self.one_in(7);
        // LLVM never ends on an allocatable class that holds a register and one of its parts.
        let mixed = self.one_in(10);
        let suits = |other: &Row| other.bits == row.bits || mixed && other.family() != row.family();
        let fits = |other: &&Row| !allocatable || suits(other) && !other.artificial;
        let others: Vec<Row> = self.rows.iter().filter(fits).cloned().collect();
        if self.one_in(3) {
            let other = self.pick(&others);
            members = format!(
                "({} {members}, {})",
                self.pick(&["add", "interleave"]),
                self.subset(&other, 1)
            );
        }
        let (ty, size) = match row.bits {
            8 | 16 | 32 | 64 | 128 => {
                (format!("i{}", row.bits), self.pick(&[0, 0, 0, 0, 0, 0, 2]) * row.bits)
            }
            _ => ("untyped".to_owned(), row.bits),
        };
        let mut fields = vec![format!("Size = {size}"), format!("isAllocatable = {allocatable}")];
        let mut types = ty.clone();
        if !self.modes.is_empty() && self.one_in(3) {
            let info = |bits| format!("RegInfo<{bits}, {bits}, 8>");
            let infos = self.by_mode("RegInfoByHwMode", &info(row.bits), &info(row.bits * 2));
            fields.push(format!("RegInfos = {infos}"));
            types = format!("{ty}, {}", self.by_mode("ValueTypeByHwMode", "f32", "f64"));
        }
        if !plain {
            fields.extend(self.class_fields(&members));
        }
        let alignment = self.pick(&[8, 8, 8, 8, 16, 32]);
        self.def(
            name,
            format!("RegisterClass<\"Random\", [{types}], {alignment}, {members}>"),
            &fields,
        );
    }

    fn class_fields(&mut self, members: &str) -> Vec<String> {
        let orders = format!("AltOrders = [(rotl {members}, 1), (trunc {members}, 2)]");
        let choices = [
            vec![orders, "AltOrderSelect = [{return 1;}]".to_owned()],
            vec![format!("AllocationPriority = {}", self.number(0..=31))],
            vec![format!("CopyCost = {}", self.pick(&[-1, 0, 2]))],
            vec![format!("Weight = {}", self.number(1..=4))],
            vec![format!("BaseClassOrder = {}", self.number(0..=3))],
            vec!["GeneratePressureSet = 0".to_owned()],
        ];
        choices.into_iter().filter(|_| self.one_in(8)).flatten().collect()
    }

    /// A set expression over `row` that nests at most `depth` operators. It is seldom empty.
    fn subset(&mut self, row: &Row, depth: usize) -> String {
        if depth == 0 {
            return row.set.clone();
        }
        let inner_depth = self.number(0..=depth - 1);
        let set = self.subset(row, inner_depth);
        let count = self.number(1..=(row.len / 2).max(1));
        match self.number(0..=7) {
            0 => format!("(shl {set}, {count})"),
            1 => format!("(trunc {set}, {count})"),
            2 => format!("(decimate {set}, {})", self.number(2..=3)),
            3 => format!("(trunc (rotr {set}, {count}), {})", self.number(1..=row.len.max(1))),
            4 => format!("(sub {set}, (trunc (rotl {}, {count}), 1))", row.set),
            5 => format!("(and {set}, {})", self.subset(row, 1)),
            _ if row.names.is_empty() => format!("(rotl {set}, {count})"),
            _ => format!("(add {})", self.some(&row.names).join(", ")),
        }
    }
}
