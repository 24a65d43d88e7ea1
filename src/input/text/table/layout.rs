//! Finding a table's header, and each column's role.

use super::columns::{Format, Role, column_key};
use super::rows::{Rows, is_latex_command, is_stars};
use crate::input::text::cells::{Separator, prefix};
use crate::input::text::heading::is_index_name;
use crate::input::text::number::{is_digits, is_missing, parse_number};
use crate::input::text::scan::Scan;
use crate::input::text::source::{Lines, Source, quote, trim};
use crate::model::{Error, Note, Result};

/// How many lines are searched for the header.
const SEARCHED: usize = 40;
/// The longest header, in bytes.
pub(super) const LONGEST: usize = 20_000;

/// A table's columns, and where its rows are.
pub(crate) struct Layout<'a> {
    pub source: Source<'a>,
    /// The header's line; where there is none, the first row's.
    pub header: &'a str,
    pub names: Vec<&'a str>,
    pub keys: Vec<String>,
    pub roles: Vec<Role>,
    pub(super) format: &'static Format,
    pub notes: Vec<Note>,
    /// The columns that are read, the preferred of each role first.
    pub(super) used: Vec<usize>,
    pub(super) separator: Separator,
    /// The rows. A console wraps a wide table into several blocks of columns.
    pub(super) blocks: Vec<Lines<'a>>,
}

impl<'a> Layout<'a> {
    pub fn find(source: Source<'a>, roles: Option<&[Role]>) -> Result<Self> {
        let lines = source.lines(source.text).filter(|line| !is_latex_command(line));
        let mut sample: Vec<&str> = lines.take(SEARCHED).collect();
        if sample.is_empty() {
            return Err(Error::new("", "The table is empty. Paste a header, then one row for each variant."));
        }
        if Separator::ALL.iter().all(|&separator| known(separator, sample[0]) < 2) {
            let is_header = |comment: &&str| {
                let separator = Separator::of(&sample);
                known(separator, comment) > 1 && has_number(separator, sample[0])
            };
            sample.splice(..0, source.comment_before(sample[0]).filter(is_header));
        }
        let (at, separator) = find_header(&sample);
        let header = sample[at];
        if header.len() > LONGEST {
            return Err(source.error(header, "this line is too long for a header. Paste one row for each variant."));
        }
        let mut names = separator.cells(header);
        let has_header = !names.iter().any(|name| parse_number(name).is_some()) || known(separator, header) > 1;
        let mut rows = source.lines(source.starting_at(header));
        if has_header {
            rows.next();
        } else {
            names.iter_mut().for_each(|name| *name = &name[..0]);
        }
        if sample.get(at + 1).is_some_and(|line| is_index_name(header, line)) {
            rows.next();
        }
        let notes = sample[..at].first().map(|title| source.skipped(title)).into_iter().collect();
        let (keys, used, format) = (Vec::new(), Vec::new(), &Format::PLAIN);
        let mut layout =
            Self { source, header, names, keys, roles: Vec::new(), format, notes, used, separator, blocks: vec![rows] };
        layout.fit_header_to_rows();
        layout.assign_roles(roles)?;
        Ok(layout)
    }

    /// Joins names that spaces split, and finds row names and wrapped blocks.
    fn fit_header_to_rows(&mut self) {
        let Some(line) = self.blocks[0].clone().next() else { return };
        let mut row: Vec<&str> = self.separator.split(prefix(line, LONGEST)).collect();
        while row.pop_if(|cell| is_stars(cell) || cell.is_empty() && self.separator != Separator::Tab).is_some() {}

        let names_variants =
            self.names.iter().any(|name| matches!(Format::PLAIN.role(&column_key(name)), Some((Role::Variant, _))));
        if self.separator == Separator::Spaces && self.names.len() + usize::from(!names_variants) > row.len() {
            self.join_names();
        }
        let is_quoted = trim(line).starts_with('"');
        let could_name_row =
            |cell: &str| is_digits(cell.strip_end(":")) || !names_variants && parse_number(cell).is_none();
        if row.len() != self.names.len() + 1
            || row.last().is_some_and(|cell| cell.is_empty())
            || !is_quoted && (self.separator == Separator::Comma || !could_name_row(row[0]))
        {
            return;
        }
        self.names.insert(0, &self.header[..0]);
        let (mut lines, mut previous) = (self.blocks[0].clone(), None::<&str>);
        lines.next();
        while let Some(line) =
            lines.next().filter(|_| self.separator == Separator::Spaces && self.blocks.len() < SEARCHED)
        {
            let restarts = self.separator.split(line).next() == Some(row[0]);
            if let Some(header) =
                previous.filter(|header| restarts && !has_number(self.separator, header) && *header != self.header)
            {
                let ending = self.source.starting_at(header).len();
                self.blocks
                    .last_mut()
                    .into_iter()
                    .for_each(|block| block.rest = &block.rest[..block.rest.len() - ending]);
                self.blocks.push(self.source.lines(self.source.starting_at(line)));
                self.names.extend(self.separator.split(header).take(LONGEST));
            }
            previous = Some(line);
        }
    }

    /// `Effect allele` and `Std. Error` are one name each.
    fn join_names(&mut self) {
        let mut i = 0;
        while i < self.names.len() {
            for last in (i + 1..self.names.len().min(i + 3)).rev() {
                let start = self.source.starting_at(self.names[i]);
                let joined =
                    &start[..start.len() - self.source.starting_at(self.names[last]).len() + self.names[last].len()];
                let is_known = |name: &str| Format::PLAIN.role(&column_key(name)).is_some();
                let stand_alone =
                    self.names[i..=last].iter().all(|name| is_known(name)) && column_key(self.names[last]) != "allele";
                if is_known(joined) && !stand_alone {
                    self.names[i] = joined;
                    self.names.drain(i + 1..=last);
                    break;
                }
            }
            i += 1;
        }
    }

