//! The fields of a function that name registers.

use tdreg_runtime::RegId;
use tdreg_source::{Diagnostic, Result};
use tdreg_verify::Reg;

use super::Reader;
use crate::cursor::SYNTAX;
use crate::yaml::Node;

impl<'a> Reader<'a> {
    pub(super) fn read_tables(&mut self) {
        for row in self.text.items(&["registers"]) {
            self.attempt(|reader| reader.declare_register(row));
        }
        for row in self.text.items(&["liveins"]) {
            for entry in row.entries() {
                self.attempt(|reader| reader.register_in(entry.value).map(drop));
            }
        }
        self.attempt(Self::read_reserved);
        self.attempt(Self::read_callee_saved);
    }

    /// `{ id: 0, class: gr32, preferred-register: '$eax' }`
    fn declare_register(&mut self, row: Node<'a>) -> Result<()> {
        let (mut id, mut class, mut hint) = (None, None, None);
        for entry in row.entries() {
            match entry.key {
                "id" => id = Some(entry.value.scalar()),
                "class" => class = Some(entry.value.scalar()),
                "preferred-register" => hint = Some(self.register_in(entry.value)?),
                _ => {}
            }
            if id.is_some() && class.is_some() && hint.is_some() {
                break;
            }
        }
        let (Some(id), Some(class)) = (id, class) else {
            let error = Diagnostic::error(SYNTAX, "a register needs an `id` and a `class`");
            return Err(error.at(self.text.span(row.range())));
        };
        let reg = self.virt_reg(id.text(), self.text.span(id.range()));
        self.function.virt_regs[reg.index()].hint = hint.flatten();
        self.class_or_bank(&mut self.text.cursor(class.range()), reg)
    }

    /// A register that a field of `machineFunctionInfo` names, alone or in a list, is set aside for
    /// that purpose. Nested mappings only describe where arguments arrive.
    fn read_reserved(&mut self) -> Result<()> {
        let fields = self.text.node(&["machineFunctionInfo"]).into_iter().flat_map(Node::entries);
        let values = fields.flat_map(|field| field.value.items().chain([field.value]));
        self.function.reserved = self.physical_registers_in(values)?;
        Ok(())
    }

    fn read_callee_saved(&mut self) -> Result<()> {
        let list = self.text.node(&["calleeSavedRegisters"]);
        self.function.callee_saved =
            list.map(|list| self.physical_registers_in(list.items())).transpose()?;
        let objects = self.text.items(&["stack"]).chain(self.text.items(&["fixedStack"]));
        let objects = objects.filter(|object| object.text().contains('$'));
        let slots = objects.filter_map(|object| object.get("callee-saved-register"));
        let saved = self.physical_registers_in(slots)?;
        let has_prologue = !saved.is_empty()
            || self.text.flag(&["frameInfo", "isCalleeSavedInfoValid"]) == Some(true);
        self.function.saved_by_prologue = has_prologue.then_some(saved);
        Ok(())
    }

    fn physical_registers_in(
        &mut self,
        nodes: impl Iterator<Item = Node<'a>>,
    ) -> Result<Vec<RegId>> {
        let mut found = Vec::new();
        for node in nodes.filter(|node| node.scalar().text().starts_with('$')) {
            if let Some(Reg::Phys(reg)) = self.register_in(node)? {
                found.push(reg);
            }
        }
        Ok(found)
    }

    /// The register that a scalar names, if it is not empty.
    fn register_in(&mut self, node: Node<'a>) -> Result<Option<Reg>> {
        let scalar = node.scalar();
        if scalar.is_empty() {
            Ok(None)
        } else {
            self.register(&mut self.text.cursor(scalar.range()))
        }
    }
}
