//! A source file, with its language and its settings.

use std::sync::{Arc, LazyLock};

use super::code_page::CodePage;
use super::footer::FooterKey;
use super::pattern::Pattern;
use super::recipe::Recipe;
use super::table::Language;
use crate::model::{Form, Settings, StatedLimits, Words};
use crate::reading::{Container, Habit, Habits};

/// A program to be run: an answer, or one of a challenge's helpers.
#[derive(Clone, Debug)]
pub struct Source {
    /// As the user knows it.
    pub path: String,
    /// The counted bytes.
    pub code: Vec<u8>,
    pub language: Arc<Language>,
    pub settings: Settings,
    /// Files that lie beside it, by name. Only helpers have any.
    pub companions: Vec<(String, Vec<u8>)>,
    /// Those of the challenge that it answers.
    pub limits: StatedLimits,
}

impl Source {
    /// For a language's commands that concern no answer.
    pub(super) fn empty(language: &Arc<Language>) -> Source {
        let (path, code, settings, companions, limits) = Default::default();
        Source { path, code, language: Arc::clone(language), settings, companions, limits }
    }

    /// The language as a golfer names it: `Perl -p`.
    pub fn language_title(&self) -> String {
        let flags = self.settings.flags.as_ref().map(Words::to_string).unwrap_or_default();
        format!("{} {flags}", self.language.name).trim_end().into()
    }

    /// A fixed name, so that the real one cannot hold data.
    pub(super) fn file_name(&self) -> String {
        self.language
            .extensions
            .first()
            .map_or("answer".into(), |extension| format!("answer.{extension}"))
    }

    /// The code between its header and footer, on its own lines unless the header ends in `=`.
    pub(super) fn text(&self) -> Vec<u8> {
        let header = self.settings.header.as_deref().unwrap_or("");
        let footer = self.settings.footer.as_deref().unwrap_or("");
        let gap = |needed: bool| if needed { "\n" } else { "" }.as_bytes();
        let before = gap(!header.is_empty() && !header.ends_with(['\n', '=']));
        let after = gap(!footer.is_empty() && !footer.starts_with('\n'));
        let page = CodePage::of(&self.language, &self.settings);
        let code = page.map_or(self.code.as_slice().into(), |page| page.runnable(&self.code));
        [header.as_bytes(), before, &code, after, footer.as_bytes()].concat()
    }

    /// The counted code as characters. Each byte is one if there is no other way to read it.
    pub fn characters(&self) -> String {
        match CodePage::of(&self.language, &self.settings) {
            Some(page) => page.readable(&self.code),
            None => String::from_utf8(self.code.clone())
                .unwrap_or_else(|_| self.code.iter().copied().map(char::from).collect()),
        }
    }

    /// The forms that it may have, in the order to try them.
    pub fn forms(&self) -> Vec<Form> {
        let settings = &self.settings;
        match settings.form {
            Some(form) => vec![form],
            None if settings.function.is_some() => vec![Form::Function],
            None if (settings.via.is_some() && settings.is_own("via"))
                || settings.command.is_some()
                || self.language.function.is_none() =>
            {
                vec![Form::Program]
            }
            None if self.has_program_flag() => vec![Form::Program],
            None => Form::ALL.into(),
        }
    }

    /// Whether its flags could carry code or data that costs no bytes. Gives nothing if its
    /// language does not say which flags rank.
    pub fn flags_hold_code(&self) -> Option<bool> {
        let code = String::from_utf8_lossy(&self.code);
        Some(!self.language.ranked_flags.as_ref()?.allow(self.settings.flag_words(), &code))
    }

    /// Its flags as its interpreter gets them.
    pub(super) fn flags_to_run(&self) -> Vec<String> {
        let rewrite = |flag: &String| {
            let mut rewrites = self.language.flag_rewrites.iter();
            match rewrites.find_map(|(pattern, words)| pattern.rewrite(flag, words)) {
                Some(words) => words.split_whitespace().map(Into::into).collect(),
                None => vec![flag.clone()],
            }
        };
        self.settings.flag_words().iter().flat_map(rewrite).collect()
    }