    fn assign_roles(&mut self, chosen: Option<&[Role]>) -> Result<()> {
        self.keys = self.names.iter().map(|name| column_key(name)).collect();
        self.format = Format::of(&self.keys);
        let found = self.keys.iter().map(|key| self.format.role(key).unwrap_or((Role::Ignored, usize::MAX)));
        let (roles, ranks): (Vec<Role>, Vec<usize>) = found.unzip();
        self.roles = roles;
        let order = crate::numeric::dense::ascending_order(&ranks.iter().map(|&rank| rank as f64).collect::<Vec<_>>());
        match chosen {
            Some(chosen) if chosen.len() == self.roles.len() => self.roles = chosen.to_vec(),
            Some(chosen) => {
                let (given, columns) = (chosen.len(), self.roles.len());
                return Err(Error::new(
                    "",
                    format!("{given} roles are given for {columns} columns. Give one for each."),
                ));
            }
            None => self.infer_roles(),
        }
        for column in order {
            let role = self.roles[column];
            match self.column(role) {
                _ if role == Role::Ignored => {}
                Some(first) if !matches!(role, Role::Variant | Role::OtherAllele) || ranks[first] == ranks[column] => {
                    self.roles[column] = Role::Ignored;
                    if (chosen.is_some() || ranks[first] == ranks[column]) && self.notes.len() < SEARCHED {
                        let (taken, left) = (self.label(first), self.label(column));
                        self.notes
                            .push(Note::new("column-chosen", format!("Of {taken} and {left}, the first was read.")));
                    }
                }
                _ => self.used.push(column),
            }
        }
        Ok(())
    }

    /// The roles that follow from the other columns.
    fn infer_roles(&mut self) {
        let has = |role| self.roles.contains(&role);
        let counts_minor = self
            .keys
            .iter()
            .zip(&self.roles)
            .filter(|(_, role)| **role == Role::EffectAllele)
            .all(|(key, _)| key == "minorallele");
        let is_only_frequency = !has(Role::Frequency) && !has(Role::Alleles);
        let first_cell = self.blocks[0].clone().next().and_then(|line| self.separator.split(line).next());
        let is_name =
            |cell: &str| parse_number(cell.strip_end(":")).is_none() && !is_missing(cell) && !cell.starts_with('[');
        if !has(Role::Variant)
            && self.roles.first() == Some(&Role::Ignored)
            && self.keys[0].is_empty()
            && first_cell.is_some_and(is_name)
        {
            self.roles[0] = Role::Variant;
        }
        if let Some(column) = self
            .roles
            .iter()
            .position(|&role| role == Role::MinorFrequency)
            .filter(|_| counts_minor && is_only_frequency)
        {
            self.roles[column] = Role::Frequency;
            let message = format!(
                "The effects were taken to count the minor allele, whose frequency is in {}.",
                self.label(column)
            );
            self.notes.extend(
                (!self.roles.contains(&Role::EffectAllele)).then(|| Note::new("minor-allele-assumed", message)),
            );
        }
    }

    /// The preferred column of a role.
    #[inline(never)]
    pub fn column(&self, role: Role) -> Option<usize> {
        self.used.iter().copied().find(|&column| self.roles[column] == role)
    }

    /// A column, as a message names it.
    #[inline(never)]
    pub fn label(&self, column: usize) -> String {
        let name = self.names[column];
        if name.is_empty() { format!("column {}", column + 1) } else { format!("column {}", quote(name)) }
    }

    pub fn format_name(&self) -> &'static str {
        self.format.name
    }

    pub fn rows(&self) -> Rows<'a, '_> {
        Rows::new(self)
    }
}

/// The index and separator of the first line that names columns and has numbers under it.
fn find_header(sample: &[&str]) -> (usize, Separator) {
    let mut best = (0, 0, Separator::of(sample));
    for (at, pair) in sample.windows(2).enumerate() {
        for separator in Separator::ALL {
            let row = sample.get(at + 2).filter(|_| is_index_name(pair[0], pair[1])).unwrap_or(&pair[1]);
            let (header, row) = (prefix(pair[0], LONGEST), prefix(row, LONGEST));
            let (width, cells) = (separator.cells(header).len(), separator.split(row).count());
            let is_row = has_number(separator, row) || cells > 1 && known(separator, row) == 0 && cells == width;
            // A separator that gives the row as many cells as the header wins a tie.
            let score = if is_row { 2 * known(separator, header) + usize::from(cells.abs_diff(width) < 2) } else { 0 };
            let is_split_name = separator == Separator::Spaces && best.1 == at && best.0 >= 4 && best.0 % 2 == 1;
            if score > best.0.max(1) && !is_split_name {
                best = (score, at, separator);
            }
        }
        if best.0 >= 4 {
            break;
        }
    }
    (best.1, best.2)
}

/// How many cells of a line are known names of columns.
#[inline(never)]
fn known(separator: Separator, line: &str) -> usize {
    let keys: Vec<String> = separator.split(prefix(line, LONGEST)).take(400).map(column_key).collect();
    let format = Format::of(&keys);
    // Alone, `T` is more often an allele than a statistic.
    keys.iter().filter(|key| *key != "t" && format.role(key).is_some()).count()
}

#[inline(never)]
fn has_number(separator: Separator, line: &str) -> bool {
    separator.split(line).any(|cell| parse_number(trim(cell.until("(±"))).is_some())
}
