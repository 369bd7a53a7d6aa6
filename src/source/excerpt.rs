//! The line of a file that a fault is in, over a line that points at it.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How many characters are shown before a fault, and marked at most. A line may be as long as its file.
const CHARS: usize = 48;

/// Line number `line` is `head` and then `tail`, whose first `marked` bytes are at fault.
pub(super) fn excerpt(line: usize, head: &str, tail: &str, marked: usize) -> String {
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let marks = tail.char_indices().take(CHARS).take_while(|(at, _)| *at < marked).count();
    let mut text: String = head.chars().skip(head.chars().count().saturating_sub(CHARS)).map(printable).collect();
    let (start, mut tail) = (text.len(), tail.chars().take(2 * CHARS).map(printable));
    text.extend(tail.by_ref().take(marks));
    let span = start..text.len();
    text.extend(tail);

    let snippet = Snippet::source(&text).line_start(line).annotation(AnnotationKind::Primary.span(span));
    let report = [Group::with_level(Level::ERROR).element(snippet)];
    // Wide enough for letters of two columns, since the text is already cut.
    let rendered = Renderer::plain().term_width(8 * CHARS).render(&report);
    rendered.lines().filter(|row| row.trim() != "|").collect::<Vec<_>>().join("\n")
}
