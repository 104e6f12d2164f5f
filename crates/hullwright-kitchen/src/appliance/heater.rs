//! Hotplates, which heat what is in a vessel, and grills, which heat the thing itself.

use foldhash::HashMap;
use hullwright_content::{Message, Node, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Decimal, EntityId, Kelvin, Name, Seconds, Ticks, Tile, name};
use hullwright_kernel::behaviour::{Mechanism, Occasion};
use hullwright_kernel::rules::{Bounds, EntityDef, KindId};
use hullwright_kernel::system::Compiler;
use hullwright_kernel::{EntityRef, Reader, Registry, Rules, WorldState};
use hullwright_mechanisms::Surface;
use hullwright_protocol::{EntityData, Refusal};
use hullwright_stations::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Appliance, Manner, Treatment, orders};
use crate::contents::KitchenWorld;
use crate::limits::HOTTEST;

#[derive(Debug)]
struct Heater {
    treatment: Treatment,
    watts: Decimal,
    /// How many things it heats at once.
    places: usize,
    /// A hotplate is always at its highest.
    first_setting: Setting,
}

/// The thirds of its power that a grill is set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Setting(u8);

impl EntityData for Setting {
    const KEY: &'static str = "hullwright.kitchen.setting";
}

/// The names of the settings in content and in appearance data.
const SETTINGS: [(&str, Setting); 4] =
    [("Off", Setting(0)), ("Low", Setting(1)), ("Medium", Setting(2)), ("High", Setting(3))];

/// The temperature of the outside of food that is on a grill. Its own is that of its inside, which lags.
#[derive(Serialize, Deserialize)]
struct Crust(Kelvin);

impl EntityData for Crust {
    const KEY: &'static str = "hullwright.kitchen.crust";
}

/// How a thing takes in heat.
#[derive(Clone, Copy, Debug)]
struct Body {
    /// In joules for a kelvin.
    capacity: Decimal,
    /// The watts that go from its outside to its inside for each kelvin between them, if it has an inside.
    conductance: Option<Decimal>,
}

/// The bodies of all that has a temperature. Rules with no heater do not have this.
#[derive(Debug)]
struct Bodies(HashMap<KindId, Body>);

/// `a` times `b`, over `c`.
fn ratio(a: Decimal, b: Decimal, c: Decimal) -> Decimal {
    let result =
        i128::from(a.millionths()) * i128::from(b.millionths()) / i128::from(c.millionths().max(1));
    Decimal::from_millionths(result.clamp(-(1 << 60), 1 << 60) as i64)
}

impl Body {
    fn read(entity: Prototype<'_>) -> Result<Self, ValueError> {
        let fixtures = entity.component("Fixtures").and_then(|own| own.get("fixtures"));
        let mut mass = Decimal::default();
        for fixture in fixtures.into_iter().flat_map(Node::children) {
            let area = fixture.field_or("shape", Bounds::TILE)?.area();
            mass += ratio(area, fixture.field_or("density", Decimal::ONE)?, Decimal::ONE);
        }
        let mass = if mass > Decimal::default() { mass } else { Decimal::ONE };
        let specific = entity.component("Temperature").map(|own| own.optional("specificHeat"));
        let specific = specific.transpose()?.flatten().unwrap_or(Decimal::whole(50));
        let conductance = entity.component("InternalTemperature").map(|own| {
            let conductivity = own.field_or("conductivity", Decimal::from_millionths(500_000))?;
            Ok(ratio(
                conductivity,
                own.field_or("area", Decimal::ONE)?,
                own.field_or("thickness", Decimal::ONE)?,
            ))
        });
        Ok(Self {
            capacity: ratio(mass, specific, Decimal::ONE),
            conductance: conductance.transpose()?,
        })
    }
}

pub(crate) fn compile(compiler: &mut Compiler<'_>) {
    let (rules, content) = (compiler.rules(), compiler.content());
    if rules.entities().iter().any(|def| def.mechanism::<Heater>().is_some()) {
        let warm = rules.entities().iter().filter(|def| def.temperature.is_some());
        let bodies = warm
            .filter_map(|def| Some((def.kind, Body::read(content.get("entity", def.id)?).ok()?)));
        let bodies = Bodies(bodies.collect());
        compiler.insert_part(bodies);
    }
}

pub(crate) fn is_any(rules: &Rules) -> bool {
    rules.part::<Bodies>().is_some()
}

fn alarm() -> Name {
    name!("hullwright.kitchen.heat")
}

/// What lies on a heater and is of the sort that it heats.
pub(super) fn on_top(entity: EntityRef<'_>) -> impl Iterator<Item = EntityRef<'_>> {
    entity.def().mechanism::<Heater>().into_iter().flat_map(move |heater| {
        let appliance = Appliance::of(entity.def(), heater.treatment);
        let is_heated = move |other: &EntityRef<'_>| {
            let has_body = match heater.treatment {
                Treatment::Heat => !other.solutions().is_empty(),
                _ => other.temperature().is_some(),
            };
            has_body
                && other.def().is_item
                && other.is_loose()
                && appliance.is_some_and(|own| own.admits(entity.def(), other.def()))
        };
        entity.world().entities_on(entity.position().tile()).filter(is_heated).take(heater.places)
    })
}

/// Has the heaters on a tile look at what is on them in the next tick.
pub(crate) fn wake_on(world: &mut WorldState, tile: Tile) {
    let is_idle =
        |it: &EntityRef<'_>| it.def().mechanism::<Heater>().is_some() && !it.has_alarm(alarm());
    for heater in Vec::from_iter(world.entities_on(tile).filter(is_idle).map(EntityRef::id)) {
        world.set_alarm(heater, alarm(), Ticks(1));
    }
}

