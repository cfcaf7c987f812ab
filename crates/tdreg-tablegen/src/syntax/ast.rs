//! The syntax tree. Names in it are only text; nothing is resolved.

use tdreg_source::{FileId, Span};

use super::Operator;

#[derive(Clone, Copy)]
pub(crate) struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(crate) struct Statement<'a> {
    pub kind: StatementKind<'a>,
    /// The classes that it instantiates inline, as in `Class<1>`, outside its children.
    pub instantiates: &'a [&'a str],
}

impl<'a> Statement<'a> {
    /// The statements directly inside a `let`, `foreach`, `if` or `defset`.
    pub fn children(&self) -> impl Iterator<Item = &'a Statement<'a>> + use<'a> {
        let (first, second) = match self.kind {
            StatementKind::Let(LetIn { body, .. })
            | StatementKind::Foreach(Foreach { body, .. })
            | StatementKind::Defset(Defset { body, .. }) => (*body, &[][..]),
            StatementKind::If(conditional) => (conditional.then, conditional.otherwise),
            _ => Default::default(),
        };
        first.iter().chain(second)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum StatementKind<'a> {
    Class(&'a Class<'a>),
    Multiclass(&'a Multiclass<'a>),
    Def(&'a Def<'a>),
    Defm(&'a Def<'a>),
    Defset(&'a Defset<'a>),
    Deftype(&'a Deftype<'a>),
    Defvar(&'a Defvar<'a>),
    Let(&'a LetIn<'a>),
    Foreach(&'a Foreach<'a>),
    If(&'a If<'a>),
    Effect(&'a Effect<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct Class<'a> {
    pub name: Name<'a>,
    pub outline: Outline<'a>,
}

/// What follows the name of a `class`, `def` or `defm`.
#[derive(Clone, Copy)]
pub(crate) struct Contents<'a> {
    pub parameters: &'a [Declaration<'a>],
    pub parents: &'a [Call<'a>],
    pub body: &'a [Member<'a>],
}

/// [`Contents`] that are known to parse. Most are never needed, and memory that is touched costs
/// more than a second parse, so only the parents' names are kept until [`Self::contents`] is called.
#[derive(Clone, Copy)]
pub(crate) struct Outline<'a> {
    pub parents: &'a [Name<'a>],
    pub(super) source: Kept<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Kept<'a> {
    /// A file's text up to the end of the contents, and where in it they start.
    Text(&'a str, FileId, u32),
    /// A directive or an `include` interrupts the text.
    Tree(&'a Contents<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct Multiclass<'a> {
    pub name: Name<'a>,
    pub parameters: &'a [Declaration<'a>],
    pub parents: &'a [Call<'a>],
    pub body: &'a [Statement<'a>],
}

/// A `def`, or a `defm`, whose body is empty.
#[derive(Clone, Copy)]
pub(crate) struct Def<'a> {
    /// The name, or the keyword where there is none.
    pub span: Span,
    pub name: Option<Expr<'a>>,
    pub outline: Outline<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct Defset<'a> {
    pub ty: Type<'a>,
    pub name: Name<'a>,
    pub body: &'a [Statement<'a>],
}

#[derive(Clone, Copy)]
pub(crate) struct Deftype<'a> {
    pub name: Name<'a>,
    pub ty: Type<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct Defvar<'a> {
    pub name: Name<'a>,
    pub value: Expr<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct LetIn<'a> {
    pub lets: &'a [Let<'a>],
    pub body: &'a [Statement<'a>],
}

#[derive(Clone, Copy)]
pub(crate) struct Foreach<'a> {
    pub variable: Name<'a>,
    /// Always an [`ExprKind::Ranges`].
    pub values: Expr<'a>,
    pub body: &'a [Statement<'a>],
}

#[derive(Clone, Copy)]
pub(crate) struct If<'a> {
    pub condition: Expr<'a>,
    pub then: &'a [Statement<'a>],
    pub otherwise: &'a [Statement<'a>],
}

/// An `assert`, or a `dump`, which has no condition.
#[derive(Clone, Copy)]
pub(crate) struct Effect<'a> {
    pub condition: Option<Expr<'a>>,
    pub message: Expr<'a>,
}

/// An item in the body of a class or record.
#[derive(Clone, Copy)]
pub(crate) enum Member<'a> {
    Field(&'a Declaration<'a>),
    Let(&'a Let<'a>),
    Defvar(&'a Defvar<'a>),
    Effect(&'a Effect<'a>),
}

/// A field or a template parameter.
#[derive(Clone, Copy)]
pub(crate) struct Declaration<'a> {
    /// Whether it has the keyword `field`, which lets its value stay unresolved.
    pub may_be_unresolved: bool,
    pub ty: Type<'a>,
    pub name: Name<'a>,
    pub value: Option<Expr<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Let<'a> {
    pub name: Name<'a>,
    pub mode: LetMode<'a>,
    pub value: Expr<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum LetMode<'a> {
    Replace,
    Append,
    Prepend,
    Bits(&'a [Range<'a>]),
}

/// A class or multiclass with its arguments.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub name: Name<'a>,
    pub arguments: &'a [Argument<'a>],
}

#[derive(Clone, Copy)]
pub(crate) struct Argument<'a> {
    pub name: Option<&'a Name<'a>>,
    pub value: Expr<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Type<'a> {
    Bit,
    Bits(u32),
    Int,
    String,
    Dag,
    List(&'a Type<'a>),
    Named(&'a Name<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum ExprKind<'a> {
    Unset,
    Int(i64),
    Binary {
        width: u32,
        value: u64,
    },
    String(&'a str),
    Code(&'a str),
    Name(&'a str),
    Bits(&'a [Expr<'a>]),
    List(&'a [Expr<'a>]),
    /// `[...]<type>`
    TypedList(&'a (&'a [Expr<'a>], Type<'a>)),
    /// The operator, then the arguments.
    Dag(&'a (DagItem<'a>, &'a [DagItem<'a>])),
    Instance(&'a Call<'a>),
    Bang(&'a Bang<'a>),
    Field(&'a (Expr<'a>, Name<'a>)),
    BitSlice(&'a (Expr<'a>, &'a [Range<'a>])),
    ListSlice(&'a ListSlice<'a>),
    /// `a # b`; a trailing `#` has no right side.
    Paste(&'a (Expr<'a>, Option<Expr<'a>>)),
    /// What a `foreach` runs over.
    Ranges(&'a [Range<'a>]),
}

#[derive(Clone, Copy)]
pub(crate) struct DagItem<'a> {
    pub value: Expr<'a>,
    pub label: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub(crate) struct Bang<'a> {
    pub operator: Operator,
    pub ty: Option<Type<'a>>,
    /// For `!cond`, conditions and values in turn.
    pub operands: &'a [Expr<'a>],
}

#[derive(Clone, Copy)]
pub(crate) struct ListSlice<'a> {
    pub list: Expr<'a>,
    pub ranges: &'a [Range<'a>],
    /// `list[i,]` is a list, where `list[i]` is an element.
    pub trailing_comma: bool,
}

/// `first...last`, or a lone value.
#[derive(Clone, Copy)]
pub(crate) struct Range<'a> {
    pub first: Expr<'a>,
    pub last: Option<&'a Expr<'a>>,
}
