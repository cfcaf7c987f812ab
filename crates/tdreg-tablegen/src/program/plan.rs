//! Statements with their names resolved, ready to be carried out any number of times.

use std::cell::{Cell, OnceCell};

use tdreg_source::{Diagnostic, Result, Span};

use super::{Body, Class, Effect, Multiclass, Parent, Role, Scope, Variable};
use crate::Records;
use crate::heap::Chain;
use crate::lower::{Code, Source};
use crate::syntax::ast::{self, Name, Statement, StatementKind};
use crate::types::Type;

#[derive(Clone, Copy)]
pub(crate) enum Plan<'a> {
    Def(&'a DefSite<'a>),
    Defm(&'a DefmSite<'a>),
    /// The variable has the first of the `slots` of each turn's frame.
    Foreach {
        values: &'a Code<'a>,
        slots: u32,
        body: &'a [Plan<'a>],
    },
    If {
        condition: &'a Code<'a>,
        then: &'a [Plan<'a>],
        otherwise: &'a [Plan<'a>],
    },
    Effect(&'a Effect<'a>),
    /// The value of a `defvar` or `let`. It waits until it is read.
    Value(&'a Code<'a>),
}

pub(crate) struct DefSite<'a> {
    pub ast: &'a ast::Def<'a>,
    pub scope: Scope<'a>,
    pub name: Option<&'a Code<'a>>,
    pub classes: &'a [&'a Class<'a>],
    pub body: OnceCell<&'a Body<'a>>,
}

/// A `defm`, or the parents of a multiclass.
pub(crate) struct DefmSite<'a> {
    pub span: Span,
    pub scope: Scope<'a>,
    /// What `NAME` is, or starts with if the `defm` is anonymous.
    pub name: &'a Code<'a>,
    pub is_anonymous: bool,
    pub calls: &'a [MulticlassCall<'a>],
    /// The classes that it adds to each record.
    pub parents: &'a [&'a Parent<'a>],
    /// Bodies as they come from the multiclasses, and as this site leaves them.
    pub extended: Cell<Chain<'a, (&'a Body<'a>, &'a Body<'a>)>>,
}

#[derive(Clone, Copy)]
pub(crate) struct MulticlassCall<'a> {
    pub multiclass: &'a Multiclass<'a>,
    pub arguments: &'a [Option<&'a Code<'a>>],
    /// A multiclass that names itself gets only the plans that come before that statement.
    pub plans: usize,
}

impl DefmSite<'_> {
    pub fn extends_records(&self) -> bool {
        !self.parents.is_empty() || self.scope.lets.first().is_some()
    }
}

impl<'a> Records<'a> {
    pub(crate) fn plan(
        &'a self,
        statement: &'a Statement<'a>,
        scope: Scope<'a>,
    ) -> Result<&'a [Plan<'a>]> {
        Planner { records: self, slots: 0, finished: 0 }
            .nested(std::slice::from_ref(statement), scope)
    }

    /// What a `defm` of `multiclass` carries out, and the size of its frame.
    pub(crate) fn multiclass_plans(
        &'a self,
        multiclass: &'a Multiclass<'a>,
    ) -> Result<(&'a [Plan<'a>], u32)> {
        if let Some(&plans) = multiclass.plans.get() {
            return Ok(plans);
        }
        let (ast, (parameters, scope)) = (multiclass.ast, self.multiclass_parameters(multiclass)?);
        let mut planner =
            Planner { records: self, slots: parameters.len() as u32 + 1, finished: 0 };
        let mut plans = Vec::from_iter(
            parameters.iter().filter_map(|parameter| parameter.code()).map(Plan::Value),
        );
        if !ast.parents.is_empty() {
            let scope = Scope { lets: Chain::EMPTY, ..scope };
            let site = planner.defm_site(ast.name.span, None, (ast.parents, &[]), scope)?;
            // TableGen does not check these arguments, and LLVM's ARM has relied on that.
            let unchecked =
                |code: &Option<&'a Code<'a>>| code.map(|code| code.unconverted(&self.heap));
            let calls = self.heap.collect(site.calls.iter().map(|&call| MulticlassCall {
                arguments: self.heap.collect(call.arguments.iter().map(unchecked)),
                ..call
            }));
            plans.push(Plan::Defm(self.heap.alloc(DefmSite {
                is_anonymous: false,
                calls,
                ..site
            })));
        }
        planner.block(ast.body, scope, &mut plans, true)?;
        Ok(*multiclass.plans.get_or_init(|| (self.heap.slice(&plans), planner.slots)))
    }

    /// The parameters, which `NAME` follows in the frame, and the scope that has them all.
    fn multiclass_parameters(
        &'a self,
        multiclass: &'a Multiclass<'a>,
    ) -> Result<(&'a [&'a Variable<'a>], Scope<'a>)> {
        if let Some(&parameters) = multiclass.parameters.get() {
            return Ok(parameters);
        }
        let (ast, mut scope) =
            (multiclass.ast, Scope { in_multiclass: true, ..multiclass.scope.deeper() });
        scope.declare(
            &self.heap,
            Name { text: "NAME", ..ast.name },
            ast.parameters.len() as u32,
            Role::DefmName,
        );
        let parameters = self.parameters(ast.parameters, &mut scope)?;
        Ok(*multiclass.parameters.get_or_init(|| (parameters, scope)))
    }
}

