//! The games' scripts as trees. Whatever is wrong with one, all that can be read of it is.

use std::collections::HashMap;

use jomini::text::{Token, TokenReader};

use super::{
    slips::{Slips, Spot},
    text::Text,
};
use crate::import::tables::cell::is_any;

/// The words that may stand between `=` and `{`.
const TAGS: [&str; 6] = ["rgb", "hsv", "hsv360", "hex", "list", "range"];
const MAX_DEPTH: usize = 500;

/// `key = word`, `key = { children }` or `key = word { children }`. An item of a list has only a word.
#[derive(Debug, Default)]
pub(super) struct Node {
    pub key: String,
    pub word: String,
    pub children: Vec<Node>,
    pub at: Spot,
}

impl Node {
    pub fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    /// The key without its scope or its mode, as in `c:SWE` and `REPLACE:SWE`.
    pub fn name(&self) -> &str {
        self.key.rsplit(':').next().unwrap_or_default()
    }

    /// Of several, the last counts.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.children.iter().rfind(|child| child.is(key))
    }

    pub fn word_of(&self, key: &str) -> Option<&str> {
        self.get(key).map(|child| &*child.word)
    }

    pub fn items(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(|child| child.key.is_empty() && !child.word.is_empty())
    }

    /// All that is below it, in the order of the text. What is looked for in this way is found at any depth, where a
    /// brace too many or too few may have put it.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = Vec::from_iter(self.children.iter().rev());
        std::iter::from_fn(move || pending.pop().inspect(|node| pending.extend(node.children.iter().rev())))
    }

    pub fn find_all(&self, key: &str) -> impl Iterator<Item = &Self> {
        self.walk().filter(move |node| node.is(key))
    }
}

pub(super) fn parse(Text { at, text }: &Text, slips: &Slips) -> Node {
    let (bytes, mut start, mut counted) = (text.as_bytes(), 0, 0);
    let mut tree = Tree { block: Node { at: *at, ..Node::default() }, at: at.on_line(1), ..Tree::default() };
    let mut tokens = TokenReader::from_slice(bytes);
    loop {
        let before = start + tokens.position();
        let token = tokens.next().map(|token| token.map(Part::of));
        let quote = match &token {
            Ok(Some(Part::Quoted(word))) if word.contains('\n') => {
                (start + tokens.position()).checked_sub(word.len() + 2)
            }
            Err(_) => text.rfind('"').filter(|&quote| quote >= before),
            _ => None,
        };
        let end = quote.unwrap_or(start + tokens.position()).clamp(counted, bytes.len());
        tree.at.line += bytes[counted..end].iter().filter(|&&byte| byte == b'\n').count() as u32;
        counted = end;
        match (token, quote) {
            (_, Some(quote)) => {
                slips.add(tree.at, "a quotation mark is not closed on its line");
                (start, tokens) = (quote + 1, TokenReader::from_slice(&bytes[quote + 1..]));
            }
            (Ok(Some(part)), _) if tree.outer.len() < MAX_DEPTH => tree.take(part, slips),
            (Ok(None), _) => break,
            _ => {
                slips.add(tree.at, "the file cannot be read past this line");
                break;
            }
        }
    }
    if !tree.outer.is_empty() {
        slips.add(tree.block.at, "a `{` is not closed");
    }
    while tree.close() {}
    tree.block
}

enum Part {
    Open,
    Close,
    Operator,
    Bare(String),
    Quoted(String),
}

impl Part {
    fn of(token: Token<'_>) -> Self {
        match token {
            Token::Open => Self::Open,
            Token::Close => Self::Close,
            Token::Operator(_) => Self::Operator,
            Token::Unquoted(word) => Self::Bare(String::from_utf8_lossy(word.as_bytes()).into_owned()),
            Token::Quoted(word) => Self::Quoted(String::from_utf8_lossy(word.as_bytes()).into_owned()),
        }
    }
}

#[derive(Default)]
struct Tree {
    block: Node,
    outer: Vec<Node>,
    /// Whether the block's last child has a key and an operator, and no more.
    wants_value: bool,
    /// Whether that child ends in a word.
    ends_in_word: bool,
    /// The line of the last part.
    last_line: u32,
    constants: HashMap<String, String>,
    at: Spot,
}

impl Tree {
    fn take(&mut self, part: Part, slips: &Slips) {
        let wants_value = std::mem::take(&mut self.wants_value);
        let ends_in_word = std::mem::take(&mut self.ends_in_word);
        let is_on_new_line = std::mem::replace(&mut self.last_line, self.at.line) != self.at.line;
        let (at, nodes) = (self.at, &mut self.block.children);
        match part {
            Part::Bare(word) | Part::Quoted(word) => {
                self.ends_in_word = true;
                let value = word.strip_prefix('@').and_then(|name| self.constants.get(name)).cloned();
                match nodes.last_mut().filter(|_| wants_value) {
                    Some(last) => {
                        last.word = value.unwrap_or(word);
                        self.constants.extend(last.key.strip_prefix('@').map(|name| (name.into(), last.word.clone())));
                    }
                    None => nodes.push(Node { word: value.unwrap_or(word), at, ..Node::default() }),
                }
            }
            Part::Operator => {
                // A value is no key for an operator on a later line, such as the `=======` that a merge leaves.
                let keyed = nodes.last_mut().filter(|last| ends_in_word && (last.key.is_empty() || !is_on_new_line));
                self.wants_value = wants_value || keyed.is_some();
                let Some(last) = keyed else { return };
                let key = std::mem::take(&mut last.word);
                if last.key.is_empty() {
                    last.key = key;
                } else {
                    slips.add(last.at, format_args!("`{}` has no value", last.key));
                    nodes.push(Node { key, at, ..Node::default() });
                }
            }
            Part::Open => {
                let owns = |last: &mut Node| {
                    wants_value || (ends_in_word && (last.key.is_empty() || is_any(&last.word, &TAGS)))
                };
                let mut block = nodes.pop_if(owns).unwrap_or(Node { at, ..Node::default() });
                // The games do without the `=`.
                if block.key.is_empty() {
                    block.key = std::mem::take(&mut block.word);
                }
                self.outer.push(std::mem::replace(&mut self.block, block));
            }
            Part::Close => {
                if !self.close() {
                    slips.add(at, "a `}` closes nothing");
                }
            }
        }
    }

    fn close(&mut self) -> bool {
        let Some(outer) = self.outer.pop() else { return false };
        let inner = std::mem::replace(&mut self.block, outer);
        self.block.children.push(inner);
        true
    }
}
