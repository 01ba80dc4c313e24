//! Reads test cases as questions write them.
//!
//! A `Page` is a text as numbered lines. `sections` finds the lines that hold the cases, `layout`
//! tells how they are laid out and cuts them into cells, and `column` reads the cells as values.
//! Each step gives a `Doubt` where the text could be read in two ways. Then `oddities`,
//! `unused` and `cautions` look over the result for signs of a misreading.

mod art;
mod blank_rows;
mod blocks;
mod captions;
mod cautions;
mod classes;
mod column;
mod column_roles;
mod comments;
mod drawing;
mod fixed;
mod footnotes;
mod found;
mod headings;
mod html;
mod inline_code;
mod label;
mod labelled;
mod layout;
mod line;
mod mask;
mod names;
mod numerals;
mod oddities;
mod page;
mod pairs;
mod paragraphs;
mod prompts;
mod question;
mod retries;
mod row_blocks;
mod row_kinds;
mod rows;
mod sections;
mod sentences;
mod separator;
mod sequence;
mod shape_guess;
mod spelling;
mod table;
#[cfg(test)]
mod tests;
mod tolerance;
mod topic;
mod trailing_prose;
mod unused;
mod worded;
mod wrapped;

pub use html::unescape;
pub use page::Page;
pub use question::read;
