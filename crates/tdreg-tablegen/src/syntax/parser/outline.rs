//! Checks the contents of a class or record without keeping them, and parses them again on demand.

use bumpalo::Bump;
use tdreg_source::Result;

use super::statement::contents;
use super::{Context, Input, Parsed, run};
use crate::syntax::ast::{Contents, Kept, Name, Outline};
use crate::syntax::lexer::Lexer;
use crate::syntax::token::{Text, Tokens};

impl<'a> Outline<'a> {
    /// Builds the contents in `tree`. `tokens` is only a buffer.
    pub fn contents(&self, tokens: &mut Tokens<'a>, tree: &'a Bump) -> Result<Contents<'a>> {
        match self.source {
            Kept::Tree(contents) => Ok(*contents),
            Kept::Text(text, id, start) => {
                tokens.fill(Lexer::starting_at(Text { id, text }, start as usize))?;
                run(tokens, tree, contents)
            }
        }
    }
}

pub(super) fn outline<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Outline<'a>> {
    let Context { tokens, tree, scratch } = *input.context;
    let mut discarded = scratch.tree.borrow_mut();
    discarded.reset();
    let context = Context { tokens, tree: &discarded, scratch };
    let (end, checked) = contents(Input { context: &context, at: input.at, depth: input.depth })?;
    let rest = Input { at: end.at, ..input };

    let (source, parents) = if tokens.is_unbroken(input.at..rest.at) {
        let (Text { id, text }, span) = (tokens.file(input.token()), input.span_until(rest));
        let kept = |name: Name<'_>| Name { text: &text[name.span.range()], span: name.span };
        let parents = tree.alloc_slice_fill_iter(checked.parents.iter().map(|it| kept(it.name)));
        (Kept::Text(&text[..span.end as usize], id, span.start), parents)
    } else {
        let (_, kept) = contents(input)?;
        let parents = tree.alloc_slice_fill_iter(kept.parents.iter().map(|it| it.name));
        (Kept::Tree(tree.alloc(kept)), parents)
    };
    Ok((rest, Outline { parents, source }))
}
