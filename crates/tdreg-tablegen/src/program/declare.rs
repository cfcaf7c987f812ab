//! The pass over the top-level statements.

use std::cell::{Cell, OnceCell};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tdreg_source::{Diagnostic, Result, Span};

use super::templates::Definition;
use super::{
    Binding, Class, Item, ItemId, ItemKind, Multiclass, Place, Role, Scope, Use, User, Variable,
    redefined,
};
use crate::heap::Chain;
use crate::lower::{Code, Source};
use crate::syntax::ast::{self, Contents, ExprKind, Name, Statement, StatementKind};
use crate::types::Type;
use crate::{Records, limits};

/// Everything that has a name at the top level, but records.
#[derive(Default)]
pub(crate) struct Declarations<'a> {
    /// All that has been declared, as it was parsed.
    pub chunks: Vec<&'a [Statement<'a>]>,
    pub items: Vec<&'a Item<'a>>,
    pub classes: FxHashMap<&'a str, &'a Class<'a>>,
    pub variables: FxHashMap<&'a str, (ItemId, &'a Variable<'a>)>,
    pub multiclasses: FxHashMap<&'a str, &'a Multiclass<'a>>,
    pub aliases: FxHashMap<&'a str, (ItemId, Span, Type<'a>)>,
}

impl<'a> Records<'a> {
    pub(crate) fn declare(&'a self, chunk: &'a [Statement<'a>]) -> Result<()> {
        self.declarations.borrow_mut().chunks.push(chunk);
        self.names.borrow_mut().prepare(self.loader.borrow().bytes);
        self.declare_block(chunk, Scope::TOP, None).map(drop)
    }

    /// Returns the scope at the end. Outside any `block`, a `defvar` is global.
    fn declare_block(
        &'a self,
        statements: &'a [Statement<'a>],
        mut scope: Scope<'a>,
        block: Option<Scope<'a>>,
    ) -> Result<Scope<'a>> {
        for statement in statements {
            scope.item = self.next_item();
            match statement.kind {
                StatementKind::Class(class) => self.declare_class(statement, class, scope)?,
                StatementKind::Multiclass(ast) => self.declare_multiclass(statement, ast, scope)?,
                StatementKind::Deftype(deftype) => self.declare_alias(deftype, scope.item)?,
                StatementKind::Defvar(defvar) => {
                    let code =
                        Code::new(&self.heap, Source::Variable(&defvar.value), scope, Type::Any);
                    self.note_inline_uses(
                        statement.instantiates,
                        User::Item(self.add_item(ItemKind::Value(code))),
                    );
                    match block {
                        Some(block) => scope.define(&self.heap, block, defvar.name, 0, code)?,
                        None => self.declare_global(defvar.name, code)?,
                    }
                }
                StatementKind::Defset(defset) => {
                    let first = scope.item;
                    let ty = self.resolve_type(defset.ty, first)?;
                    scope = self.declare_block(defset.body, scope, block)?;
                    scope.item = self.next_item();
                    let code = Code::new(&self.heap, Source::Defset(defset, first), scope, ty);
                    self.add_item(ItemKind::Value(code));
                    self.declare_global(defset.name, code)?;
                }
                StatementKind::Let(let_in) => {
                    let mut inner = scope;
                    for assignment in let_in.lets {
                        let item =
                            self.add_item(ItemKind::Value(inner.assign(&self.heap, assignment, 0)));
                        self.note_inline_uses(statement.instantiates, User::Item(item));
                    }
                    self.declare_block(let_in.body, inner, Some(inner))?;
                }
                _ => self.declare_statement(statement, scope)?,
            }
        }
        Ok(scope)
    }

    fn declare_statement(&'a self, statement: &'a Statement<'a>, scope: Scope<'a>) -> Result<()> {
        let item = self.add_item(ItemKind::Statement(statement, scope));
        self.note_uses(statement, User::Item(item))?;
        match statement.kind {
            StatementKind::Effect(_) => self.expand(item),
            StatementKind::Def(ast::Def { name: None, .. }) => Ok(()),
            StatementKind::Def(def) if let Some(name) = literal_name(def, scope) => {
                self.promise(name, item)
            }
            _ => {
                self.names.borrow_mut().defer(item);
                Ok(())
            }
        }
    }

    fn declare_class(
        &'a self,
        statement: &Statement<'a>,
        ast: &'a ast::Class<'a>,
        scope: Scope<'a>,
    ) -> Result<()> {
        let name = ast.name;
        let parents = self.classes_of(ast.outline.parents, scope.item)?;
        let class = match self.class(name.text, scope.item) {
            None => self.new_class(name, scope.item)?,
            Some(class) => {
                let earlier = class.definition(scope.item).ast;
                match self.contents(&earlier.outline)? {
                    Contents { parameters: [], parents: [], body: [] }
                        if !parents.contains(&class) =>
                    {
                        class
                    }
                    _ => return Err(redefined("class", name, earlier.name.span)),
                }
            }
        };
        let definition = Definition { ast, scope, body: OnceCell::new() };
        class.definitions.set(class.definitions.get().push(&self.heap, definition));

        let mut lineage = SmallVec::<[_; 32]>::new();
        for (index, parent) in parents.iter().enumerate() {
            self.note_use(&parent.uses, User::Class(class), false);
            let is_new = |ancestor: &&Class<'a>| {
                *ancestor != class && !ancestor.covers_any(&parents[..index])
            };
            lineage.extend(parent.lineage().iter().copied().filter(is_new));
            self.heap.spend(lineage.len() * (index + 1)).map_err(|error| error.at(name.span))?;
        }
        if lineage.len() > limits::SUPERCLASSES {
            return Err(
                limits::exceeded("the number of superclasses", limits::SUPERCLASSES).at(name.span)
            );
        }
        lineage.push(class);
        class.lineage.set(self.heap.slice(&lineage));
        self.add_item(ItemKind::Class(class));
        self.note_inline_uses(statement.instantiates, User::Class(class));
        Ok(())
    }

    fn new_class(&'a self, name: Name<'a>, declared: ItemId) -> Result<&'a Class<'a>> {
        let mut declarations = self.declarations.borrow_mut();
        if let Some(&(_, earlier, _)) = declarations.aliases.get(name.text) {
            return Err(redefined("type", name, earlier));
        }
        let class = self.heap.alloc(Class {
            name: name.text,
            index: declarations.classes.len(),
            declared,
            definitions: Cell::new(Chain::EMPTY),
            lineage: Cell::new(&[]),
            uses: Cell::new(Chain::EMPTY),
        });
        declarations.classes.insert(name.text, class);
        Ok(class)
    }

    fn declare_multiclass(
        &'a self,
        statement: &Statement<'a>,
        ast: &'a ast::Multiclass<'a>,
        scope: Scope<'a>,
    ) -> Result<()> {
        let multiclass = self.heap.alloc(Multiclass {
            ast,
            scope,
            parameters: OnceCell::new(),
            plans: OnceCell::new(),
            uses: Cell::new(Chain::EMPTY),
        });
        if let Some(earlier) =
            self.declarations.borrow_mut().multiclasses.insert(ast.name.text, multiclass)
        {
            return Err(redefined("multiclass", ast.name, earlier.ast.name.span));
        }
        self.add_item(ItemKind::Multiclass(multiclass));
        let user = User::Multiclass(multiclass);
        for parent in ast.parents {
            self.note_use(&self.multiclass(parent.name, scope.item)?.uses, user, false);
        }
        self.note_inline_uses(statement.instantiates, user);
        ast.body.iter().try_for_each(|statement| self.note_uses(statement, user))
    }

    fn declare_alias(&'a self, deftype: &ast::Deftype<'a>, item: ItemId) -> Result<()> {
        let (name, ty) = (deftype.name, self.resolve_type(deftype.ty, item)?);
        if matches!(ty, Type::Record(_)) {
            return Err(Diagnostic::error("type", "`deftype` cannot name a class").at(name.span));
        }
        let class = self.class(name.text, item).map(|class| class.definition(item).ast.name.span);
        let alias = self.declarations.borrow_mut().aliases.insert(name.text, (item, name.span, ty));
        class
            .or(alias.map(|(_, span, _)| span))
            .map_or(Ok(()), |earlier| Err(redefined("type", name, earlier)))
    }

    fn declare_global(&'a self, name: Name<'a>, code: &'a Code<'a>) -> Result<()> {
        let variable =
            self.heap.alloc(Variable { name, depth: 0, slot: 0, role: Role::Defined(code) });
        let earlier =
            self.declarations.borrow_mut().variables.insert(name.text, (code.scope.item, variable));
        let earlier = earlier
            .map(|(_, variable)| variable.name.span)
            .or_else(|| self.names.borrow().span(name.text));
        earlier.map_or(Ok(()), |earlier| Err(redefined("name", name, earlier)))
    }

    pub(crate) fn item(&self, id: ItemId) -> &'a Item<'a> {
        self.declarations.borrow().items[id.0 as usize]
    }

    pub(crate) fn next_item(&self) -> ItemId {
        ItemId(self.declarations.borrow().items.len() as u32)
    }

    fn add_item(&self, kind: ItemKind<'a>) -> &'a Item<'a> {
        let (plans, is_checked, records) =
            (Cell::new(None), Cell::new(false), Cell::new(Chain::EMPTY));
        let item = self.heap.alloc(Item { id: self.next_item(), kind, plans, is_checked, records });
        self.declarations.borrow_mut().items.push(item);
        item
    }

    /// Notes every class and multiclass that `statement` and its children instantiate.
    fn note_uses(&'a self, statement: &Statement<'a>, user: User<'a>) -> Result<()> {
        let item = user.item();
        self.note_inline_uses(statement.instantiates, user);
        let (multiclasses, classes) = match statement.kind {
            StatementKind::Def(def) => def.outline.parents.split_at(0),
            StatementKind::Defm(defm) => {
                defm.outline.parents.split_at(self.multiclass_count(defm, item))
            }
            _ => return statement.children().try_for_each(|child| self.note_uses(child, user)),
        };
        for &name in multiclasses {
            self.note_use(&self.multiclass(name, item)?.uses, user, false);
        }
        for &name in classes {
            self.note_use(&self.required_class(name, item)?.uses, user, false);
        }
        Ok(())
    }

    fn note_inline_uses(&'a self, classes: &[&str], user: User<'a>) {
        for class in classes.iter().filter_map(|name| self.class(name, Place::END.item)) {
            self.note_use(&class.uses, user, true);
        }
    }

    fn note_use(&self, uses: &Cell<Chain<'a, Use<'a>>>, user: User<'a>, inline: bool) {
        if uses
            .get()
            .first()
            .is_none_or(|last| last.user.item() != user.item() || last.inline != inline)
        {
            uses.set(uses.get().push(&self.heap, Use { user, inline }));
        }
    }
}

/// The name of a top-level `def`, where it takes no evaluation.
pub(super) fn literal_name<'a>(def: &ast::Def<'a>, mut scope: Scope<'a>) -> Option<Name<'a>> {
    let is_bound = |binding: &Binding<'_>, text| match binding {
        Binding::Variable(variable) => variable.name.text == text,
        _ => false,
    };
    match def.name?.kind {
        ExprKind::Name(text) if scope.bindings.any(|binding| is_bound(binding, text)) => None,
        ExprKind::Name(text) | ExprKind::String(text) => Some(Name { text, span: def.span }),
        _ => None,
    }
}
