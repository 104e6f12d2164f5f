//! Bounds and cuts in whole numbers. Floating point only suggests how much of each constraint to add up, and any
//! such sum holds, however wrong the suggestion.

use super::model::Term;
use super::simplex::{Extra, Line, Place, Simplex, TINY, Variable};
use crate::Steps;
use crate::integer::NEVER;

/// Factors are whole multiples of one part in this.
const ONE: i128 = 1 << 48;

/// The largest amount in a cut.
const FINENESS: i128 = 1 << 24;

/// Constraints, each times a factor, added up. All is in parts of [`ONE`].
struct Sum {
    columns: Vec<i128>,
    demand: i128,
}

/// A factor that is too large to add up safely is left out.
fn fixed(factor: f64) -> i64 {
    Some(factor * ONE as f64).filter(|parts| parts.abs() < 9e18).map_or(0, |parts| parts as i64)
}

impl Simplex<'_> {
    pub(super) fn is_in(&self, column: usize) -> bool {
        matches!(self.places[column], Place::Basic(_) | Place::Free(_))
    }

    fn sum<'v>(
        &self,
        parts: impl Iterator<Item = (&'v Variable, i64)>,
        budget: &mut Steps,
    ) -> Option<Sum> {
        let (mut sum, mut work) =
            (Sum { columns: vec![0; self.places.len()], demand: 0 }, self.places.len() / 4);
        for (variable, factor) in parts.filter(|own| own.1 != 0) {
            let Some((terms, demand, _)) = variable.constraint(self.model) else { continue };
            sum.demand = sum.demand.checked_add(i128::from(factor) * i128::from(demand))?;
            for &(column, amount) in terms {
                sum.columns[column] =
                    sum.columns[column].checked_add(i128::from(factor) * i128::from(amount))?;
            }
            work += terms.len();
        }
        budget.spend(1 + work / 48);
        Some(sum)
    }

    /// Proves a bound on the cost of solutions within `limits`, and gives with it the columns of which even one would
    /// cost `cutoff`. With a `ray`, that variable is weighed in until the bound is past the cutoff.
    pub(super) fn prove(
        &self,
        ray: Option<(&Variable, &Line)>,
        (cutoff, limits): (i64, &[i64]),
        budget: &mut Steps,
    ) -> Option<(i64, Vec<usize>)> {
        let weight =
            ray.map_or(0.0, |(_, line)| (cutoff as f64 - self.cost.value).max(0.0) / -line.value);
        let price = |index: usize| {
            self.cost.slopes[index] - ray.map_or(0.0, |own| weight * own.1.slopes[index])
        };
        let prices = self.free.iter().enumerate().map(|(index, own)| (own, price(index)));
        // Prices are scaled so that the dearest fits, and a little is taken off so that no error makes a column pay.
        let prices = Vec::from_iter(prices.chain(ray.map(|own| (own.0, weight))).filter_map(
            |(own, price)| {
                Some((own, price.max(0.0) * (1.0 - 1e-8) / own.constraint(self.model)?.2))
            },
        ));
        let dearest = prices.iter().map(|own| own.1).fold(0.0, f64::max);
        let shift = (0..48).find(|&shift| dearest < (1_u64 << (14 + shift)) as f64)?;
        let one = ONE >> shift;
        let sum = self.sum(
            prices.iter().map(|&(own, price)| (own, fixed(price / (1_u64 << shift) as f64))),
            budget,
        )?;

        let seen =
            self.basis.iter().map(|own| own.0).chain(self.free.iter().filter_map(
                |own| match *own {
                    Variable::Column(column) => Some(column),
                    _ => None,
                },
            ));
        let spare = |column: usize| {
            (i128::from(self.model.costs[column]) * one).checked_sub(sum.columns[column])
        };
        let mut bound = sum.demand;
        for column in seen.clone() {
            if let loss @ ..0 = spare(column)? {
                (limits[column] < NEVER).then_some(())?;
                bound = bound.checked_add(loss.checked_mul(limits[column].into())?)?;
            }
        }
        let room = (i128::from(cutoff - 1) * one).checked_sub(bound)?;
        let dear = seen.filter(|&column| spare(column).is_some_and(|own| own > room.max(0)));
        let whole = -(-bound).div_euclid(one);
        Some((whole.clamp(0, (NEVER - 1).into()) as i64, dear.collect()))
    }

    /// How far Gomory's mixed-integer cut from a line would move the solution, roughly.
    pub(super) fn depth_of_cut(&self, line: &Line) -> f64 {
        let over = (-line.value).rem_euclid(1.0);
        let squares = line.slopes.iter().zip(&self.free).filter(|own| own.0.abs() > TINY).map(
            |(&slope, own)| {
                let part = if own.is_whole() { slope - slope.floor() } else { slope };
                let weight = match own.is_whole() {
                    true => (part / over).min((1.0 - part) / (1.0 - over)),
                    false => (part / over).max(-part / (1.0 - over)),
                };
                weight * weight
            },
        );
        1.0 / squares.sum::<f64>().sqrt()
    }

    /// Gomory's mixed-integer cut from the line of a whole sum that is not whole now.
    pub(super) fn cut(&self, line: &Line, budget: &mut Steps) -> Option<Extra> {
        let factors =
            Vec::from_iter(self.free.iter().zip(&line.slopes).filter_map(|(own, &slope)| {
                let unit = own.constraint(self.model)?.2;
                (slope.abs() > 1e-11).then(|| (own, fixed(slope / unit)))
            }));
        // The columns' sum, less the slacks', is exactly the demand.
        let sum = self.sum(factors.iter().copied(), budget)?;
        let over = sum.demand.rem_euclid(ONE);
        (ONE / 200..ONE - ONE / 200).contains(&over).then_some(())?;
        // The weights are those of the textbook times `over`, rounded up.
        let ratio = ((over << 32) + (ONE - over) - 1) / (ONE - over);
        let falling =
            |amount: i128| Some(amount.checked_mul(ratio)?.checked_add((1 << 32) - 1)? >> 32);
        let of_whole = |amount: i128| {
            let part = amount & (ONE - 1);
            if part <= over { Some(part) } else { falling(ONE - part) }
        };
        let of_slack = |&(own, factor): &(&'_ Variable, i64)| match -i128::from(factor) {
            amount if own.is_whole() => of_whole(amount),
            amount @ 0.. => Some(amount),
            amount => falling(-amount),
        };
        let weights = factors
            .iter()
            .map(|own| i64::try_from(of_slack(own)?).ok())
            .collect::<Option<Vec<_>>>()?;
        let mut cut = self.sum(factors.iter().map(|own| own.0).zip(weights), budget)?;
        let mut terms = Vec::new();
        for column in (0..self.places.len()).filter(|&column| self.is_in(column)) {
            terms.push((column, cut.columns[column].checked_add(of_whole(sum.columns[column])?)?));
        }
        cut.demand = cut.demand.checked_add(over)?;
        budget.spend(1 + (self.places.len() / 8 + terms.len()) / 8);

        // Rounding every amount up keeps it true, as no column is below 0.
        let largest = terms.iter().map(|own| own.1.saturating_abs()).max()?;
        let shift = (0..100).find(|&shift| largest >> shift < FINENESS)?;
        let shrunk = |amount: i128| i64::try_from(-(amount.checked_neg()? >> shift)).ok();
        let terms = terms.into_iter().map(|(column, amount)| Some((column, shrunk(amount)?)));
        let terms: Vec<Term> =
            terms.filter(|own| own.is_none_or(|own| own.1 != 0)).collect::<Option<_>>()?;
        Some(Extra {
            terms,
            demand: shrunk(cut.demand)?,
            unit: (largest >> shift).max(1) as f64,
            is_cut: true,
        })
    }
}