/// Gives `None` if there was nothing to heat.
fn heat_body(world: &mut WorldState, id: EntityId, joules: Decimal) -> Option<()> {
    let (entity, Bodies(bodies)) = (world.entity(id)?, world.rules().part()?);
    let (body, Kelvin(inside)) = (*bodies.get(&entity.kind())?, entity.temperature()?);
    let Crust(Kelvin(before)) =
        entity.data().filter(|_| body.conductance.is_some()).unwrap_or(Crust(Kelvin(inside)));
    let outside = (before + ratio(joules, Decimal::ONE, body.capacity)).min(HOTTEST.0);
    let mut warmed = outside;
    if let Some(conductance) = body.conductance {
        let Seconds(time) = world.rate().seconds(Ticks(1));
        let part = ratio(conductance, time, body.capacity).min(Decimal::from_millionths(500_000));
        let flow = ratio(outside - inside, part, Decimal::ONE);
        warmed = inside + flow;
        world.set_data(id, &Crust(Kelvin(outside - flow)));
    }
    // Within a degree of the most there can be, it is left alone.
    (inside + Decimal::ONE < HOTTEST.0).then_some(())?;
    world.set_temperature(id, Kelvin(warmed)).ok()
}

impl Heater {
    fn setting(&self, entity: EntityRef<'_>) -> Setting {
        entity.data().unwrap_or(self.first_setting)
    }

    /// The setting at which it is running.
    fn output(&self, entity: EntityRef<'_>) -> Setting {
        entity.check_station().map_or(Setting(0), |_| Setting(self.setting(entity).0.min(3)))
    }

    fn heat(&self, world: &mut WorldState, id: EntityId) -> Option<()> {
        let (heater, Seconds(time)) = (world.entity(id)?, world.rate().seconds(Ticks(1)));
        let Setting(thirds @ 1..) = self.output(heater) else { return None };
        let watts = ratio(self.watts, Decimal::whole(thirds.into()), Decimal::whole(3));
        let (joules, mut is_any) = (ratio(watts, time, Decimal::ONE), false);
        for thing in Vec::from_iter(on_top(heater).map(EntityRef::id)) {
            is_any |= match self.treatment {
                Treatment::Heat => world.heat_contents(thing, joules, HOTTEST),
                _ => heat_body(world, thing, joules).is_some(),
            };
        }
        is_any.then(|| world.set_alarm(id, alarm(), Ticks(1)))
    }
}

impl Mechanism for Heater {
    fn obey(
        &self,
        world: &mut WorldState,
        _: EntityId,
        id: EntityId,
        order: Name,
    ) -> Option<Result<(), Refusal>> {
        let setting = orders::SETTINGS
            .iter()
            .position(|&own| order == own)
            .filter(|_| self.treatment == Treatment::Grill)?;
        world.set_data(id, &SETTINGS[setting].1);
        wake_on(world, world.entity(id)?.position().tile());
        Some(Ok(()))
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        match occasion {
            Occasion::Alarm(name) if name == alarm() => _ = self.heat(world, id),
            Occasion::Switched { .. } | Occasion::Started => {
                let loaded = world.entity(id).filter(|&it| on_top(it).next().is_some());
                loaded
                    .map(|it| it.position().tile())
                    .into_iter()
                    .for_each(|tile| wake_on(world, tile));
            }
            _ => {}
        }
    }

    fn show(&self, entity: EntityRef<'_>, appearance: &mut Appearance) {
        match self.treatment {
            Treatment::Heat => {
                appearance.set(name!("enum.SolutionHeaterVisuals.IsOn"), entity.has_alarm(alarm()))
            }
            _ => {
                let setting = Name::new(SETTINGS[usize::from(self.output(entity).0)].0);
                appearance.set(name!("enum.EntityHeaterVisuals.Setting"), setting);
            }
        }
    }

    fn describe(&self, entity: EntityRef<'_>) -> Vec<Message> {
        let setting = orders::SETTINGS.get(usize::from(self.setting(entity).0));
        let setting = setting.filter(|_| self.treatment == Treatment::Grill);
        Vec::from_iter(
            setting.map(|&own| {
                Message::new("kitchen-examine-setting").with("setting", Name::new(own))
            }),
        )
    }
}

fn install(
    (treatment, watts, first_setting): (Treatment, Decimal, Setting),
    def: &mut EntityDef,
    reader: &Reader<'_>,
) -> Result<(), ValueError> {
    let placer = reader.prototype().component("ItemPlacer");
    let places = match placer.map_or(Ok(0), |own| own.field_or::<u32>("maxEntities", 1))? {
        0 => usize::MAX,
        places => places as usize,
    };
    if def.mechanism::<Surface>().is_none() {
        def.add_mechanism(Surface);
    }
    def.add_mechanism(Heater { treatment, watts, places, first_setting });
    let whitelist = placer.map(|own| own.optional("whitelist")).transpose()?.flatten();
    Appliance { whitelist, ..Appliance::new([treatment], Manner::Top, Seconds::whole(10)) }
        .install(None, def, reader)
}

pub(super) fn register(registry: &mut Registry) {
    registry
        .component("SolutionHeater", |node, def, reader| {
            let watts = node.field_or("heatPerSecond", Decimal::whole(120))?;
            install((Treatment::Heat, watts, Setting(3)), def, reader)
        })
        .component("EntityHeater", |node, def, reader| {
            let setting =
                node.get("setting").map_or(Ok(Setting(0)), |own| own.choice(&SETTINGS))?;
            install(
                (Treatment::Grill, node.field_or("power", Decimal::whole(2400))?, setting),
                def,
                reader,
            )
        });
}