    fn has_program_flag(&self) -> bool {
        let Some(pattern) = &self.language.program_flags else { return false };
        self.settings.flag_words().iter().any(|flag| pattern.is_found_in(flag))
    }

    pub fn containers(&self) -> &[Container] {
        self.language.function.as_ref().map_or(&[], |recipe| &recipe.containers)
    }

    /// Those of its language and of that language's driver.
    pub fn habits(&self) -> Habits {
        let mut habits = self.language.habits.clone();
        habits.extend(self.language.function.iter().flat_map(|recipe| &recipe.habits));
        let query = self.language.reads_query.as_ref();
        habits.extend(query.filter(|sign| self.shows(sign)).map(|_| Habit::Query));
        Habits::of(&habits)
    }

    pub fn has_live_driver(&self) -> bool {
        self.language.function.iter().any(|recipe| recipe.live || recipe.footer.is_some())
    }

    /// Whether its function may be given the same arguments with several types.
    pub fn has_variants(&self) -> bool {
        self.language.function.iter().flat_map(|recipe| &recipe.footer).any(FooterKey::has_variants)
    }

    /// Whether it looks like a function, though its language cannot run one.
    pub fn is_uncallable_function(&self) -> bool {
        self.language.function.is_none()
            && self.language.function_sign.as_ref().is_some_and(|sign| self.shows(sign))
    }

    pub fn may_read_arguments(&self) -> bool {
        self.settings.command.is_some()
            || self.language.reads_arguments.as_ref().is_none_or(|sign| self.shows(sign))
    }

    /// Whether it names chance, the clock or an address. This is a guess, which errs towards yes.
    pub fn may_be_random(&self) -> bool {
        static CHANCE: LazyLock<Pattern> = LazyLock::new(|| {
            let words = r"(?i)rand|secrets|crypto|sample|shuffle|pick|roll|time|date|clock|now|pid";
            format!(r"{words}|hash|\bid\b|\$\$").into()
        });
        self.shows(&CHANCE)
    }

    fn shows(&self, sign: &Pattern) -> bool {
        sign.is_found_in(&String::from_utf8_lossy(&self.text()))
    }

    /// Whether a text on standard error is its runtime's report of an error.
    pub fn is_complaint(&self, stderr: &str) -> bool {
        stderr.contains(&self.file_name()) || self.language.reports_uncaught(stderr)
    }

    /// A recipe whose `run` is filled in, or nothing if the language has no such form.
    pub(super) fn recipe(&self, form: Form) -> Option<Recipe> {
        let language = &self.language;
        let program = match &self.settings.command {
            Some(command) => Recipe { run: Some(command.clone()), ..Recipe::default() },
            None => language.program_recipe(),
        };
        let mut recipe = match (form, &language.function) {
            (Form::Program, _) => program,
            (Form::Function, Some(recipe)) if recipe.footer.is_some() => {
                recipe.clone().with_footer(program)
            }
            (Form::Function, Some(recipe)) if recipe.run.is_some() => recipe.clone(),
            (Form::Function, recipe) => recipe.clone()?.with_driver(program)?,
        };
        if let Some(warm) = language.warm.as_ref().filter(|_| self.settings.command.is_none()) {
            let code = self.text_with_companions();
            recipe.warm = warm.command(form, &self.flags_to_run(), &code).cloned();
            if recipe.warm.is_some() {
                recipe.runs_per_seed = warm.runs_per_seed(form, &code);
                recipe.warm_setup = warm.setup.clone().filter(|_| form == Form::Function);
                recipe.files.extend_from_slice(&warm.files);
            }
        }
        Some(recipe)
    }

    fn text_with_companions(&self) -> String {
        let mut text = self.text();
        for (_, content) in &self.companions {
            text.push(b'\n');
            text.extend(content);
        }
        String::from_utf8_lossy(&text).into()
    }
}

#[cfg(test)]
mod tests {
    use super::super::languages::Languages;
    use super::*;

    fn hold_code(language: &Arc<Language>, flags: &str) -> Option<bool> {
        let flags = Some(Words::split(flags).unwrap());
        let settings = Settings { flags, ..Settings::default() };
        Source { settings, ..Source::empty(language) }.flags_hold_code()
    }

