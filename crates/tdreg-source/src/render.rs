//! Diagnostics as text.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Diagnostic, Severity, Sources, Span};

/// How much of a long line is shown on each side of a span's start.
const CONTEXT_BYTES: usize = 400;

/// Whether rendered text holds ANSI colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Color {
    /// Plain text.
    Never,
    /// Coloured text.
    Always,
}

impl Diagnostic {
    /// The message with its source snippets, include chain and help.
    pub fn render(&self, sources: &Sources, color: Color) -> String {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let includes = self.span.into_iter().flat_map(|span| sources.include_chain(span.file));
        let main = Group::with_title(level.primary_title(&self.message).id(self.code))
            .elements(self.span.map(|span| snippet(sources, span, AnnotationKind::Primary)))
            .elements(includes.map(|include| {
                Level::NOTE
                    .message(printable(&format!("included from {}", sources.locate(include))))
            }))
            .elements(self.help.iter().map(|help| Level::HELP.message(printable(help))));
        let remarks = self.labels.iter().map(|label| {
            let place = snippet(sources, label.span, AnnotationKind::Context);
            Level::NOTE.secondary_title(printable(&label.message)).element(place)
        });
        let renderer = match color {
            Color::Never => Renderer::plain(),
            Color::Always => Renderer::styled(),
        };
        renderer.render(&std::iter::once(main).chain(remarks).collect::<Vec<_>>())
    }

    /// The place and the message on one line, as `cargo::warning` needs them.
    pub fn one_line(&self, sources: &Sources) -> String {
        let message = format!("{} [{}]", self.message, self.code);
        printable(&match self.span {
            Some(span) => format!("{}: {message}", sources.locate(span)),
            None => message,
        })
    }
}

/// The first line of `span`, underlined.
fn snippet(sources: &Sources, span: Span, kind: AnnotationKind) -> Snippet<'_, Annotation<'_>> {
    let file = &sources[span.file];
    let start = span.start as usize;
    let (line, line_start) = file.line_of(start);
    let from = file.text.ceil_char_boundary(line_start.max(start.saturating_sub(CONTEXT_BYTES)));
    let rest = &file.text[start..file.text.floor_char_boundary(start + CONTEXT_BYTES)];
    let to = start + rest.find(['\r', '\n']).unwrap_or(rest.len());
    Snippet::source(&file.text[from..to])
        .path(printable(&file.path.to_string_lossy()))
        .line_start(line + 1)
        .annotation(kind.span(start - from..to.min(span.end as usize) - from))
}

/// `text` with spaces for its control characters, so that it can neither steer a terminal nor start
/// a line of its own.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
