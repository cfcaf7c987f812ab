//! The results as Markdown, inside a page that is otherwise written by hand.

use std::path::Path;
use std::{fmt, fs, io};

use crate::chart::Chart;
use crate::groups::Group;
use crate::row::Row;

const BEGIN: &str = "<!-- tdreg-bench: begin -->";
const END: &str = "<!-- tdreg-bench: end -->";
const HEADER: &str = "| What | tdreg | Beside | Which is | Ratio | Goal |\n|-|-:|-:|-|-:|-|";

pub struct Page {
    method: String,
    pub rows: Vec<Row>,
    pub failed: Vec<Group>,
}

impl Page {
    pub fn new(method: String) -> Self {
        Self { method, rows: Vec::new(), failed: Vec::new() }
    }

    /// Puts the results in the page at `path`, and the chart beside it.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let chart = path.with_extension("svg");
        fs::write(&chart, Chart::new(&self.rows).to_string())?;
        let old = if path.exists() { fs::read_to_string(path)? } else { String::new() };
        let link = chart.file_name().unwrap_or_default().display();
        fs::write(path, replace_results(&old, &format!("![Speed-ups over LLVM]({link})\n\n{self}")))
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (details, main): (Vec<_>, Vec<_>) = self.rows.iter().partition(|row| row.is_detail);
        writeln!(f, "{}\n\n{HEADER}", self.method)?;
        main.iter().try_for_each(|row| writeln!(f, "{row}"))?;
        for group in &self.failed {
            writeln!(f, "| `{group}` | **failed** | | | | |")?;
        }
        if !details.is_empty() {
            writeln!(f, "\n<details><summary>The rows behind the means</summary>\n\n{HEADER}")?;
            details.iter().try_for_each(|row| writeln!(f, "{row}"))?;
            writeln!(f, "\n</details>")?;
        }
        Ok(())
    }
}

/// `page` with `results` between its markers, or at its end if it has none.
fn replace_results(page: &str, results: &str) -> String {
    let (before, rest) = page.split_once(BEGIN).unwrap_or((page, ""));
    let after = rest.split_once(END).map_or("\n", |(_, after)| after);
    format!("{before}{BEGIN}\n{results}{END}{after}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_text_around_the_results_is_kept() {
        let first = replace_results("# Title\n", "old\n") + "More.\n";
        let second = replace_results(&first, "new\n");
        assert_eq!(second, format!("# Title\n{BEGIN}\nnew\n{END}\nMore.\n"));
    }
}
