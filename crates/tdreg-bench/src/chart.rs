//! The speed-ups as an SVG bar chart, on a logarithmic scale.

use std::fmt;

use crate::row::{Goal, Row, Unit, rounded};

const WIDTH: f64 = 900.0;
const LABELS: f64 = 370.0;
const VALUES: f64 = 190.0;
const TIMES: f64 = WIDTH - 122.0;
const TOP: f64 = 76.0;
const PITCH: f64 = 24.0;
const BAR: f64 = 14.0;

const INK: &str = "#1f2328";
const FAINT_INK: &str = "#656d76";
const MET: &str = "#2f6fb3";
const MISSED: &str = "#d9822b";

pub struct Chart<'a> {
    /// Each row with its gain.
    bars: Vec<(&'a Row, f64)>,
    /// The gains at the two ends of the axis.
    least: f64,
    most: f64,
}

impl<'a> Chart<'a> {
    /// A bar for each of the main rows that compares tdreg's time with LLVM's.
    pub fn new(rows: &'a [Row]) -> Self {
        let is_race = |row: &&Row| {
            !row.is_detail && row.unit == Unit::Seconds && !matches!(row.goal, Goal::Cost(_))
        };
        let bars: Vec<_> =
            rows.iter().filter(is_race).filter_map(|row| Some((row, row.gain()?))).collect();
        let gains = bars.iter().flat_map(|&(row, gain)| [Some(gain), goal(row)]).flatten();
        let (least, most) = (gains.clone().fold(1.0, f64::min), gains.fold(10.0, f64::max));
        Self { bars, least, most }
    }

    fn x(&self, gain: f64) -> f64 {
        let share = (gain / self.least).ln() / (self.most / self.least).ln();
        (LABELS + share * (WIDTH - LABELS - VALUES)).round()
    }

    fn axis(&self, f: &mut fmt::Formatter<'_>, bottom: f64) -> fmt::Result {
        let ticks = [0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0].into_iter();
        for tick in ticks.filter(|tick| (self.least..=self.most).contains(tick)) {
            let (x, y) = (self.x(tick), TOP - 6.0);
            writeln!(f, r##"<path d="M{x} {TOP}V{bottom}" stroke="#d8dee4"/>"##)?;
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" text-anchor="middle" fill="{FAINT_INK}">{tick}x</text>"#
            )?;
        }
        Ok(())
    }

    fn bar(&self, f: &mut fmt::Formatter<'_>, row: &Row, gain: f64, middle: f64) -> fmt::Result {
        let (start, end, text) = (self.x(1.0), self.x(gain), middle + 4.0);
        let label = row.what.replace('`', "").replace('&', "&amp;").replace('<', "&lt;");
        let colour = if row.misses_goal() || gain < 1.0 { MISSED } else { MET };
        writeln!(f, r#"<text x="{}" y="{text}" text-anchor="end">{label}</text>"#, LABELS - 10.0)?;
        writeln!(
            f,
            r#"<path d="M{start} {middle}H{end}" stroke="{colour}" stroke-width="{BAR}"/>"#
        )?;
        if let Some(x) = goal(row).map(|goal| self.x(goal)) {
            writeln!(
                f,
                r#"<path d="M{x} {}v20" stroke="{INK}" stroke-width="2"/>"#,
                middle - 10.0
            )?;
        }
        let (ours, theirs) = (row.unit.show(row.ours), row.unit.show(row.ours * gain));
        let (x, gain) = (TIMES - 10.0, rounded(gain));
        writeln!(
            f,
            r#"<text x="{x}" y="{text}" text-anchor="end" font-weight="bold">{gain}x</text>"#
        )?;
        writeln!(f, r#"<text x="{TIMES}" y="{text}" fill="{FAINT_INK}">{ours} / {theirs}</text>"#)
    }
}

impl fmt::Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bottom = TOP + PITCH * self.bars.len() as f64;
        let height = bottom + 14.0;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{INK}">
<rect width="100%" height="100%" fill="white"/>
<text x="16" y="24" font-size="16" font-weight="bold">How many times faster than LLVM</text>
<text x="16" y="42" fill="{FAINT_INK}">The scale is logarithmic. A black mark is a goal, and an orange bar misses it or is slower than LLVM.</text>
<text x="{}" y="{}" fill="{FAINT_INK}">tdreg / LLVM</text>"#,
            TIMES,
            TOP - 6.0
        )?;
        self.axis(f, bottom)?;
        for (position, &(row, gain)) in self.bars.iter().enumerate() {
            self.bar(f, row, gain, TOP + PITCH * (position as f64 + 0.5))?;
        }
        writeln!(f, "</svg>")
    }
}

fn goal(row: &Row) -> Option<f64> {
    if let Goal::Gain(least) = row.goal { Some(least) } else { None }
}
