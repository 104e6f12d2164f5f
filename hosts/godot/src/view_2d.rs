use foldhash::HashMap;
use godot::classes::ImageTexture;
use godot::classes::canvas_item::TextureFilter;
use godot::prelude::*;
use hullwright::{Angle, Name, Tile};
use hullwright_host::plain::entity_of;
use hullwright_host::{Call, Layer, Reply, Viewport};

use crate::puppets::{self, Puppets, Role, Stage};
use crate::variant;
use crate::world::HullwrightWorld;

/// Draws a `HullwrightWorld` from above, with the sprites of its content.
///
/// Only what is on the screen is drawn. The tile 0,0 has its top left corner at this node's origin.
#[derive(GodotClass)]
#[class(init, base = Node2D)]
struct HullwrightView2D {
    /// The world to draw.
    #[export]
    world: Option<Gd<HullwrightWorld>>,
    /// The side of a tile, in pixels.
    #[export(range = (1.0, 256.0, or_greater))]
    #[init(val = 32.0)]
    tile_size: f32,
    /// The light where no lamp shines: 1 is full light, and 0 is dark.
    #[export(range = (0.0, 1.0))]
    #[init(val = 1.0)]
    ambient: f32,
    /// The deck to show.
    #[export]
    deck: i16,
    /// Scenes to show in place of sprites, from the id of a prototype or a floor to a `PackedScene`.
    /// Each has the meta `entity`, and is told of changes if it defines `_on_entity_changed(view)`.
    #[export]
    scenes: VarDictionary,
    /// An actor through whose eyes to look, or 0. Walls hide what is behind them.
    #[var]
    eye: i64,

    puppets: Puppets,
    textures: HashMap<u32, Option<Gd<ImageTexture>>>,
    edition: u32,
    base: Base<Node2D>,
}

#[godot_api]
impl HullwrightView2D {
    /// The tile at a point, such as `get_local_mouse_position()`.
    #[func]
    fn local_to_tile(&self, point: Vector2) -> Vector2i {
        (point / self.tile_size).floor().to_vector2i()
    }

    /// The point for a position in tiles. Whole numbers are the middles of tiles.
    #[func]
    fn tile_to_local(&self, at: Vector2) -> Vector2 {
        (at + Vector2::splat(0.5)) * self.tile_size
    }

    /// The instance of one of the `scenes` that stands for an entity, if any does.
    #[func]
    fn get_entity_node(&self, entity: i64) -> Option<Gd<Node>> {
        self.puppets.node_of(entity)
    }
}

#[godot_api]
impl INode2D for HullwrightView2D {
    fn ready(&mut self) {
        if self.base().get_texture_filter() == TextureFilter::PARENT_NODE {
            self.base_mut().set_texture_filter(TextureFilter::NEAREST);
        }
    }

    fn process(&mut self, delta: f64) {
        if let Some(mut world) = self.live_world().filter(|_| !self.scenes.is_empty()) {
            let mut puppets = std::mem::take(&mut self.puppets);
            puppets.update(&mut world, self, delta);
            self.puppets = puppets;
        }
        self.base_mut().queue_redraw();
    }

    fn draw(&mut self) {
        let Some(mut world) = self.live_world().filter(|it| it.bind().rate().is_some()) else {
            return;
        };
        let (lead, edition) = (world.bind().lead, world.bind().edition);
        if std::mem::replace(&mut self.edition, edition) != edition {
            self.textures.clear();
        }
        let frame = world.bind_mut().make(Call::Frame { viewport: self.viewport(), lead });
        if let Reply::Layers { layers } = frame {
            layers.iter().for_each(|layer| _ = self.draw_layer(layer, &mut world));
        }
    }
}

impl HullwrightView2D {
    fn live_world(&self) -> Option<Gd<HullwrightWorld>> {
        self.world.as_ref().filter(|world| world.is_instance_valid()).cloned()
    }

    fn viewport(&self) -> Viewport {
        let seen = self.base().get_global_transform_with_canvas().affine_inverse()
            * self.base().get_viewport_rect();
        let reach = (seen.size / 2.0)
            .coord_min(Vector2::splat(self.tile_size * (Viewport::LONGEST_SIDE / 2 - 2) as f32));
        let [from, to] = [seen.center() - reach, seen.center() + reach].map(|corner| {
            let tile = self.local_to_tile(corner);
            Tile { deck: self.deck, ..Tile::new(tile.x, tile.y.saturating_neg()) }
        });
        Viewport { from, to, ambient: self.ambient, eye: entity_of(self.eye.cast_unsigned()) }
    }

    fn draw_layer(&mut self, layer: &Layer, world: &mut Gd<HullwrightWorld>) -> Option<()> {
        layer.entity.is_none_or(|entity| !self.puppets.has(entity)).then_some(())?;
        let fetch = || match world.bind_mut().make(Call::GetPicture { picture: layer.picture }) {
            Reply::Picture { pixels, .. } => variant::texture(pixels),
            _ => None,
        };
        let texture = self.textures.entry(layer.picture).or_insert_with(fetch).clone()?;
        let ([xx, xy, yx, yy, x, y], [red, green, blue, alpha]) = (layer.transform, layer.tint);
        let [across, down] =
            [Vector2::new(xx, -xy), Vector2::new(-yx, yy)].map(|axis| axis * self.tile_size);
        let transform =
            Transform2D::from_cols(across, down, self.tile_to_local(Vector2::new(x, -y)));
        let [left, top, width, height] = layer.region.map(|it| it as f32);
        let (square, region) = (
            Rect2::from_components(-0.5, -0.5, 1.0, 1.0),
            Rect2::from_components(left, top, width, height),
        );
        let mut canvas = self.base_mut();
        canvas.draw_set_transform_matrix(transform);
        canvas
            .draw_texture_rect_region_ex(&texture, square, region)
            .modulate(Color::from_rgba(red, green, blue, alpha))
            .done();
        Some(())
    }
}

impl Stage for HullwrightView2D {
    fn make(&mut self, id: Name, role: Role) -> Option<Gd<Node>> {
        let node = (role != Role::Ghost).then(|| puppets::instance(&self.scenes, id))??;
        self.base_mut().add_child(&node);
        Some(node)
    }

    fn place(&mut self, node: &Gd<Node>, at: Option<Vector3>, rotation: Angle) {
        let Ok(mut node) = node.clone().try_cast::<Node2D>() else { return };
        let at = at.filter(|at| at.z.round() == f32::from(self.deck));
        node.set_visible(at.is_some());
        node.set_rotation_degrees(-rotation.degrees().to_f64() as f32);
        at.into_iter()
            .for_each(|at| node.set_position(self.tile_to_local(Vector2::new(at.x, at.y))));
    }
}