struct Planner<'a> {
    records: &'a Records<'a>,
    /// How many slots the innermost frame has so far.
    slots: u32,
    /// How many of the multiclass's own plans are complete.
    finished: usize,
}

impl<'a> Planner<'a> {
    fn nested(
        &mut self,
        statements: &'a [Statement<'a>],
        scope: Scope<'a>,
    ) -> Result<&'a [Plan<'a>]> {
        let mut plans = Vec::new();
        self.block(statements, scope, &mut plans, false)?;
        Ok(self.records.heap.slice(&plans))
    }

    fn block(
        &mut self,
        statements: &'a [Statement<'a>],
        block: Scope<'a>,
        plans: &mut Vec<Plan<'a>>,
        is_outermost: bool,
    ) -> Result<()> {
        let (heap, mut scope) = (&self.records.heap, block);
        for statement in statements {
            if is_outermost {
                self.finished = plans.len();
            }
            match statement.kind {
                StatementKind::Let(let_in) => {
                    let mut inner = scope;
                    for assignment in let_in.lets {
                        plans.push(Plan::Value(inner.assign(heap, assignment, self.next_slot())));
                    }
                    self.block(let_in.body, inner, plans, is_outermost)?;
                }
                StatementKind::Defvar(defvar) => {
                    let code = Code::new(heap, Source::Variable(&defvar.value), scope, Type::Any);
                    scope.define(heap, block, defvar.name, self.next_slot(), code)?;
                    plans.push(Plan::Value(code));
                }
                _ => plans.push(self.statement(statement, scope)?),
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &'a Statement<'a>, scope: Scope<'a>) -> Result<Plan<'a>> {
        let (records, heap) = (self.records, &self.records.heap);
        let code = |source| Code::new(heap, source, scope, Type::Any);
        let misplaced = |keyword, name: Name<'_>| {
            Err(Diagnostic::error(
                "syntax",
                format!("`{keyword}` is allowed only at the top level"),
            )
            .at(name.span))
        };
        Ok(match statement.kind {
            StatementKind::Def(ast) => Plan::Def(heap.alloc(DefSite {
                ast,
                scope,
                name: ast.name.as_ref().map(|name| code(Source::Name(Some(name), ast.span))),
                classes: records.classes_of(ast.outline.parents, scope.item)?,
                body: OnceCell::new(),
            })),
            StatementKind::Defm(ast) => {
                let calls = records.contents(&ast.outline)?.parents;
                let parents = calls.split_at(records.multiclass_count(ast, scope.item));
                Plan::Defm(heap.alloc(self.defm_site(
                    ast.span,
                    ast.name.as_ref(),
                    parents,
                    scope,
                )?))
            }
            StatementKind::Foreach(ast) => {
                let (values, mut inner) = (code(Source::Value(&ast.values)), scope.deeper());
                let variable = inner.declare(heap, ast.variable, 0, Role::Element(values));
                inner.loops = inner.loops.push(heap, variable);
                let mut planner = Planner { slots: 1, ..*self };
                let body = planner.nested(ast.body, inner)?;
                Plan::Foreach { values, slots: planner.slots, body }
            }
            StatementKind::If(ast) => Plan::If {
                condition: code(Source::Value(&ast.condition)),
                then: self.nested(ast.then, scope)?,
                otherwise: self.nested(ast.otherwise, scope)?,
            },
            StatementKind::Effect(ast) => Plan::Effect(records.effect(ast, scope)),
            StatementKind::Class(ast) => return misplaced("class", ast.name),
            StatementKind::Multiclass(ast) => return misplaced("multiclass", ast.name),
            StatementKind::Defset(ast) => return misplaced("defset", ast.name),
            StatementKind::Deftype(ast) => return misplaced("deftype", ast.name),
            StatementKind::Let(_) | StatementKind::Defvar(_) => {
                unreachable!("these change the block's scope")
            }
        })
    }

    fn defm_site(
        &self,
        span: Span,
        name: Option<&'a ast::Expr<'a>>,
        (multiclasses, classes): (&'a [ast::Call<'a>], &'a [ast::Call<'a>]),
        scope: Scope<'a>,
    ) -> Result<DefmSite<'a>> {
        let (records, heap) = (self.records, &self.records.heap);
        let calls = heap.try_collect(multiclasses.iter().map(|call| {
            let multiclass = records.multiclass(call.name, scope.item)?;
            let arguments =
                records.arguments(call, records.multiclass_parameters(multiclass)?.0, scope)?;
            let plans =
                if multiclass.scope.item == scope.item { self.finished } else { usize::MAX };
            Ok(MulticlassCall { multiclass, arguments, plans })
        }))?;
        Ok(DefmSite {
            span,
            scope,
            name: Code::new(heap, Source::Name(name, span), scope, Type::Any),
            is_anonymous: name.is_none(),
            calls,
            parents: heap
                .try_collect(classes.iter().map(|call| records.parent(call, scope.deeper())))?,
            extended: Cell::new(Chain::EMPTY),
        })
    }

    fn next_slot(&mut self) -> u32 {
        self.slots += 1;
        self.slots - 1
    }
}
