//! Reads test cases as questions write them.
//!
//! `question::read` runs the five stages below in order. A stage gives a `Doubt` where the text
//! could be read in two ways. For a doubt after stage 2, `retries` offers other lines to read.
//!
//! A "copy of a page" is plain text, with no markup to tell code from prose. A shape or a layout
//! is "told" when a flag gives it, whereas `sentences::Told` is what a sentence says of a case.

mod question;
mod retries;

// 1. A text becomes a `Page` of numbered lines, without its markup.
mod html;
mod inline_code;
mod page;

// 2. A `Section` is the lines that hold the cases.
mod sections;

// 3. `layout` tells how they are laid out, and has one of the readers cut them into cells.
mod found;
mod layout;
mod wrapped;

// The readers of layouts. `label` is a part of `labelled`, and `worded` is the last resort.
mod art;
mod captions;
mod classes;
mod fixed;
mod label;
mod labelled;
mod pairs;
mod paragraphs;
mod prompts;
mod sequence;
mod worded;

// The reader of `--layout rows`, and its parts.
mod column_roles;
mod row_blocks;
mod row_kinds;
mod rows;
mod table;

// 4. The cells are tidied, and `column` reads those of each side as values of one shape.
mod blank_rows;
mod column;
mod comments;
mod footnotes;
mod numerals;
mod shape_guess;
mod tolerance;
mod trailing_prose;

// 5. The cases are looked over for signs of a misreading.
mod cautions;
mod oddities;
mod unused;

// What several stages ask of a line, a cell or the question's prose.
mod blocks;
mod drawing;
mod headings;
mod line;
mod mask;
mod names;
mod sentences;
mod separator;
mod spelling;
mod topic;

#[cfg(test)]
mod tests;

pub use html::unescape;
pub use page::Page;
pub use question::read;
