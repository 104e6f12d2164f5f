//! The visualizers that come down to a table, as a `GenericVisualizer` does, which the game works out from their fields.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::{Appearance, LockVisuals, StorageVisuals};
use hullwright_core::{Name, Value};
use hullwright_sprite::visualizer::{Visualizer, Visualizers};
use hullwright_sprite::{Patch, Sprite};

use crate::contents::{StorageFillVisuals, mapped_key};

/// Each row is an entry of appearance data, a layer's key, and what it does to that layer.
#[derive(Debug, Default)]
struct Table {
    rows: Vec<((Name, Value), Name, Patch)>,
    /// Whether a layer is added for a key that names none.
    adds_layers: bool,
    /// A key without which it does nothing.
    needs: Option<Name>,
}

/// The most levels that a shelf shows.
const LEVELS: u32 = 64;

impl Table {
    fn row(&mut self, key: impl Into<Name>, value: impl Into<Value>, layer: &str, patch: Patch) {
        self.rows.push(((key.into(), value.into()), layer.into(), patch));
    }

    /// Has a layer show while a bool has a value, and hide while it has the other.
    fn toggle(&mut self, key: &str, value: bool, layer: &str) {
        self.row(key, value, layer, visible(true));
        self.row(key, !value, layer, visible(false));
    }
}

fn visible(is_visible: bool) -> Patch {
    Patch { visible: Some(is_visible), ..Patch::default() }
}

fn showing(state: impl AsRef<str>) -> Patch {
    Patch { state: Some(state.as_ref().into()), ..visible(true) }
}

impl Visualizer for Table {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        if self.needs.is_some_and(|key| data.get(key).is_none()) {
            return;
        }
        for (_, layer, patch) in
            self.rows.iter().filter(|((key, value), ..)| data.get(*key) == Some(*value))
        {
            let is_own = |state: &Name| patch.sprite.is_some() || sprite.has_state(*layer, *state);
            // As in the game, a lock that has no picture for being open just goes dark.
            let patch =
                if patch.state.as_ref().is_none_or(is_own) { patch } else { &visible(false) };
            if self.adds_layers || sprite.index_of(*layer).is_some() {
                sprite.patch(*layer, patch);
            }
        }
    }

    fn samples(&self) -> Vec<Appearance> {
        self.rows.iter().map(|row| Appearance::from_iter([row.0])).collect()
    }
}

type Fill = fn(&mut Table, &Node, Prototype<'_>) -> Result<(), ValueError>;

const TABLES: &[(&str, Fill)] = &[
    ("ApcVisuals", |table, _, _| {
        for (value, state) in [("Lack", "display-lack"), ("Full", "display-full")] {
            table.row(
                "enum.ApcVisuals.ChargeState",
                value,
                "enum.ApcVisualLayers.ChargeState",
                showing(state),
            );
        }
        Ok(())
    }),
    ("ChamberMagazineAmmoProvider", |table, _, _| {
        for (value, state) in [(true, "base"), (false, "bolt-open")] {
            table.row(
                "enum.AmmoVisuals.BoltClosed",
                value,
                "enum.GunVisualLayers.Base",
                showing(state),
            );
        }
        Ok(())
    }),
    ("DamageStateVisuals", |table, node, _| {
        for (value, states) in node.pairs::<Node>("states")? {
            for layer in ["Base", "BaseUnshaded"] {
                let patch = states.optional::<Name>(layer)?.map_or(visible(false), showing);
                table.row(
                    "enum.MobStateVisuals.State",
                    value,
                    &format!("enum.DamageStateVisualLayers.{layer}"),
                    patch,
                );
            }
        }
        Ok(())
    }),
    ("DisposalUnit", |table, _, _| {
        let layer = |name| format!("enum.DisposalUnitVisualLayers.{name}");
        for name in
            ["BaseCharging", "OverlayFlush", "OverlayCharging", "OverlayFull", "OverlayEngaged"]
        {
            table.row("enum.DisposalUnitVisuals.Ready", true, &layer(name), visible(false));
        }
        for (name, value) in [("Unanchored", false), ("Base", true), ("OverlayReady", true)] {
            table.toggle("enum.AnchorVisuals.Anchored", value, &layer(name));
        }
        Ok(())
    }),
    ("ItemMapper", |table, node, entity| {
        let own = || entity.component("Sprite")?.get("sprite")?.text();
        let sprite = node.optional("sprite")?.or_else(own);
        table.adds_layers = true;
        for (layer, _) in node.pairs::<Node>("mapLayers")? {
            table.row(mapped_key(layer), true, &layer, Patch { sprite, ..showing(layer) });
            table.row(mapped_key(layer), false, &layer, visible(false));
        }
        Ok(())
    }),
    ("LockVisuals", |table, node, _| {
        let layer = "enum.LockVisualLayers.Lock";
        for (value, key, usual) in
            [(true, "stateLocked", "locked"), (false, "stateUnlocked", "unlocked")]
        {
            table.row(
                LockVisuals::Locked,
                value,
                layer,
                showing(node.field_or(key, Name::new(usual))?),
            );
        }
        table.row(StorageVisuals::Open, true, layer, visible(false));
        table.needs = Some(LockVisuals::Locked.into());
        Ok(())
    }),
    ("MaterialStorage", |table, _, _| {
        table.toggle(
            "enum.MaterialStorageVisuals.Inserting",
            true,
            "enum.MaterialStorageVisualLayers.Inserting",
        );
        Ok(())
    }),
    ("PaperVisuals", |table, _, entity| {
        table.row(
            "enum.PaperVisuals.Status",
            "Written",
            "enum.PaperVisualLayers.Writing",
            visible(true),
        );
        if let Some(stamp) = entity.component("Paper").and_then(|it| it.get("stampState")?.text()) {
            table.row(
                "enum.PaperVisuals.Stamp",
                stamp,
                "enum.PaperVisualLayers.Stamp",
                showing(stamp),
            );
        }
        Ok(())
    }),
    ("Smes", |table, node, _| {
        let prefix = node.field_or("chargeOverlayPrefix", Name::new("smes-og"))?;
        for level in 0..=5_i64 {
            let patch =
                if level == 0 { visible(false) } else { showing(format!("{prefix}{level}")) };
            table.row(
                "enum.SmesVisuals.LastChargeLevel",
                level,
                "enum.SmesVisualLayers.Charge",
                patch,
            );
        }
        Ok(())
    }),
    ("StorageFillVisualizer", |table, node, _| {
        let prefix: Name = node.field("fillBaseName")?;
        for level in 0..node.field::<u32>("maxFillLevels")?.min(LEVELS) {
            let patch = showing(format!("{prefix}-{level}"));
            table.row(
                StorageFillVisuals::FillLevel,
                i64::from(level),
                "enum.StorageFillLayers.Fill",
                patch,
            );
        }
        Ok(())
    }),
    ("Thruster", |table, _, _| {
        table.toggle("enum.ThrusterVisualState.State", true, "enum.ThrusterVisualLayers.ThrustOn");
        Ok(())
    }),
    ("ToggleableVisuals", |table, node, _| {
        let layer = node.optional::<Name>("spriteLayer")?;
        layer.into_iter().for_each(|it| table.toggle("enum.ToggleableVisuals.Enabled", true, &it));
        Ok(())
    }),
];

pub(super) fn register(all: &mut Visualizers) {
    for &(component, fill) in TABLES {
        all.add(component, move |node, entity| {
            let mut table = Table::default();
            fill(&mut table, node, entity).map(|()| table)
        });
    }
}