    /// Each row is a language's key and its sets of flags, parted by ` | `.
    fn assert_all(expected: bool, rows: &[(&str, &str)]) {
        let languages = Languages::built_in();
        for (id, sets) in rows {
            for flags in sets.split(" | ") {
                let language = languages.named(id).unwrap();
                assert_eq!(hold_code(language, flags), Some(expected), "{id} {flags}");
            }
        }
    }

    #[test]
    fn flags_that_golfers_use_rank_however_long_they_are() {
        assert_all(
            false,
            &[
                ("perl", "-p | -pl | -0777 | -p0 | -F, | -F | -lF/,/ | -apl012 | -nE | -pF'\\s+'"),
                ("perl", "-M5.010 | -Mbigint -p | -MList::Util=sum,max,uniq -pa | -Mntheory=:all"),
                ("perl", "-MList::Util+max | '-MPOSIX ceil' | '-Mfeature qw/say state/'"),
                ("perl", "-MPOSIX | -M'List::Util qw(sum max)' | -Mfeature=say | -F' ' | -CSD"),
                ("ruby", "-p | -nl | -rprime | -r prime -rbigdecimal/util | -naF, | -W0"),
                ("c", "-lm | -O2 | -m32 | -std=c99 -funsigned-char -lgmp | -zexecstack"),
                ("c", "-Wno-error=implicit-int -fwrapv | -fno-strict-aliasing -Wall"),
                ("cpp", "-std=c++20 -O3 | -fpermissive -fconcepts"),
                ("fortran", "-ffree-line-length-none -fdefault-integer-8"),
                ("sed", "-rn | -E -z"),
                ("jq", "-sR | -Rr | --raw-input --slurp --raw-output"),
                ("vyxal", "j | -Ṁr | a s"),
                ("perl", "-pl40 | -00 | -040 -l012 | -F: | -F/\\\\W/"),
                ("awk", "-F, | -F- | -vOFS=, | -F ' ' | -M | -vRS=' ' | -v ORS="),
                ("haskell", "-XNoMonomorphismRestriction -XLambdaCase"),
                ("php", "-F | -nR | -d error_reporting=0"),
                ("python", "-u"),
                ("gp", "-s 500000000 | -q -s1024M"),
                ("javascript", "--stack-size=65500 --max-old-space-size=4096"),
                ("zsh", "-e | --extendedglob | -o forcefloat | -F | -oNO_GLOB | --sh-word-split"),
            ],
        );
    }

    #[test]
    fn a_list_of_imports_ranks_only_where_the_code_uses_them() {
        let perl = Source::empty(Languages::built_in().named("perl").unwrap());
        for flags in [
            "-MList::Util=first,head,tail,any,all",
            "-M'List::Util qw(first head tail any all)'",
            "-MList::Util=first,head,tail -MList::Util+any -MPOSIX=ceil",
        ] {
            let settings =
                Settings { flags: Some(Words::split(flags).unwrap()), ..Settings::default() };
            let with = |code: &str| Source {
                code: code.into(),
                settings: settings.clone(),
                ..perl.clone()
            };
            assert_eq!(with("print sort keys%::").flags_hold_code(), Some(true), "{flags}");
            assert_eq!(with("print head 1,tail 2,<>").flags_hold_code(), Some(false), "{flags}");
        }
    }

