//! The types that a statically typed language has for each kind of value.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use minijinja::context;
use serde::Deserialize;

use super::argument::Argument;
use super::template::Template;
use crate::language::pattern::Pattern;
use crate::reading::Kind;

/// So many types are kept for one value, and so many choices of them for several values.
const MOST_KEPT: usize = 32;

/// The keys of a footer's `types` table. In each list, the likeliest type is first.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Types {
    bool: Vec<Spelling>,
    int: Vec<Spelling>,
    float: Vec<Spelling>,
    char: Vec<Spelling>,
    text: Vec<Spelling>,
    list: Vec<Spelling>,
    set: Vec<Spelling>,
    tuple: Vec<Spelling>,
}

/// One type for a kind of value.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Spelling {
    r#type: Template,
    /// An expression that reads a value of it.
    read: Template,
    /// It holds an integer or a character's code of so many bits, and no other.
    bits: Option<u32>,
    #[serde(default)]
    unsigned: bool,
    /// With a source that matches this, it comes first.
    hint: Option<Pattern>,
    /// The same, and with any other source it is left out.
    only_if: Option<Pattern>,
    /// The type of each item must match the whole of this.
    items: Option<Pattern>,
    /// Whatever else the language's templates want to know of it.
    #[serde(flatten)]
    more: BTreeMap<String, Template>,
}

/// A spelling made concrete.
#[derive(Clone, Debug)]
pub struct Type {
    /// What templates know of it: its `type`, its `read` and any more.
    pub facts: BTreeMap<String, String>,
    holds: Holds,
    /// The spellings in it, each by its kind and place, with how unlikely it is.
    spellings: BTreeSet<(&'static str, usize, usize)>,
}

#[derive(Clone, Debug)]
enum Holds {
    Bool,
    Int { bits: Option<u32>, unsigned: bool },
    Float,
    Char { bits: Option<u32> },
    Text,
    List(Box<Holds>),
    Tuple(Vec<Holds>),
}

/// How unlikely a choice of types is. A spelling counts once, so `(long, long)` is likelier than
/// `(int, long)`.
pub fn rarity<'a>(types: impl IntoIterator<Item = &'a Type>) -> usize {
    let spellings = BTreeSet::from_iter(types.into_iter().flat_map(|one| &one.spellings));
    spellings.into_iter().map(|(.., rarity)| rarity).sum()
}

impl Types {
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        let Types { bool, int, float, char, text, list, set, tuple } = self;
        let spellings = [bool, int, float, char, text, list, set, tuple].into_iter().flatten();
        spellings.flat_map(|it| [&it.hint, &it.only_if, &it.items]).flatten()
    }

    /// The likeliest choices of a type for each of several values, for this source.
    pub fn of_each(
        &self,
        kinds: &[Kind],
        source: &str,
    ) -> Result<Vec<Vec<Type>>, minijinja::Error> {
        let mut choices = vec![Vec::new()];
        for kind in kinds {
            let types = self.of(kind, source)?;
            let extend = |choice: &Vec<Type>| {
                Vec::from_iter(
                    types.iter().map(|one| [&choice[..], std::slice::from_ref(one)].concat()),
                )
            };
            choices = choices.iter().flat_map(extend).collect();
            choices.sort_by_cached_key(|choice| rarity(choice));
            choices.truncate(MOST_KEPT);
        }
        Ok(choices)
    }

    /// The likeliest types for one value.
    pub fn of(&self, kind: &Kind, source: &str) -> Result<Vec<Type>, minijinja::Error> {
        let (name, spellings, contents) = match kind {
            Kind::Bool => ("bool", &self.bool, &[][..]),
            Kind::Int => ("int", &self.int, &[][..]),
            Kind::Float => ("float", &self.float, &[][..]),
            Kind::Char => ("char", &self.char, &[][..]),
            Kind::Text => ("text", &self.text, &[][..]),
            Kind::List(item) => ("list", &self.list, std::slice::from_ref(&**item)),
            Kind::Set(item) => ("set", &self.set, std::slice::from_ref(&**item)),
            Kind::Tuple(parts) => ("tuple", &self.tuple, &parts[..]),
        };
        let contents = self.of_each(contents, source)?;
        let mut types = Vec::new();
        let offered =
            spellings.iter().filter(|it| it.only_if.iter().all(|it| it.is_found_in(source)));
        for (place, spelling) in offered.enumerate() {
            let is_named = spelling.only_if.is_some()
                || spelling.hint.iter().any(|hint| hint.is_found_in(source));
            let own = (name, place, if is_named { 0 } else { place + 1 });
            for items in contents.iter().filter(|items| spelling.takes(items)) {
                let mut spellings = BTreeSet::from([own]);
                spellings.extend(items.iter().flat_map(|item| &item.spellings));
                let (facts, holds) = (spelling.facts(items)?, spelling.holds(kind, items));
                types.push(Type { facts, holds, spellings });
            }
        }
        if *kind == Kind::Char {
            types.extend(self.of(&Kind::Text, source)?);
        }
        types.sort_by_cached_key(|one| rarity([one]));
        types.truncate(MOST_KEPT);
        Ok(types)
    }
}

impl Spelling {
    fn takes(&self, items: &[Type]) -> bool {
        self.items.iter().all(|wanted| items.iter().all(|item| wanted.is_all_of(item.name())))
    }

