use std::collections::BTreeSet;

use hullwright_content::{Location, Problem, SourceFile};

use crate::{Charge, Finding};

/// The faults that some content is known to have. It names no line or file of a prototype, so moving one makes nothing new.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline(BTreeSet<Charge>);

impl Baseline {
    /// That of some findings.
    pub fn of(findings: &[Finding]) -> Self {
        Self(findings.iter().flat_map(|finding| finding.charges.iter().cloned()).collect())
    }

    /// Reads what [`Baseline::to_json`] wrote.
    ///
    /// # Errors
    /// If it is something else.
    pub fn parse(file: &SourceFile) -> Result<Self, Problem> {
        let rows: Vec<[String; 3]> = serde_json::from_str(file.text()).map_err(|error| {
            Problem::error(format!("this is no baseline: {error}"))
                .at(Location::whole_file(file.path()))
        })?;
        Ok(Self(
            rows.into_iter().map(|[kind, owner, fault]| Charge { kind, owner, fault }).collect(),
        ))
    }

    /// A JSON list with one sorted line for each fault, which merges well.
    pub fn to_json(&self) -> String {
        let rows: Vec<_> = self
            .0
            .iter()
            .map(|row| format!("\n  {}", serde_json::json!([row.kind, row.owner, row.fault])))
            .collect();
        format!("[{}\n]\n", rows.join(","))
    }

    /// Whether a finding is known. One that has reached another heir is not.
    pub fn has(&self, finding: &Finding) -> bool {
        finding.charges.iter().all(|charge| self.0.contains(charge))
    }

    /// How many of its faults are not among some findings.
    pub fn gone_from(&self, findings: &[Finding]) -> usize {
        self.0.difference(&Self::of(findings).0).count()
    }
}
