//! The functions of a source that may be judged, and the code around them.

use std::collections::{BTreeMap, BTreeSet};

use super::statements::{Splitter, Statement, form_at};
use super::syntax::{Extent, FunctionForm, Syntax, word_length};
use super::table::Footer;

/// A source, taken apart.
#[derive(Debug)]
pub struct Outline {
    pub imports: String,
    /// All but the imports and a bare function.
    pub code: String,
    /// Likeliest first. There is at least one.
    pub functions: Vec<Function>,
    /// The code holds nothing but definitions of functions.
    pub is_only_functions: bool,
}

/// A function that may be judged.
#[derive(Debug)]
pub struct Function {
    /// What templates know of it: its `kind`, its `text`, and its form's groups, such as `name`.
    pub facts: BTreeMap<String, String>,
    /// It does nothing until it is called.
    pub is_inert: bool,
}

impl Function {
    fn new(form: &FunctionForm, mut facts: BTreeMap<String, String>, text: &str) -> Function {
        facts.extend([("kind".into(), form.kind.clone()), ("text".into(), text.into())]);
        Function { is_inert: form.inert || facts.contains_key("name"), facts }
    }

    pub fn name(&self) -> Option<&str> {
        self.facts.get("name").map(String::as_str)
    }

    pub fn text(&self) -> &str {
        &self.facts["text"]
    }

    /// Whether it can take so many arguments, as far as its parameters tell.
    pub fn takes(&self, count: usize) -> bool {
        let Some(parameters) = self.facts.get("parameters") else { return true };
        let (mut depth, mut most) = (0, usize::from(!parameters.trim().is_empty()));
        for character in parameters.replace("->", "").replace("=>", "").chars() {
            match character {
                '(' | '[' | '{' | '<' => depth += 1,
                ')' | ']' | '}' | '>' => depth -= 1,
                ',' if depth == 0 => most += 1,
                _ => {}
            }
        }
        let has_defaults = parameters.contains('=');
        count == most || (has_defaults && count < most) || parameters.contains("...")
    }
}

impl Outline {
    /// Gives nothing if there is no function to judge. `named` is the one that settings ask for.
    pub fn of(source: &str, footer: &Footer, named: Option<&str>) -> Option<Outline> {
        let syntax = &footer.syntax;
        let mut parts = Parts::of(source, footer);
        if syntax.program.iter().any(|sign| sign.is_found_in(&parts.skeleton)) {
            return None;
        }
        let mut imports = parts.imports();
        let rest = parts.without(|_, statement| statement.is_import);
        let inner = syntax.unwrap.as_ref().and_then(|wrapper| wrapper.rewrite(rest.trim(), "$1"));
        if let Some(inner) = &inner {
            parts = Parts::of(inner, footer);
            imports += &parts.imports();
        }

        let (functions, bare) = match named {
            Some(name) => (Vec::from_iter(parts.definition(name)), None),
            None => parts.entries(footer),
        };
        let is_taken = |place, statement: &Statement| {
            statement.is_import || bare.as_ref().is_some_and(|bare| bare.contains(&place))
        };
        let mut statements = parts.statements.iter().enumerate();
        let is_only_functions = statements.all(|(at, it)| is_taken(at, it) || it.name().is_some());
        let code = parts.without(is_taken);
        (!functions.is_empty()).then_some(Outline { imports, code, functions, is_only_functions })
    }
}

/// Code and its statements.
struct Parts<'a> {
    code: &'a str,
    /// Without comments.
    plain: String,
    /// Without quoted texts too.
    skeleton: String,
    statements: Vec<Statement<'a>>,
}

