//! A `reaction` prototype.

use hullwright_content::{Node, Problem, ValueError};
use hullwright_core::{Count, Decimal, Kelvin, Name, Quantity};
use hullwright_kernel::rules::KindId;
use hullwright_kernel::{Reader, limits};

use crate::mixture::Mixture;

/// What some reagents turn into when they meet. Amounts are those of one run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reaction {
    /// Its id.
    pub id: Name,
    /// What must be there, in the order written.
    pub reactants: Vec<Reactant>,
    /// The reagents that it makes.
    pub products: Vec<(Name, Quantity)>,
    /// The entities that it makes, for each whole run.
    pub spawns: Vec<Spawn>,
    /// The types of its other effects, which are left to the host.
    pub other_effects: Vec<Name>,
    /// It does not run when colder than this.
    pub min_temperature: Option<Kelvin>,
    /// Nor when hotter than this.
    pub max_temperature: Option<Kelvin>,
    /// The ways in which a mixer must mix for it to run. With none, it runs by itself.
    pub mixing: Vec<Name>,
    /// Whether it makes only whole runs.
    pub is_quantized: bool,
    /// Of the reactions that could run, one of the highest does.
    pub priority: i64,
    /// Whether the heat energy stays as it was, so that the temperature changes with the volume.
    pub conserves_energy: bool,
}

/// A reagent that a [`Reaction`] needs.
#[derive(Clone, Copy, Debug)]
pub struct Reactant {
    /// Its id.
    pub reagent: Name,
    /// How much one run takes.
    pub amount: Quantity,
    /// A catalyst is not used up. Any trace of it will do, unless the reaction is quantized.
    pub is_catalyst: bool,
}

/// Entities that a [`Reaction`] makes.
#[derive(Clone, Copy, Debug)]
pub struct Spawn {
    /// Their prototype.
    pub kind: KindId,
    /// How many items that is. Each entity of a stack has the count of its prototype.
    pub count: Count,
    /// How likely that is, from 0 to 1.
    pub chance: Decimal,
}

impl Reaction {
    /// How many times over a mixture has its reactants, whatever the temperature.
    pub fn runs_in(&self, mixture: &Mixture) -> Quantity {
        let mut runs = None;
        for &Reactant { reagent, amount, is_catalyst } in &self.reactants {
            let held = mixture.quantity(reagent);
            if held == Quantity::ZERO || is_catalyst && self.is_quantized && held < amount {
                return Quantity::ZERO;
            } else if !is_catalyst {
                let own = held.share(100, amount.hundredths());
                runs = Some(own.min(runs.unwrap_or(own)));
            }
        }
        let runs = runs.unwrap_or_default().hundredths();
        Quantity::from_hundredths(if self.is_quantized { runs - runs % 100 } else { runs })
    }

    /// Whether it runs at a temperature, with a mixer that mixes in these ways or none.
    pub fn is_allowed(&self, temperature: Kelvin, mixer: &[Name]) -> bool {
        self.min_temperature.is_none_or(|min| temperature >= min)
            && self.max_temperature.is_none_or(|max| temperature <= max)
            && self.mixing.iter().all(|way| mixer.contains(way))
    }

    /// Reads the reader's prototype. One that cannot be read is reported and left out.
    pub(crate) fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let read = Self::read_fields(reader).inspect_err(|error| {
            let text = format!("reaction `{}`: {error}", reader.prototype().id());
            reader.report(Problem::warning(text).with_help("it never runs"), error.span);
        });
        read.ok()
    }

    fn read_fields(reader: &mut Reader<'_>) -> Result<Self, ValueError> {
        let fields = reader.prototype().fields();
        let reactant = |(reagent, node): (Name, Node)| {
            let (amount, is_catalyst) =
                (node.field_or("amount", Quantity::units(1))?, node.field("catalyst")?);
            match amount > Quantity::ZERO || is_catalyst {
                true => Ok(Reactant { reagent, amount, is_catalyst }),
                false => {
                    Err(node.get("amount").unwrap_or(&node).expected("an amount of 0.01 or more"))
                }
            }
        };
        let mut reaction = Self {
            id: reader.prototype().id(),
            reactants: fields
                .pairs("reactants")?
                .into_iter()
                .map(reactant)
                .collect::<Result<_, _>>()?,
            products: fields.pairs("products")?,
            spawns: Vec::new(),
            other_effects: Vec::new(),
            min_temperature: fields.optional("minTemp")?,
            max_temperature: fields.optional("maxTemp")?,
            mixing: fields.field("requiredMixerCategories")?,
            is_quantized: fields.field("quantized")?,
            priority: fields.field("priority")?,
            conserves_energy: fields.field_or("conserveEnergy", true)?,
        };
        for effect in fields.field::<Vec<Node>>("effects")? {
            let name = effect.tag().unwrap_or_default();
            let spawns = matches!(&*name, "SpawnEntity" | "CreateEntityReactionEffect");
            if !spawns || effect.get("conditions").is_some() {
                reaction.other_effects.push(name);
                continue;
            }
            let id = reader.reference("entity", &effect.required("entity")?)?;
            let number: u32 = effect.field_or("number", 1)?;
            if number > limits::SLOTS {
                let expected = format!("a number up to {}, the limit", limits::SLOTS);
                return Err(effect.get("number").unwrap_or(&effect).expected(expected));
            }
            let chance = effect.field_or("probability", Decimal::ONE)?;
            reaction.spawns.extend(reader.rules().entity(id).filter(|def| !def.is_abstract).map(
                |def| {
                    let each = def.stack.map_or(Count::ONE, |stack| stack.count);
                    Spawn { kind: def.kind, count: each * Count(number.into()), chance }
                },
            ));
        }
        Ok(reaction)
    }
}
