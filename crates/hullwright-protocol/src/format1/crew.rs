//! Crew and jobs of format 1. Each type reads the old shape and writes the new one.
//!
//! Whatever holds a behaviour tree is typed, as a tree is written differently in JSON and MessagePack.

use std::collections::BTreeMap;

use hullwright_core::{Count, Name, Tick, packed};
use hullwright_plan::tree::Run;
use rmpv::Value;
use serde::{Deserialize, Serialize};

use crate::error::Limit;
use crate::job::{self, JobId, Request};
use crate::refusal::Refusal;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Crew {
    traits: Value,
    /// It becomes an alarm.
    #[serde(skip_serializing)]
    pub(super) wake: Option<(u64, Tick)>,
    sleep: Option<Value>,
    duty: Option<Duty>,
    route: Value,
    bound_for: Option<Value>,
    door: Option<Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Duty {
    job: JobId,
    run: Run,
    claims: Value,
    uses: Option<Value>,
    board: Option<Name>,
    owed: Value,
    trouble: Option<Stall>,
    leaf: Value,
}

#[derive(Serialize)]
pub(super) struct Jobs {
    pub(super) jobs: Vec<Posting>,
    pub(super) kept: BTreeMap<Name, Count>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Posting {
    id: JobId,
    request: Request,
    aim: Option<Name>,
    setbacks: u8,
    stall: Option<(Stall, Tick)>,
}

#[derive(Serialize, Deserialize)]
#[serde(try_from = "Value")]
struct Stall(job::Stall);

impl TryFrom<Value> for Stall {
    type Error = packed::Error;

    fn try_from(value: Value) -> Result<Self, packed::Error> {
        let bytes = packed::encode(&value)?;
        match packed::decode(&bytes) {
            Ok(WordedStall::Refused(old)) => Ok(Self(Refusal::from(old).into())),
            // Every other stall has the shape that it had.
            Err(_) => packed::decode(&bytes).map(Self),
        }
    }
}

#[derive(Deserialize)]
enum WordedStall {
    Refused(WordedRefusal),
}

/// The refusals that held words where they now hold data.
#[derive(Deserialize)]
enum WordedRefusal {
    OverLimit {
        what: String,
        limit: u64,
    },
    StepDoesNotFit {
        wanted: Vec<String>,
    },
    ConditionUnmet {
        #[serde(rename = "condition")]
        _condition: Name,
        wanted: String,
    },
    BadSite {
        #[serde(rename = "condition")]
        _condition: Name,
        wanted: String,
    },
    BrokenRecipe {
        recipe: Name,
        fault: String,
    },
    NoMaterials {
        wanted: String,
    },
}

const LIMITS: [(&str, Limit); 9] = [
    ("entities", Limit::Entities),
    ("regions", Limit::Regions),
    ("labels", Limit::Labels),
    ("stacks at once", Limit::StacksAtOnce),
    ("tiles at once", Limit::TilesAtOnce),
    ("timed actions at once", Limit::TimedActions),
    ("orders", Limit::Orders),
    ("jobs on one entity", Limit::Jobs),
    ("levels", Limit::TreeLevels),
];

impl From<WordedRefusal> for Refusal {
    fn from(old: WordedRefusal) -> Self {
        Self::Other(match old {
            WordedRefusal::OverLimit { what, limit } => {
                match LIMITS.into_iter().find(|&(words, _)| words == what) {
                    Some((_, what)) => return Self::OverLimit { what, limit },
                    None => format!("over the limit of {limit} {what}"),
                }
            }
            WordedRefusal::StepDoesNotFit { wanted } => {
                format!("that does not fit; it takes {}", wanted.join(", or "))
            }
            WordedRefusal::ConditionUnmet { wanted, .. } => format!("first, {wanted}"),
            WordedRefusal::BadSite { wanted, .. } => format!("it cannot be built there: {wanted}"),
            WordedRefusal::BrokenRecipe { recipe, fault } => {
                format!("recipe `{recipe}` cannot be started: {fault}")
            }
            WordedRefusal::NoMaterials { wanted } => format!("there is not {wanted} in reach"),
        })
    }
}
