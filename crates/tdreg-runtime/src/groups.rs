//! Callee-saved sets, register banks and categories.

use crate::flat::{Items, Lists, Names, Sets, tables};
use crate::id::ids;
use crate::{BankId, CalleeSavedId, CategoryId, ClassId, Ids, RegId, RegInfo, SetRef};

tables! {
    pub(crate) struct Groups<'a> {
        callee_saved_names: Names<'a>,
        save_lists: Lists<'a, RegId>,
        preserved: Sets<'a, RegId>,
        bank_names: Names<'a>,
        bank_labels: Names<'a>,
        bank_classes: Sets<'a, ClassId>,
        category_names: Names<'a>,
        category_classes: Sets<'a, ClassId>,
    }
}

/// # Callee-saved sets, banks and categories
impl<'a> RegInfo<'a> {
    /// Every callee-saved set.
    pub fn callee_saved_sets(&self) -> Ids<CalleeSavedId> {
        ids(self.groups.callee_saved_names.len())
    }

    /// The callee-saved set's name.
    pub const fn callee_saved_name(&self, set: CalleeSavedId) -> &'a str {
        self.groups.callee_saved_names.get(set.position())
    }

    /// The callee-saved set with this name, in any letter case.
    pub fn find_callee_saved(&self, name: &str) -> Option<CalleeSavedId> {
        self.groups.callee_saved_names.find_in_any_case(name)
    }

    /// The registers that a callee saves, in order.
    #[inline]
    pub fn save_list(&self, set: CalleeSavedId) -> Items<'a, RegId> {
        self.groups.save_lists.get(set.position())
    }

    /// Every register that keeps its value across a call.
    #[inline]
    pub const fn preserved(&self, set: CalleeSavedId) -> SetRef<'a, RegId> {
        self.groups.preserved.get(set.position())
    }

    /// Every register bank.
    pub fn banks(&self) -> Ids<BankId> {
        ids(self.groups.bank_names.len())
    }

    /// The name of the bank's record.
    pub const fn bank_name(&self, bank: BankId) -> &'a str {
        self.groups.bank_names.get(bank.position())
    }

    /// The name that MIR knows the bank by.
    pub const fn bank_label(&self, bank: BankId) -> &'a str {
        self.groups.bank_labels.get(bank.position())
    }

    /// The bank with this label or name, in any letter case.
    pub fn find_bank(&self, name: &str) -> Option<BankId> {
        let Groups { bank_labels, bank_names, .. } = &self.groups;
        bank_labels.find_in_any_case(name).or_else(|| bank_names.find_in_any_case(name))
    }

    /// The classes that the bank covers.
    #[inline]
    pub const fn bank_classes(&self, bank: BankId) -> SetRef<'a, ClassId> {
        self.groups.bank_classes.get(bank.position())
    }

    /// Every register category.
    pub fn categories(&self) -> Ids<CategoryId> {
        ids(self.groups.category_names.len())
    }

    /// The category's name.
    pub const fn category_name(&self, category: CategoryId) -> &'a str {
        self.groups.category_names.get(category.position())
    }

    /// The category with this name, in any letter case.
    pub fn find_category(&self, name: &str) -> Option<CategoryId> {
        self.groups.category_names.find_in_any_case(name)
    }

    /// The classes of the category.
    #[inline]
    pub const fn category_classes(&self, category: CategoryId) -> SetRef<'a, ClassId> {
        self.groups.category_classes.get(category.position())
    }

    /// Whether `reg` is a member of one of the category's classes.
    pub fn is_in_category(&self, reg: RegId, category: CategoryId) -> bool {
        !self.classes_of(reg).is_disjoint(&self.category_classes(category))
    }
}
