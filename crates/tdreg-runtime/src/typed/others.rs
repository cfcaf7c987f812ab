//! A generated module's queries that no trait has.

#[doc(hidden)]
#[macro_export]
macro_rules! other_queries {
    () => {
        impl RegClass {
            /// How to copy a member to a member of `to`, if the description says.
            pub fn copy_to(self, to: Self) -> Option<$crate::copies::CopyMethod<'static, Self>> {
                Some(INFO.copy_method(self.id(), to.id())?.map($crate::typed::lift))
            }

            /// The name of the register file that holds all of it.
            pub fn register_file(self) -> Option<&'static str> {
                INFO.register_file(self.id()).map(|file| INFO.register_file_name(file))
            }

            /// The class of the same width in the register file called `file`.
            pub fn equivalent_in(self, file: &str, mode: HwMode) -> Option<Self> {
                let file = INFO.find_register_file(file)?;
                INFO.equivalent_class(self.id(), file, mode.id()).map($crate::typed::lift)
            }
        }

        impl Condition {
            /// The further registers that are reserved where it holds.
            pub const fn reserved(self) -> RegSet {
                RegSet::from_ids(INFO.reserved_when(self.id()))
            }
        }

        impl ::core::ops::BitOr for Condition {
            type Output = Conditions;

            fn bitor(self, other: Self) -> Conditions {
                Conditions::of(&[self, other])
            }
        }

        impl PressureSet {
            /// The weight of all its units. `Reserved` gives a function's limit.
            #[inline]
            pub const fn limit(self) -> u32 {
                INFO.pressure_limit(self.id())
            }

            /// The pressure sets that `unit` counts against.
            #[inline]
            pub fn of_unit(unit: $crate::UnitId) -> impl ExactSizeIterator<Item = Self> + Clone {
                INFO.unit_pressure_sets(unit).map($crate::typed::lift)
            }
        }

        impl CalleeSaved {
            /// The registers that a callee saves, in order.
            #[inline]
            pub fn save_list(
                self,
            ) -> impl ExactSizeIterator<Item = Reg> + DoubleEndedIterator + Clone {
                INFO.save_list(self.id()).map($crate::typed::lift)
            }

            /// Every register that keeps its value across a call.
            #[inline]
            pub const fn preserved(self) -> RegSet {
                RegSet::from_ids(INFO.preserved(self.id()))
            }
        }

        impl RegBank {
            /// The classes that it covers.
            #[inline]
            pub fn classes(self) -> $crate::SetRef<'static, RegClass> {
                INFO.bank_classes(self.id()).cast()
            }
        }

        impl RegCategory {
            /// Its classes.
            #[inline]
            pub fn classes(self) -> $crate::SetRef<'static, RegClass> {
                INFO.category_classes(self.id()).cast()
            }

            /// Whether `reg` is a member of one of its classes.
            pub fn contains(self, reg: Reg) -> bool {
                INFO.is_in_category(reg.id(), self.id())
            }
        }

        impl Opcode {
            /// Its number of results, and its flags.
            #[inline]
            pub fn facts(self) -> $crate::InstrFacts {
                INFO.instr_facts(self.id())
            }

            /// Its explicit operands, results first, with compound ones flattened.
            #[inline]
            pub fn operands(
                self,
                mode: HwMode,
            ) -> impl ExactSizeIterator<Item = $crate::Operand<RegClass>> + Clone {
                let operands = INFO.operands(self.id(), mode.id());
                operands.map(|operand| operand.map_class($crate::typed::lift))
            }

            /// The registers that it always reads.
            #[inline]
            pub fn implicit_uses(self) -> impl ExactSizeIterator<Item = Reg> + Clone {
                INFO.implicit_uses(self.id()).map($crate::typed::lift)
            }

            /// The registers that it always writes.
            #[inline]
            pub fn implicit_defs(self) -> impl ExactSizeIterator<Item = Reg> + Clone {
                INFO.implicit_defs(self.id()).map($crate::typed::lift)
            }
        }
    };
}
