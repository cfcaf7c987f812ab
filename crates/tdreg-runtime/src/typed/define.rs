//! The macros that a generated module and its users call.

/// Includes the module that tdreg-build wrote for a description. `name` is the file's stem in
/// lower case: for `td/AMDGPU.td`, write `mod amdgpu { tdreg_runtime::include_target!("amdgpu"); }`.
#[macro_export]
macro_rules! include_target {
    ($name:literal) => {
        ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/", $name, ".rs"));
    };
}

/// Gives a generated module's enums their methods. The number is [`FORMAT`](crate::flat::FORMAT).
#[doc(hidden)]
#[macro_export]
macro_rules! define_target {
    (format = 1) => {
        /// The tables, which answer every query by id. The verifier and the allocator take this.
        pub const INFO: &$crate::RegInfo<'static> = &$crate::RegInfo::new(&TABLES);

        /// This target, for code that is generic over targets.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Target;

        /// One function's reserved registers, and the allocation orders that follow from them.
        pub type Reserved = $crate::typed::Reserved<Target>;

        impl $crate::Target for Target {
            const INFO: &'static $crate::RegInfo<'static> = INFO;

            type Reg = Reg;
            type RegClass = RegClass;
            type SubRegIndex = SubRegIndex;
            type HwMode = HwMode;
            type PressureSet = PressureSet;
            type Condition = Condition;
            type RegSet = RegSet;
        }

        $crate::named_enums! {
            Reg by RegId(u16): reg_name find_reg,
            RegClass by ClassId(u16): class_name find_class,
            SubRegIndex by IndexId(u16): index_name find_index,
            HwMode by ModeId(u16): mode_name find_mode,
            PressureSet by PressureSetId(u16): pressure_set_name find_pressure_set,
            CalleeSaved by CalleeSavedId(u16): callee_saved_name find_callee_saved,
            RegBank by BankId(u16): bank_name find_bank,
            RegCategory by CategoryId(u16): category_name find_category,
            Condition by ConditionId(u16): condition_name find_condition,
            Opcode by InstrId(u32): instr_name find_instr,
        }

        $crate::owned_set! {
            /// A set of registers.
            RegSet of Reg by RegId
        }

        $crate::owned_set! {
            /// A set of conditions, such as those that hold in one function.
            Conditions of Condition by ConditionId
        }

        impl Reg {
            $crate::reg_queries!([pub] [const] INFO, RegClass, SubRegIndex, HwMode);
        }

        impl RegClass {
            $crate::class_queries!([pub] [const] INFO, Reg, RegSet, SubRegIndex, HwMode, PressureSet);
        }

        impl SubRegIndex {
            $crate::index_queries!([pub] [const] INFO, HwMode);
        }

        impl $crate::typed::Register for Reg {
            type Target = Target;
        }

        impl $crate::typed::RegisterClass for RegClass {
            type Target = Target;
        }

        impl $crate::typed::SubRegisterIndex for SubRegIndex {
            type Target = Target;
        }

        $crate::other_queries!();
    };
    ($($other:tt)*) => {
        ::core::compile_error!(::core::concat!(
            "this module was generated for another version of tdreg-runtime: it has ",
            ::core::stringify!($($other)*),
            ", and this runtime reads format = 1. Depend on the same version of tdreg-runtime as ",
            "of tdreg-build, or generate the module again with the matching `tdreg`",
        ));
    };
}

/// Defines an enum and lists its variants, so that a module need not spell them twice.
///
/// Each variant has exactly one line of documentation: with one repetition inside another, the
/// time that rustc takes to match grows with the square of the number of variants.
#[doc(hidden)]
#[macro_export]
macro_rules! listed {
    ($(#[$attribute:meta])* pub enum $Enum:ident {}) => {
        $(#[$attribute])*
        pub enum $Enum {}

        impl $crate::typed::Listed for $Enum {
            const VARIANTS: &'static [Self] = &[];
        }
    };
    ($(#[$attribute:meta])* pub enum $Enum:ident {
        #[doc = $first_doc:tt] $first:ident = $number:literal,
        $(#[doc = $doc:tt] $variant:ident,)*
    }) => {
        $(#[$attribute])*
        pub enum $Enum { #[doc = $first_doc] $first = $number, $(#[doc = $doc] $variant,)* }

        impl $crate::typed::Listed for $Enum {
            const VARIANTS: &'static [Self] = &[$Enum::$first, $($Enum::$variant),*];
        }
    };
}

/// Ties each enum to its id and its names.
#[doc(hidden)]
#[macro_export]
macro_rules! named_enums {
    ($($Enum:ident by $Id:ident($repr:ty): $name:ident $find:ident,)*) => {$(
        impl $Enum {
            /// The id that `INFO` knows it by.
            #[inline]
            pub const fn id(self) -> $crate::$Id {
                $crate::$Id(self as $repr)
            }

            /// The variant with this id.
            #[inline]
            pub const fn from_id(id: $crate::$Id) -> Option<Self> {
                $crate::typed::variant(id.position())
            }

            /// Every variant, in order.
            pub fn all() -> $crate::Ids<Self> {
                <Self as $crate::typed::Named>::all()
            }

            /// Its name in the description.
            #[inline]
            pub const fn name(self) -> &'static str {
                INFO.$name(self.id())
            }

            /// The variant with this name. Letter case matters only for an instruction, and to
            /// choose between names that differ in nothing else.
            pub fn from_name(name: &str) -> Option<Self> {
                <Self as $crate::typed::Named>::from_name(name)
            }
        }

        impl $crate::typed::Named for $Enum {
            type Id = $crate::$Id;

            #[inline]
            fn id(self) -> $crate::$Id {
                self.id()
            }

            fn name(self) -> &'static str {
                self.name()
            }

            fn from_name(name: &str) -> Option<Self> {
                INFO.$find(name).and_then(Self::from_id)
            }
        }

        impl $crate::Id for $Enum {
            #[inline]
            fn at(position: usize) -> Self {
                <Self as $crate::typed::Listed>::VARIANTS[position]
            }

            #[inline]
            fn position(self) -> usize {
                self.id().position()
            }
        }

        impl From<$Enum> for $crate::$Id {
            #[inline]
            fn from(variant: $Enum) -> Self {
                variant.id()
            }
        }

        impl ::core::fmt::Display for $Enum {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.name())
            }
        }

        // Deriving this takes rustc seconds and gigabytes on a large enum.
        impl ::core::fmt::Debug for $Enum {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.name())
            }
        }
    )*};
}
