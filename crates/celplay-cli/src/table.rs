use crate::report::plain;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// One long cell must not push every other row off the screen.
const WIDEST_COLUMN: usize = 40;

/// Prints rows in columns under a header, after a blank line. Columns that are empty all the way down are left out.
pub fn print<const N: usize>(
    out: &mut dyn Write,
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let mut rows: Vec<[String; N]> = rows.map(|row| row.map(plain)).collect();
    let used: Vec<usize> = (0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
    if used.is_empty() {
        return Ok(());
    }
    rows.insert(0, header.map(str::to_uppercase));
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    writeln!(out)?;
    for row in &rows {
        let cell = |&column: &usize| {
            let padding = widths[column].min(WIDEST_COLUMN).saturating_sub(row[column].width());
            format!("{}{:padding$}  ", row[column], "")
        };
        writeln!(out, "{}", used.iter().map(cell).collect::<String>().trim_end())?;
    }
    Ok(())
}