impl<'a> Parts<'a> {
    fn of(code: &'a str, footer: &'a Footer) -> Parts<'a> {
        let (plain, skeleton) = footer.syntax.blanked(code);
        let splitter =
            Splitter { syntax: &footer.syntax, forms: &footer.forms, skeleton: &skeleton };
        Parts { code, plain, statements: splitter.statements(), skeleton }
    }

    fn text(&self, statement: &Statement) -> &str {
        &self.code[statement.range.clone()]
    }

    fn imports(&self) -> String {
        let imports = self.statements.iter().filter(|statement| statement.is_import);
        imports.flat_map(|import| [self.text(import), "\n"]).collect()
    }

    /// The code less some statements, each with its semicolon.
    fn without(&self, is_taken: impl Fn(usize, &Statement) -> bool) -> String {
        let (mut kept, mut from) = (String::new(), 0);
        for (place, statement) in self.statements.iter().enumerate() {
            if is_taken(place, statement) {
                kept += &self.code[from..statement.range.start];
                from = statement.range.end;
                from += usize::from(self.skeleton[from..].starts_with(';'));
            }
        }
        kept + &self.code[from..]
    }

    fn definition(&self, name: &str) -> Option<Function> {
        let statement = self.statements.iter().rfind(|it| it.name() == Some(name))?;
        let (form, mut groups) = statement.function.clone()?;
        // Overloads may take any number of arguments.
        if self.statements.iter().filter(|it| it.name() == Some(name)).count() > 1 {
            groups.remove("parameters");
        }
        Some(Function::new(form, groups, self.text(statement)))
    }

    /// The functions to judge, and the places of the statements that a bare one is made of.
    fn entries(&self, footer: &Footer) -> (Vec<Function>, Option<std::ops::Range<usize>>) {
        let is_bare = |it: &Statement| it.function.is_some() && it.name().is_none();
        if let Some(place) = self.statements.iter().rposition(is_bare) {
            let statement = &self.statements[place];
            let function = statement
                .function
                .clone()
                .map(|(form, groups)| Function::new(form, groups, self.text(statement)));
            return (Vec::from_iter(function), Some(place..place + 1));
        }
        let named =
            self.unused_names(&footer.syntax).into_iter().filter_map(|name| self.definition(name));
        let named = Vec::from_iter(named);
        let Some(last) = self.statements.iter().rposition(|statement| !statement.is_import) else {
            return (named, None);
        };
        if !named.is_empty() {
            return (named, None);
        }
        let range = self.statements[last].range.clone();
        if let Some((form, groups)) =
            form_at(&footer.forms, &self.skeleton[range.clone()], Extent::Last)
        {
            return (vec![Function::new(form, groups, &self.code[range])], Some(last..last + 1));
        }
        let all = self.without(|_, statement| statement.is_import);
        let whole = form_at(&footer.forms, all.trim_start(), Extent::All);
        let function = whole.map(|(form, groups)| Function::new(form, groups, &all));
        (Vec::from_iter(function), Some(0..self.statements.len()))
    }

    /// The functions that nothing uses but those that they use in turn, last defined first.
    fn unused_names(&self, syntax: &Syntax) -> Vec<&str> {
        let mut names = Vec::from_iter(self.statements.iter().rev().filter_map(Statement::name));
        let mut seen = BTreeSet::new();
        names.retain(|name| seen.insert(*name));
        let fold = |text: &str| if syntax.ignores_case { text.to_lowercase() } else { text.into() };
        // Under no name stands all the code that defines no function.
        let mut uses: BTreeMap<Option<&str>, BTreeSet<&str>> = BTreeMap::new();
        for statement in self.statements.iter().filter(|statement| !statement.is_import) {
            let text = fold(&self.plain[statement.range.clone()]);
            let used = names.iter().filter(|name| mentions(&text, &fold(name)));
            uses.entry(statement.name()).or_default().extend(used);
        }
        let reach = |from: &Option<&str>| {
            let (mut reached, mut left) = (BTreeSet::new(), Vec::from_iter(&uses[from]));
            while let Some(name) = left.pop() {
                left.extend(uses[&Some(*name)].iter().filter(|_| !reached.contains(name)));
                reached.insert(*name);
            }
            reached
        };
        let reached: BTreeMap<_, _> = uses.keys().map(|from| (*from, reach(from))).collect();
        names.retain(|name| {
            let mut users = reached.iter().filter(|(_, used)| used.contains(name));
            users.all(|(user, _)| user.is_some_and(|user| reached[&Some(*name)].contains(user)))
        });
        names
    }
}

/// A name is found as a word, also after a digit as in Julia's `2f(n)`, and an operator anywhere.
fn mentions(text: &str, name: &str) -> bool {
    if word_length(name) < name.len() {
        return text.contains(name);
    }
    let words = text.split(|character: char| !character.is_alphanumeric() && character != '_');
    words.map(|word| word.trim_start_matches(char::is_numeric)).any(|word| word == name)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::language::Languages;

    /// Each function's name, or its text if it is bare.
    fn functions(language: &str, source: &str) -> Vec<String> {
        let languages = Languages::built_in();
        let recipe = languages.named(language).unwrap().function.as_ref().unwrap();
        let outline = Outline::of(source, recipe.footer.as_ref().unwrap().table(), None);
        let functions = outline.into_iter().flat_map(|outline| outline.functions);
        functions.map(|function| function.name().unwrap_or(function.text()).into()).collect()
    }

    #[test]
    fn a_helper_is_never_the_function_to_judge() {
        for (language, source, expected) in [
            ("java", "int f(int n){return g(n);}int g(int n){return n;}", &["f"][..]),
            ("java", "int g(int n)\n{return n;}\nn->g(n)// g(", &["n->g(n)"]),
            ("java", "n->g(n+\"};\")\nint g(String s){return 1;}", &["n->g(n+\"};\")"]),
            ("java", "int f(int n){return g(n);}int g(int n){return f(n);}", &["g", "f"]),
            ("java", "class A{int g(){return 1;}int f(){return g();}}", &["f"]),
            ("java", "class A{static int f(){return 1;}static void main(String[]a){}}", &[]),
            ("php", "function g($n){return$n;}function f($n){return G($n)+1;}", &["f"]),
            ("lisp", "(DEFUN G(N)N)(defun f(n)(1+(g n)))", &["f"]),
            ("lisp", "(let((k 2))(lambda(n)(* n k)))", &["(let((k 2))(lambda(n)(* n k)))"]),
            ("php", "function g($n){return$n;}echo g($argv[1])+1;", &[]),
            ("php", "<?function g($n){return$n;}$f=fn($a)=>array_map('g',$a);?>", &["f"]),
            ("rust", "fn g(n:u8)->u8{n}|n|if n>0{g(n)}else{2}", &["|n|if n>0{g(n)}else{2}"]),
            ("cpp", "#import<ios>\nint t[]={1},n;f(int a){return a?f(a-1):*t;}", &["f"]),
        ] {
            assert_eq!(functions(language, source), expected, "{source}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, ..crate::seeded() })]

        #[test]
        fn any_source_is_outlined_without_a_panic(
            source in r##"(fn |int |f|é|->|=|\$|[(){}\[\];,|*'"#/\\\n ]|import |end){0,24}"##
        ) {
            for language in Languages::built_in().iter() {
                if language.function.iter().any(|recipe| recipe.footer.is_some()) {
                    let found = functions(&language.id, &source);
                    prop_assert!(found.iter().all(|function| !function.is_empty()));
                }
            }
        }
    }
}
