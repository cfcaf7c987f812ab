//! The ways to damage a function.

use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use regex_lite::Regex;

use crate::corpus::Vocabulary;

macro_rules! patterns {
    ($($visibility:vis $name:ident = $pattern:literal;)*) => {$(
        $visibility static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));
    )*};
}

patterns! {
    pub CLASS = r"(%\w+)(?:\.\w+)?:([a-z]\w*)(?:[ ,]|$)";
    pub PHYSICAL = r"\$\w+";
    CLASS_ROW = r"id: *(\d+), *class: *([a-z]\w*)";
    INPUT = r"(?:renamable )?(?:\$\w+|%\d+|%[a-zA-Z]\w*(?:,|$))";
    LIVE_IN = r"\$[\w:]+,?";
    IMPLICIT = r", implicit[^,:{]*[^,:{ ]| implicit[^,:{]*(?:,|$)";
    TIE = r"\(tied-def (\d+)\)";
    NUMBER = r"\d+";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mutation {
    WrongClass,
    DroppedDef,
    DroppedLiveIn,
    EarlyKill,
    BrokenTie,
    DroppedImplicit,
}

/// A function, and what to damage it with.
pub struct Victim<'a> {
    pub lines: Vec<String>,
    pub words: &'a Vocabulary,
    pub rng: &'a mut Rng,
}

impl Mutation {
    pub const ALL: [Self; 6] = [
        Self::WrongClass,
        Self::DroppedDef,
        Self::DroppedLiveIn,
        Self::EarlyKill,
        Self::BrokenTie,
        Self::DroppedImplicit,
    ];

    /// Damages the function, if it offers a place for this.
    pub fn apply(self, victim: &mut Victim) -> Option<()> {
        let tracks = |line: &String| line.contains("tracksRegLiveness") && line.contains("true");
        match self {
            Self::WrongClass if victim.rng.bool() => victim.change_class(),
            Self::WrongClass => victim.change_register(),
            Self::BrokenTie => victim.break_tie(),
            Self::DroppedImplicit => victim.delete(|_| true, &IMPLICIT),
            _ if !victim.lines.iter().any(tracks) => None,
            Self::DroppedDef => victim.drop_def(),
            Self::DroppedLiveIn => victim.delete(|line| line.contains("liveins:"), &LIVE_IN),
            Self::EarlyKill => victim.kill_early(),
        }
    }
}

impl Victim<'_> {
    /// Gives a virtual register another class, wherever its class is written.
    fn change_class(&mut self) -> Option<()> {
        let mut places = Vec::new();
        for (line, text) in self.lines.iter().enumerate() {
            for found in CLASS.captures_iter(text).chain(CLASS_ROW.captures_iter(text)) {
                places.push((
                    found[1].trim_start_matches('%').to_owned(),
                    line,
                    found.get(2)?.range(),
                ));
            }
        }
        let reg = self.rng.choice(&places)?.0.clone();
        let class = self.rng.choice(&self.words.classes)?;
        for (_, line, range) in places.into_iter().rev().filter(|place| place.0 == reg) {
            self.lines[line].replace_range(range, class);
        }
        Some(())
    }

    fn change_register(&mut self) -> Option<()> {
        let (line, range) = self.pick(|text| {
            let explicit = text.split("implicit").next().filter(|_| !text.contains("liveins:"));
            ranges(&PHYSICAL, explicit.unwrap_or_default())
        })?;
        self.lines[line].replace_range(range, self.rng.choice(&self.words.registers)?);
        Some(())
    }

    fn drop_def(&mut self) -> Option<()> {
        let writes = |text: &str| text.contains(" = ") || text.contains("implicit-def");
        let whole = |text: &str| (writes(text) && !text.contains('{')).then_some(0..text.len());
        let (line, _) = self.pick(|text| Vec::from_iter(whole(text)))?;
        self.lines.remove(line);
        Some(())
    }

    /// Marks a read as the last, where the register is named again further on.
    fn kill_early(&mut self) -> Option<()> {
        let (line, range) = self.pick(|text| {
            let inputs = text.find(" = ").unwrap_or(0);
            let mut found =
                if text.contains("liveins:") { Vec::new() } else { ranges(&INPUT, text) };
            found.retain(|it| {
                let flags = text[..it.start].rsplit(',').next().unwrap_or_default();
                it.start > inputs
                    && !["killed", "def ", "dead"].iter().any(|flag| flags.contains(flag))
            });
            found
        })?;
        let name = self.lines[line][range.clone()].trim_start_matches("renamable ");
        self.lines[line + 1..].iter().find(|later| later.contains(name.trim_end_matches(',')))?;
        self.lines[line].insert_str(range.start, "killed ");
        Some(())
    }

    /// Renumbers a written tie, or an input that is the same physical register as the result.
    fn break_tie(&mut self) -> Option<()> {
        let (line, range) = self.pick(|text| {
            let mut found = ranges(&TIE, text);
            if let Some((results, _)) = text.split_once(" = ")
                && let Some(result) = PHYSICAL.find(results)
            {
                let inputs = PHYSICAL.find_iter(text).skip(1);
                found.extend(
                    inputs.filter(|it| it.as_str() == result.as_str()).map(|it| it.range()),
                );
            }
            found
        })?;
        let old = &self.lines[line][range.clone()];
        let new = match TIE.is_match(old) {
            true => format!("(tied-def {})", self.rng.u8(..6)),
            false => self.register_like(old.to_owned())?,
        };
        self.lines[line].replace_range(range, &new);
        Some(())
    }

    /// Another register whose name has the same form, and so probably the same class.
    fn register_like(&mut self, reg: String) -> Option<String> {
        let form = |name: &str| {
            let numberless = NUMBER.replace_all(name, "#");
            if numberless.contains('#') {
                numberless.into_owned()
            } else {
                format!("{:.2}{}", name, name.len())
            }
        };
        let alike = self.words.registers.iter().filter(|it| **it != reg && form(it) == form(&reg));
        self.rng.choice(alike.collect::<Vec<_>>()).cloned()
    }

    fn delete(&mut self, is_candidate: impl Fn(&str) -> bool, pattern: &Regex) -> Option<()> {
        let (line, range) =
            self.pick(|text| if is_candidate(text) { ranges(pattern, text) } else { Vec::new() })?;
        let text = &mut self.lines[line];
        text.replace_range(range, "");
        text.truncate(text.trim_end_matches([' ', ',']).len());
        Some(())
    }

    /// One of the places that `find` offers in the lines of the body.
    fn pick(&mut self, find: impl Fn(&str) -> Vec<Range<usize>>) -> Option<(usize, Range<usize>)> {
        let body = self.lines.iter().enumerate().skip_while(|(_, text)| !text.contains("bb."));
        let places = body.flat_map(|(line, text)| {
            let code = text.split(';').next().unwrap_or_default();
            find(code).into_iter().map(move |range| (line, range))
        });
        self.rng.choice(places.collect::<Vec<_>>())
    }
}

fn ranges(pattern: &Regex, text: &str) -> Vec<Range<usize>> {
    pattern.find_iter(text).map(|found| found.range()).collect()
}