    #[test]
    fn flags_that_can_carry_code_or_data_do_not() {
        assert_all(
            true,
            &[
                ("perl", "'-M5;print 2*<>' | -eprint | -E say | -pe '$_*=2' | -i2718 | -F/(?{1})/"),
                ("perl", "-Mconstant=a,42 | '-MPOSIX;die' | -MList::Util=sum}); | -s -- -x=1"),
                ("perl", "'-MList::Util die()' | '-p -i' | -p -l -p -l -p -l -p -l -p | -pFdata"),
                ("perl", "-M-POSIX=x7072696e74 | -m-List::Util=x32 | -MList::Util::XS=data"),
                ("perl", "'-MPOSIX qw/a' -Mdata | '-MPOSIX qw(a/' -Mdata | '-MPOSIX qw/a)' -Mdata"),
                ("perl", "'-Mfeature qw/say' -Mdata | '-Mfeature qw(say/' -Mdata"),
                ("perl", "-M-experimental=x70,x72 | -MPOSIX=0 | -M5.1.2.300 | -M-5.010"),
                ("perl", "-MList::Util::XS+getc | -MList::Util+print | '-MPOSIX chop'"),
                ("perl", &format!("-MText::{}", "a".repeat(80))),
                ("perl", "-i% | -p -iy -i/ | -F, -F: | -nF, -pF/-/ | -FϨ"),
                ("perl", "-Fa | -nl041 | -p0141 | -l71"),
                ("awk", "-vORS=! | -vRS=a | -Fa | -vOFS=0"),
                ("ruby", "-p0141 | -naFa | -i% | -F, -F: | -adlnp -swUa"),
                ("awk", "-F, -F : | -FϨ | -vRS=, -vFS=: | -vRS=data"),
                ("c", "-Wno-data | -ffixed-data | -frecord-gcc-switches"),
                ("haskell", "-Wno-data | -fno-warn-data"),
                ("fortran", "-ffixed-data"),
                ("scala", "-language:data"),
                ("dc", "-e?2*p | -e p | --expression=p"),
                ("python", "-cprint(1) | -c 1 | -mthis | -Xdata | -Wdata | word"),
                ("c", "-Df=g | -D f | -DX | -include stdio.h | -Wl,--defsym=a=1 | @file | x.c"),
                ("javascript", "'-p prompt()*2' | -p 1 | --eval=1 | --title=data | -r fs"),
                ("javascript", "--stack-size=2718281 --stack-size=8284590"),
                ("awk", "-v a=1 | -va=1 | -e 1 | -Fdata | -F data | {print}"),
                ("ruby", "-ep | -e p | -idata | -pFdata | -s -- -x"),
                ("sed", "-es/a/b/ | -e p | s/a/b/"),
                ("jq", "--arg a b | . | -n 1"),
                ("bash", "-c ls | -s | -v | -ex | -o noexec | -o verbose"),
                ("zsh", "-nv | -x | --verbose | -o xtrace | --nO_a_Ll_eX__poRt"),
                ("zsh", "-c ls | -fc ls | -20261230 | -adefg -hklmn"),
                ("gp", "-s 20261230"),
                ("lua", "-eprint() | -lm=math"),
                ("php", "-r echo | -d auto_prepend_file=x | -Becho"),
                ("haskell", "-Df=id | -e 1 | -pgmF x | -main-is f"),
                ("vyxal", "e | 1234 | sssssssssssss | CMoZjLRs ODjWajLl | CMoZj LRsO"),
                ("r", "-e 1"),
                ("raku", "-esay | -e say"),
                ("rust", "--cfg a"),
                ("java", "-Da=b"),
            ],
        );
    }

    /// That `-e` would take the next flag for the code, and the source for its input.
    #[test]
    fn no_flag_that_ranks_is_run_with_an_e_at_its_end() {
        let switches = ["", "p", "n", "l", "0", "w", "s", "U", "W0", "Ku", "Ke", "C", "a", "T"];
        for id in ["perl", "ruby", "raku"] {
            let language = Arc::clone(Languages::built_in().named(id).unwrap());
            for (one, other) in switches.iter().flat_map(|one| switches.map(|other| (one, other))) {
                let flags = Some(Words::split(&format!("-{one}{other}e")).unwrap());
                let settings = Settings { flags, ..Settings::default() };
                let source = Source { settings, ..Source::empty(&language) };
                let bare =
                    Vec::from_iter([format!("-{one}{other}")].into_iter().filter(|it| it != "-"));
                if source.flags_hold_code() == Some(false) {
                    assert_eq!(source.flags_to_run(), bare, "{id}");
                }
            }
        }
    }

    #[test]
    fn every_built_in_language_says_which_flags_rank_and_another_need_not() {
        for language in Languages::built_in().iter() {
            assert_eq!(hold_code(language, ""), Some(false), "{}", language.id);
            assert_eq!(hold_code(language, "'print(1)'"), Some(true), "{}", language.id);
        }
        assert_eq!(hold_code(&Arc::default(), "-x"), None);
    }
}
