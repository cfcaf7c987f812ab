//! Random registers that follow no pattern: any parts, under indices that recur at any depth.

use std::collections::BTreeMap;

use super::Generator;

const LEAF_BITS: usize = 8;

impl Generator {
    pub(super) fn irregular(&mut self) {
        let indices: Vec<String> =
            (0..self.number(3..=5)).map(|number| format!("any{number}")).collect();
        for index in &indices {
            let (size, offset) = (self.pick(&[-1, 8, 8, 16]), self.pick(&[-1, 0, 8, 16]));
            self.def(index, format!("SubRegIndex<{size}, {offset}>"), &[]);
        }
        // Each register with a bit for each leaf, and for each stretch that no part names.
        let mut registers: Vec<(String, u32)> = Vec::new();
        let mut rows: BTreeMap<(u32, bool), Vec<String>> = BTreeMap::new();
        let leaves = self.number(3..=8);
        for number in 0..leaves + self.number(1..=8) {
            let (mut parts, mut bits) = (Vec::new(), 0);
            for _ in 0..if number < leaves { 0 } else { self.number(1..=3) } {
                let (part, part_bits) = self.pick(&registers);
                if bits & part_bits == 0 {
                    parts.push(part);
                    bits |= part_bits;
                }
            }
            let repeats = registers.iter().any(|&(_, other)| other == bits);
            let covered = parts.len() > 1 && !repeats && !self.one_in(4);
            let own_indices = self.shuffled(&indices)[..parts.len()].join(", ");
            let mut fields = vec![
                format!("SubRegs = [{}]", parts.join(", ")),
                format!("SubRegIndices = [{own_indices}]"),
                format!("CoveredBySubRegs = {covered}"),
            ];
            if number > 0 && self.one_in(10) {
                fields.push(format!("Aliases = [{}]", self.pick(&registers).0));
            }
            let artificial = self.one_in(16);
            fields.push(format!("isArtificial = {artificial}"));
            let (name, bits) =
                (self.register("I", number, fields), bits | u32::from(!covered) << number);
            rows.entry((bits.count_ones(), artificial)).or_default().push(name.clone());
            registers.push((name, bits));
        }
        for ((width, artificial), names) in rows {
            self.row(names, width as usize * LEAF_BITS, artificial);
        }
    }
}
