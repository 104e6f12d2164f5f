use foldhash::HashMap;
use godot::classes::base_material_3d::{BillboardMode, TextureFilter};
use godot::classes::sprite_base_3d::AlphaCutMode;
use godot::classes::{ImageTexture, Sprite3D};
use godot::prelude::*;
use hullwright::{Angle, Name};

use crate::puppets::{self, Puppets, Role, Stage};
use crate::world::HullwrightWorld;

/// Pixels of a sprite along one side of a tile.
const TEXELS: f32 = 32.0;

/// Shows a `HullwrightWorld` with scenes of your own.
///
/// The middle of the tile 0,0 is at this node's origin, east is +x and south is +z.
/// An entity that has no scene stands there as its sprite. A floor that has none is not shown.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
struct HullwrightView3D {
    /// The world to show.
    #[export]
    world: Option<Gd<HullwrightWorld>>,
    /// The side of a tile.
    #[export]
    #[init(val = 1.0)]
    tile_size: f32,
    /// From the floor of one deck to that of the next.
    #[export]
    #[init(val = 3.0)]
    deck_height: f32,
    /// From the id of a prototype or a floor to a `PackedScene` that faces +z.
    /// Each has the meta `entity`, and is told of changes if it defines `_on_entity_changed(view)`.
    #[export]
    scenes: VarDictionary,

    puppets: Puppets,
    icons: HashMap<(u32, Name), Option<Gd<ImageTexture>>>,
    base: Base<Node3D>,
}

#[godot_api]
impl HullwrightView3D {
    /// The tile at a point.
    #[func]
    fn local_to_tile(&self, point: Vector3) -> Vector2i {
        (Vector2::new(point.x, point.z) / self.tile_size).round().to_vector2i()
    }

    /// The node that stands for an entity.
    #[func]
    fn get_entity_node(&self, entity: i64) -> Option<Gd<Node>> {
        self.puppets.node_of(entity)
    }
}

#[godot_api]
impl INode3D for HullwrightView3D {
    fn process(&mut self, delta: f64) {
        let Some(mut world) = self.world.as_ref().filter(|it| it.is_instance_valid()).cloned()
        else {
            return;
        };
        let mut puppets = std::mem::take(&mut self.puppets);
        puppets.update(&mut world, self, delta);
        self.puppets = puppets;
    }
}

impl HullwrightView3D {
    fn standee(&mut self, id: Name, role: Role) -> Option<Gd<Node>> {
        let mut world = self.world.as_mut().filter(|_| role != Role::Floor)?.bind_mut();
        let icon = self
            .icons
            .entry((world.edition, id))
            .or_insert_with(|| world.get_icon(id.to_string()))
            .as_ref()?;
        let mut sprite = Sprite3D::new_alloc();
        sprite.set_texture(icon);
        sprite.set_pixel_size(self.tile_size / TEXELS);
        sprite.set_offset(Vector2::new(0.0, icon.get_height() as f32 / 2.0));
        sprite.set_billboard_mode(BillboardMode::FIXED_Y);
        sprite.set_texture_filter(TextureFilter::NEAREST);
        match role {
            Role::Ghost => sprite.set_modulate(Color::from_rgba(0.55, 0.9, 1.0, 0.4)),
            _ => sprite.set_alpha_cut_mode(AlphaCutMode::DISCARD),
        }
        Some(sprite.upcast())
    }
}

impl Stage for HullwrightView3D {
    fn make(&mut self, id: Name, role: Role) -> Option<Gd<Node>> {
        let own = (role != Role::Ghost).then(|| puppets::instance(&self.scenes, id)).flatten();
        let node = own.or_else(|| self.standee(id, role))?;
        self.base_mut().add_child(&node);
        Some(node)
    }

    fn place(&mut self, node: &Gd<Node>, at: Option<Vector3>, rotation: Angle) {
        let Ok(mut node) = node.clone().try_cast::<Node3D>() else { return };
        node.set_visible(at.is_some());
        node.set_rotation_degrees(Vector3::UP * rotation.degrees().to_f64() as f32);
        if let Some(at) = at {
            node.set_position(Vector3::new(
                at.x * self.tile_size,
                at.z * self.deck_height,
                at.y * self.tile_size,
            ));
        }
    }
}