    fn facts(&self, items: &[Type]) -> Result<BTreeMap<String, String>, minijinja::Error> {
        let items = Vec::from_iter(items.iter().map(|item| item.facts.clone()));
        let holes = context! { item => items.first().cloned(), items };
        let more = self.more.iter().map(|(key, template)| (key.as_str(), template));
        let all = [("type", &self.r#type), ("read", &self.read)].into_iter().chain(more);
        all.map(|(key, template)| Ok((key.into(), template.fill(holes.clone())?))).collect()
    }

    fn holds(&self, kind: &Kind, items: &[Type]) -> Holds {
        let Spelling { bits, unsigned, .. } = *self;
        match kind {
            Kind::Bool => Holds::Bool,
            Kind::Int => Holds::Int { bits, unsigned },
            Kind::Float => Holds::Float,
            Kind::Char => Holds::Char { bits },
            Kind::Text => Holds::Text,
            Kind::List(_) | Kind::Set(_) => Holds::List(items[0].holds.clone().into()),
            Kind::Tuple(_) => Holds::Tuple(items.iter().map(|item| item.holds.clone()).collect()),
        }
    }
}

impl Type {
    pub fn name(&self) -> &str {
        &self.facts["type"]
    }

    /// Adds an argument's words to a line. Gives nothing if this type cannot hold it whole.
    pub fn write(&self, argument: &Argument, line: &mut String) -> Option<()> {
        self.holds.write(argument, line)
    }
}

impl Holds {
    fn write(&self, argument: &Argument, line: &mut String) -> Option<()> {
        use Argument::{List, Set, Tuple};
        match (self, argument) {
            (Holds::Bool, Argument::Bool(truth)) => write!(line, " {}", u8::from(*truth)).ok(),
            (Holds::Int { bits, unsigned }, Argument::Number(number)) => {
                fits(number, *bits, *unsigned).then(|| line.extend([" ", number]))
            }
            (Holds::Float, Argument::Number(number)) => write!(line, " {number}").ok(),
            (Holds::Char { bits }, Argument::Text(text)) => {
                let code = u32::from(text.parse::<char>().ok()?).to_string();
                fits(&code, *bits, true).then(|| line.extend([" ", &code]))
            }
            (Holds::Text, Argument::Text(text)) => {
                write!(line, " {}", text.len()).ok()?;
                text.bytes().try_for_each(|byte| write!(line, " {byte}").ok())
            }
            (Holds::List(item), List(items) | Set(items)) => {
                write!(line, " {}", items.len()).ok()?;
                items.iter().try_for_each(|one| item.write(one, line))
            }
            (Holds::Tuple(parts), List(items) | Tuple(items)) if parts.len() == items.len() => {
                parts.iter().zip(items).try_for_each(|(part, item)| part.write(item, line))
            }
            _ => None,
        }
    }
}

fn fits(number: &str, bits: Option<u32>, unsigned: bool) -> bool {
    let Ok(number) = number.parse::<num_bigint::BigInt>() else { return false };
    let is_negative = number.sign() == num_bigint::Sign::Minus;
    let needed = if is_negative { !number } else { number }.bits() + u64::from(!unsigned);
    !(unsigned && is_negative) && bits.is_none_or(|bits| needed <= bits.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn types() -> Types {
        let table = r#"
            int = [
                { type = "int", read = "i", bits = 8 },
                { type = "Long", read = "l", hint = "Long" },
                { type = "u8", read = "u", bits = 8, unsigned = true, only-if = "u8" },
            ]
            list = [
                { type = "{{item.type}}[]", read = "a({{item.read}})" },
                { type = "List<{{item.type}}>", read = "l({{item.read}})", items = "[A-Z].*" },
            ]"#;
        toml::from_str(table).unwrap()
    }

    fn names(kinds: &[Kind], source: &str) -> Vec<String> {
        let join = |choice: Vec<Type>| Vec::from_iter(choice.iter().map(Type::name)).join(" ");
        types().of_each(kinds, source).unwrap().into_iter().map(join).collect()
    }

    #[test]
    fn types_that_agree_or_that_the_source_names_come_first() {
        let two = [Kind::Int, Kind::Int];
        assert_eq!(names(&two, ""), ["int int", "Long Long", "int Long", "Long int"]);
        assert_eq!(names(&two[1..], "u8"), ["u8", "int", "Long"]);
        assert_eq!(
            names(&[Kind::List(Kind::Int.into())], "Long"),
            ["Long[]", "int[]", "List<Long>"]
        );
    }

    #[test]
    fn a_type_takes_only_what_it_can_hold_whole() {
        let lists = types().of(&Kind::List(Kind::Int.into()), "u8").unwrap();
        let write = |name: &str, call: &str| {
            let (list, mut line) = (lists.iter().find(|it| it.name() == name)?, String::new());
            list.write(&Argument::all_in(call)?[0], &mut line).map(|()| line)
        };
        assert_eq!(write("int[]", "[[-128,127]]").unwrap(), " 2 -128 127");
        assert_eq!(write("u8[]", "[[255]]").unwrap(), " 1 255");
        for (name, call) in [("int[]", "[[128]]"), ("int[]", "[[-129]]"), ("u8[]", "[[-1]]")] {
            assert_eq!(write(name, call), None);
        }
        assert_eq!(write("Long[]", "[[1.5]]").or(write("Long[]", "[[[1]]]")), None);
    }
}
