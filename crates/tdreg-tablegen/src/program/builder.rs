//! Builds a [`Body`] from parents, `let`s and members, in the order in which TableGen applies them.

use std::cell::OnceCell;

use smallvec::SmallVec;
use tdreg_source::{Diagnostic, Result};

use super::body::Inherited;
use super::declare::literal_name;
use super::fields::search;
use super::{
    Assignment, Binding, Body, Class, Declared, DefSite, DefmSite, Effect, Field, Hint, ItemId,
    Mode, Parent, Scope, Symbol, Variable, redefined,
};
use crate::lower::{Code, Source};
use crate::syntax::ast::{self, ExprKind, LetMode, Member, Name};
use crate::types::Type;
use crate::{Records, limits};

/// How many of a `defm`'s extended bodies are looked through for one to reuse.
const RECENT_BODIES: usize = 64;

/// Stands for the frame of the body being built, whose number is known only after its parents'.
const OWN_FRAME: u32 = u32::MAX;

impl<'a> Records<'a> {
    pub(crate) fn class_body(&'a self, class: &'a Class<'a>, item: ItemId) -> Result<&'a Body<'a>> {
        let definition = class.definition(item);
        if let Some(body) = definition.body.get() {
            return Ok(body);
        }
        let mut scope = Scope { in_record: true, ..definition.scope.deeper() };
        scope.bind(&self.heap, Binding::RecordName(class));
        let contents = self.contents(&definition.ast.outline)?;
        let parameters = self.parameters(contents.parameters, &mut scope)?;
        scope.bind(&self.heap, Binding::Fields(&definition.body));
        let mut builder = Builder::new(self, scope, parameters);
        builder.build(contents, None)?;
        Ok(definition.body.get_or_init(|| builder.finish()))
    }

    pub(crate) fn def_body(&'a self, site: &'a DefSite<'a>) -> Result<&'a Body<'a>> {
        if let Some(body) = site.body.get() {
            return Ok(body);
        }
        let mut scope = Scope { in_record: true, ..site.scope.deeper() };
        scope.bind(&self.heap, Binding::Fields(&site.body));
        let mut builder = Builder { shares_fields: true, ..Builder::new(self, scope, &[]) };
        let name = literal_name(site.ast, site.scope).filter(|_| !scope.in_multiclass);
        builder.build(self.contents(&site.ast.outline)?, name.map(|name| (name, site.classes)))?;
        Ok(site.body.get_or_init(|| builder.finish()))
    }

    /// `body` with the classes that `site` adds, and the `let`s that are in force there.
    pub(crate) fn extended_body(
        &'a self,
        body: &'a Body<'a>,
        site: &'a DefmSite<'a>,
    ) -> Result<&'a Body<'a>> {
        if let Some(&(_, extended)) =
            site.extended.get().take(RECENT_BODIES).find(|(from, _)| std::ptr::eq(*from, body))
        {
            return Ok(extended);
        }
        let mut builder =
            Builder { shares_fields: true, ..Builder::new(self, site.scope.deeper(), &[]) };
        builder.start_from(body);
        site.parents.iter().try_for_each(|parent| builder.inherit(parent))?;
        builder.apply_lets()?;
        let extended = builder.finish();
        site.extended.set(site.extended.get().push(&self.heap, (body, extended)));
        Ok(extended)
    }

    pub(super) fn parent(
        &'a self,
        call: &'a ast::Call<'a>,
        scope: Scope<'a>,
    ) -> Result<&'a Parent<'a>> {
        let class = self.required_class(call.name, scope.item)?;
        let body = self
            .heap
            .nested(|| self.class_body(class, scope.item))
            .map_err(|error| error.at(call.name.span))?;
        let arguments = self.arguments(call, body.parameters, scope)?;
        Ok(self.heap.alloc(Parent { class, body, arguments, span: call.name.span }))
    }

    pub(super) fn effect(&self, ast: &'a ast::Effect<'a>, scope: Scope<'a>) -> &'a Effect<'a> {
        let code = |value| Code::new(&self.heap, Source::Value(value), scope, Type::Any);
        self.heap.alloc(Effect {
            condition: ast.condition.as_ref().map(code),
            message: code(&ast.message),
        })
    }
}

struct Builder<'a> {
    records: &'a Records<'a>,
    /// Its `fields` is the next free position.
    scope: Scope<'a>,
    parameters: &'a [&'a Variable<'a>],
    shares_fields: bool,
    base: Option<&'a Body<'a>>,
    frames: SmallVec<[Option<Inherited<'a>>; 32]>,
    fields: SmallVec<[Field<'a>; 16]>,
    effects: SmallVec<[(u32, &'a Effect<'a>); 4]>,
    codes: SmallVec<[&'a Code<'a>; 16]>,
    bit_assignments: SmallVec<[&'a Assignment<'a>; 16]>,
    slots: u32,
}

impl<'a> Builder<'a> {
    fn new(records: &'a Records<'a>, scope: Scope<'a>, parameters: &'a [&'a Variable<'a>]) -> Self {
        Self {
            records,
            scope,
            parameters,
            shares_fields: false,
            base: None,
            frames: SmallVec::new(),
            fields: SmallVec::new(),
            effects: SmallVec::new(),
            codes: parameters.iter().filter_map(|parameter| parameter.code()).collect(),
            bit_assignments: SmallVec::new(),
            slots: parameters.len() as u32,
        }
    }

    /// A record with a plain name can refer to `itself`, as having the parents that it has so far.
    fn build(
        &mut self,
        ast::Contents { parents, body: members, .. }: ast::Contents<'a>,
        itself: Option<(Name<'a>, &'a [&'a Class<'a>])>,
    ) -> Result<()> {
        let heap = &self.records.heap;
        let bind_itself = |scope: &mut Scope<'a>, parents: usize| {
            itself.inspect(|&(name, classes)| {
                scope.bind(heap, Binding::Itself(name, &classes[..parents]))
            });
        };
        for (index, call) in parents.iter().enumerate() {
            if !call.arguments.is_empty() {
                bind_itself(&mut self.scope, index);
            }
            let parent = self.records.parent(call, self.scope)?;
            self.codes.extend(parent.arguments.iter().flatten().copied());
            self.inherit(parent)?;
        }
        self.apply_lets()?;
        bind_itself(&mut self.scope, parents.len());
        let block = self.scope;
        members.iter().try_for_each(|&member| self.member(member, block))
    }

    fn start_from(&mut self, body: &'a Body<'a>) {
        self.frames.extend_from_slice(body.frames);
        self.effects.extend_from_slice(body.effects);
        self.scope.fields = body.positions;
        if self.shares_fields {
            self.base = Some(body);
        } else {
            self.fields.extend_from_slice(body.fields);
        }
    }

    fn inherit(&mut self, parent: &'a Parent<'a>) -> Result<()> {
        let (body, offset) = (parent.body, self.frames.len() as u32);
        if self.frames.iter().flatten().any(|earlier| earlier.parent.class == parent.class) {
            let message = format!("`{}` is a superclass already", parent.class.name);
            return Err(Diagnostic::error("redefined", message).at(parent.span));
        }
        if self.frames.len() + body.frames.len() > limits::SUPERCLASSES {
            return Err(limits::exceeded("the number of superclasses", limits::SUPERCLASSES)
                .at(parent.span));
        }
        let copied = if offset == 0 && self.shares_fields { 0 } else { body.fields.len() };
        let work = copied + body.frames.len() + body.effects.len();
        self.records.heap.spend(work).map_err(|error| error.at(parent.span))?;
        if offset == 0 {
            self.start_from(body);
        } else {
            let moved =
                |inherited: Inherited<'a>| Inherited { heir: inherited.heir + offset, ..inherited };
            self.frames.extend(body.frames.iter().map(|frame| frame.map(moved)));
            self.effects
                .extend(body.effects.iter().map(|&(frame, effect)| (frame + offset, effect)));
            for field in body.fields {
                let position = self.scope.fields + field.position;
                self.set(Field { frame: field.frame + offset, position, ..*field })
                    .map_err(|error| error.at(parent.span))?;
            }
            self.scope.fields += body.positions;
        }
        self.frames[(offset + body.own_frame()) as usize] =
            Some(Inherited { parent, heir: OWN_FRAME });
        Ok(())
    }

    fn apply_lets(&mut self) -> Result<()> {
        let lets: SmallVec<[_; 8]> = self.scope.lets.collect();
        lets.iter().rev().try_for_each(|&&(ast, variable)| {
            self.reassign(ast, Source::Shared(variable, &ast.value))
        })
    }

    fn member(&mut self, member: Member<'a>, block: Scope<'a>) -> Result<()> {
        let heap = &self.records.heap;
        match member {
            Member::Field(declaration) => {
                self.scope.check_unbound(heap, block, declaration.name)?;
                self.declare(declaration)
            }
            Member::Let(assignment) => self.reassign(assignment, Source::Value(&assignment.value)),
            Member::Defvar(ast::Defvar { name, value }) => {
                if let Some(field) = self.find(name.text) {
                    return Err(redefined("field", *name, field.declared.name.span));
                }
                let (slot, code) =
                    (self.next_slot(), self.code(Source::Variable(value), Type::Any));
                self.scope.define(heap, block, *name, slot, code)
            }
            Member::Effect(ast) => {
                let effect = self.records.effect(ast, self.scope);
                self.codes.extend(effect.codes());
                self.effects.push((self.frames.len() as u32, effect));
                Ok(())
            }
        }
    }

    fn declare(&mut self, declaration: &'a ast::Declaration<'a>) -> Result<()> {
        let ast::Declaration { name, may_be_unresolved, .. } = *declaration;
        let (symbol, ty) = (
            self.records.symbol(name.text),
            self.records.resolve_type(declaration.ty, self.scope.item)?,
        );
        let declared = match self.get(symbol) {
            Some(earlier) => {
                check_redeclaration(earlier.declared, ty).map_err(|error| error.at(name.span))?
            }
            None => self.records.heap.alloc(Declared {
                symbol,
                name,
                ty,
                may_be_unresolved,
                reference: OnceCell::new(),
                hint: Hint::default(),
            }),
        };
        let unset =
            || self.records.heap.alloc(ast::Expr { kind: ExprKind::Unset, span: name.span });
        let source = Source::Value(declaration.value.as_ref().unwrap_or_else(unset));
        self.scope.fields += 1;
        self.assign(name, declared, LetMode::Replace, source)
    }

    fn reassign(&mut self, ast: &'a ast::Let<'a>, source: Source<'a>) -> Result<()> {
        let name = ast.name;
        let Some(field) = self.find(name.text) else {
            let known = self
                .fields
                .iter()
                .copied()
                .chain(self.base.into_iter().flat_map(Body::all_fields).copied());
            return Err(Diagnostic::error(
                "undefined-field",
                format!("there is no field `{}` to set", name.text),
            )
            .at(name.span)
            .suggest(name.text, known.map(|field| field.declared.name.text)));
        };
        self.assign(name, field.declared, ast.mode, source)
    }

    fn assign(
        &mut self,
        name: Name<'a>,
        declared: &'a Declared<'a>,
        mode: LetMode<'a>,
        source: Source<'a>,
    ) -> Result<()> {
        let Declared { symbol, ty, .. } = *declared;
        let wrong = |what| {
            Diagnostic::error("type", format!("`{}` is a `{ty}`, so {what}", name.text))
                .at(name.span)
        };
        let (mode, target) = match (mode, ty) {
            (LetMode::Replace, _) => (Mode::Replace, ty),
            (LetMode::Bits(ranges), Type::Bits(_)) => {
                (Mode::Bits(ranges, OnceCell::new()), Type::Any)
            }
            (LetMode::Bits(_), _) => return Err(wrong("it has no bits to set")),
            (LetMode::Append, Type::List(_) | Type::String | Type::Dag) => (Mode::Append, ty),
            (LetMode::Prepend, Type::List(_) | Type::String | Type::Dag) => (Mode::Prepend, ty),
            (LetMode::Append | LetMode::Prepend, _) => {
                return Err(wrong("nothing can be joined to it"));
            }
        };
        let frame = self.frames.len() as u32;
        let earlier = if matches!(mode, Mode::Replace) { None } else { self.get(symbol) };
        let source = match (source, &mode) {
            (Source::Value(value), Mode::Replace) => Source::Field(value, symbol),
            _ => source,
        };
        let code = self.code(source, target);
        let slot = match earlier {
            Some(Field {
                frame: same, assignment: &Assignment { slot: Some(slot), .. }, ..
            }) if same == frame => Some(slot),
            None if code.is_literal() => None,
            _ => Some(self.next_slot()),
        };
        let amends = earlier.map(|earlier| (earlier.assignment, frame - earlier.frame));
        let assignment =
            self.records.heap.alloc(Assignment { name, declared, code, mode, amends, slot });
        if matches!(assignment.mode, Mode::Bits(..)) {
            self.bit_assignments.push(assignment);
        }
        let position = self.scope.fields - 1;
        self.set(Field { symbol, position, frame, declared, assignment })
            .map_err(|error| error.at(name.span))
    }

    /// Adds `field`, or gives its value to the one of that name.
    fn set(&mut self, mut field: Field<'a>) -> Result<()> {
        if let Some(earlier) = self.get(field.symbol) {
            (field.declared, field.position) =
                (check_redeclaration(earlier.declared, field.declared.ty)?, earlier.position);
        }
        match search(&self.fields, field.symbol) {
            Ok(index) => self.fields[index] = field,
            Err(index) => {
                self.records
                    .heap
                    .spend(1 + (self.fields.len() - index) / limits::BYTES_PER_STEP)?;
                self.fields.insert(index, field);
            }
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Option<Field<'a>> {
        self.get(self.records.known_symbol(name)?)
    }

    fn get(&self, symbol: Symbol) -> Option<Field<'a>> {
        search(&self.fields, symbol)
            .ok()
            .map(|index| self.fields[index])
            .or_else(|| self.base?.field(symbol).copied())
    }

    fn code(&mut self, source: Source<'a>, target: Type<'a>) -> &'a Code<'a> {
        let code = Code::new(&self.records.heap, source, self.scope, target);
        self.codes.push(code);
        code
    }

    fn next_slot(&mut self) -> u32 {
        self.slots += 1;
        self.slots - 1
    }

    fn finish(&mut self) -> &'a Body<'a> {
        let (heap, own) = (&self.records.heap, self.frames.len() as u32);
        for inherited in
            self.frames.iter_mut().flatten().filter(|inherited| inherited.heir == OWN_FRAME)
        {
            inherited.heir = own;
        }
        self.frames.push(None);
        heap.alloc(Body {
            parameters: self.parameters,
            frames: heap.slice(&self.frames),
            slots: self.slots,
            base: self.base,
            fields: heap.slice(&self.fields),
            effects: heap.slice(&self.effects),
            codes: heap.slice(&self.codes),
            bit_assignments: heap.slice(&self.bit_assignments),
            unsettled: OnceCell::new(),
            positions: self.scope.fields,
            filter: self.fields.iter().fold(0, |filter, field| filter | field.symbol.filter_bit()),
        })
    }
}

/// A field can be declared again as any type, so long as its value converts. Unset bits never do.
fn check_redeclaration<'a>(earlier: &'a Declared<'a>, ty: Type<'a>) -> Result<&'a Declared<'a>> {
    if matches!(ty, Type::Bits(_)) && !ty.converts_to(earlier.ty) {
        let message = format!(
            "`{}` is a `{}` already, and cannot be a `{ty}`",
            earlier.name.text, earlier.ty
        );
        return Err(
            Diagnostic::error("type", message).label(earlier.name.span, "it is declared here")
        );
    }
    Ok(earlier)
}
