//! Boards, the frames that take them, and the machines and computers that they build.

use hullwright_content::{Argument, Message, Node, ValueError};
use hullwright_core::appearance::{Appearance, MachineFrameVisuals};
use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, name};
use hullwright_kernel::behaviour::{Click, Mechanism, Move, Occasion, Offer, Requirement};
use hullwright_kernel::rules::{EntityDef, Fill, Unless};
use hullwright_kernel::{EntityRef, ItemRef, Reader, Registry, WorldState};
use hullwright_protocol::ItemFilter;

/// The container for the board of a machine or a frame.
pub const MACHINE_BOARD: &str = "machine_board";
/// The container for the parts of a machine or a frame.
pub const MACHINE_PARTS: &str = "machine_parts";

/// A circuit board: it names what is built around it.
#[derive(Debug)]
pub struct Board {
    /// What it builds.
    pub prototype: Option<Name>,
    /// What else a machine frame needs for that.
    pub parts: Vec<Part>,
}

impl Mechanism for Board {}

/// One line of a board's list of parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// What will do.
    pub filter: ItemFilter,
    /// How many.
    pub amount: Count,
    /// What a machine that was never built has.
    pub typical: Option<Name>,
    /// What the part is called.
    pub name: Argument,
}

impl Part {
    /// How much of this part some items are. A stack counts only as a stack.
    fn share(&self, item: ItemRef<'_>) -> Count {
        let is_alike = item.def().stack.is_some() == matches!(self.filter, ItemFilter::Stack(_));
        if is_alike && self.filter.matches(item) { item.count() } else { Count::ZERO }
    }
}

/// A hook: a board has just been put into a [`MachineFrame`].
#[derive(Clone, Copy, Debug)]
pub struct BoardInserted {
    /// The frame.
    pub frame: EntityId,
}

/// Takes a board and then its parts, with no delay. Partial payments add up.
#[derive(Debug)]
pub struct MachineFrame;

impl MachineFrame {
    /// The parts that a frame lacks, each with the amount still to come; `None` if it has no board.
    pub fn missing(frame: EntityRef<'_>) -> Option<Vec<Part>> {
        let board = frame.contents(name!("machine_board")).next()?.def().mechanism::<Board>()?;
        let lacking = board.parts.iter().map(|part| {
            let fitted = frame.contents(name!("machine_parts")).map(|item| part.share(item)).sum();
            Part { amount: part.amount - fitted, ..part.clone() }
        });
        Some(lacking.filter(|part| part.amount > Count::ZERO).collect())
    }

    pub(crate) fn hints(frame: EntityRef<'_>) -> Vec<Message> {
        let message =
            |key: &str| Message::new(&*format!("construction-condition-machine-frame-{key}"));
        let Some(missing) = Self::missing(frame) else {
            return vec![message("insert-circuit-board-message")];
        };
        let entries = missing.into_iter().map(|part| {
            message("required-element-entry")
                .with("amount", part.amount)
                .with("elementName", part.name)
        });
        [message("requirement-label")].into_iter().chain(entries).collect()
    }

    /// The container that the item of a click goes into, and how many of it.
    fn intake(world: &WorldState, click: Click) -> Option<(ItemRef<'_>, Name, Count)> {
        let item = world.entity(click.item?)?.item();
        if !item.can_give(Count::ONE) {
            return None;
        }
        let frame = world.entity(click.target)?;
        if frame.contents(name!("machine_board")).next().is_none() {
            let is_board = item.def().has_component(name!("MachineBoard"));
            return is_board.then_some((item, name!("machine_board"), Count::ONE));
        }
        let part = Self::missing(frame)?.into_iter().find(|part| part.share(item) > Count::ZERO)?;
        Some((item, name!("machine_parts"), part.amount.min(item.count())))
    }
}

impl Mechanism for MachineFrame {
    fn outranks_construction(&self) -> bool {
        true
    }

    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        Self::intake(target.world(), click).map(|_| Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        let Some((item, container, count)) = Self::intake(world, click) else { return };
        if let Some(item) = world.take_ingredient(item.slot(), item.def().stack.map(|_| count)) {
            world.put_items(item, Place::Inside(click.target, container));
        }
        if container == name!("machine_board") {
            world.raise(BoardInserted { frame: click.target });
        }
    }

    fn show(&self, frame: EntityRef<'_>, appearance: &mut Appearance) {
        let stage = Self::missing(frame)
            .map_or("Empty", |parts| if parts.is_empty() { "Complete" } else { "Board" });
        appearance.set(MachineFrameVisuals::Stage, stage);
    }

    fn remedy(&self, frame: EntityRef<'_>, requirement: &Requirement) -> Option<Move> {
        let wants_board = match *requirement {
            Requirement::FrameComplete => Self::missing(frame).is_none(),
            Requirement::Container { container, filled: true } if container == MACHINE_BOARD => {
                true
            }
            _ => return None,
        };
        if wants_board {
            let filter = ItemFilter::Component(name!("MachineBoard"));
            return Some(Move::Insert { filter, amount: Count::ONE, typical: None });
        }
        let Part { filter, amount, typical, .. } = Self::missing(frame)?.into_iter().next()?;
        let amount = if matches!(filter, ItemFilter::Stack(_)) { amount } else { Count::ONE };
        Some(Move::Insert { filter, amount, typical })
    }
}

/// A finished machine. One that was never built gets its board and parts when it spawns.
#[derive(Debug)]
pub struct Machine {
    /// The board that builds it.
    pub board: Option<Name>,
}

impl Mechanism for Machine {
    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        let is_bare =
            |machine: EntityRef<'_>| machine.contents(name!("machine_board")).next().is_none();
        if occasion != Occasion::Started || !world.entity(id).is_some_and(is_bare) {
            return;
        }
        let rules = world.rules().clone();
        let Some(board) = self.board.and_then(|board| rules.entity(board)) else { return };
        world.spawn(board.kind, Place::Inside(id, name!("machine_board")), None);
        for part in board.mechanism::<Board>().into_iter().flat_map(|board| &board.parts) {
            if let Some(def) = part.typical.and_then(|typical| rules.entity(typical)) {
                world.stock(def.kind, part.amount, Place::Inside(id, name!("machine_parts")));
            }
        }
    }
}

fn board(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) -> Result<(), ValueError> {
    let mut parts = Vec::new();
    for (id, amount) in node.pairs("stackRequirements")? {
        let stack = reader.catalog().stack(id);
        let name = Message::new(stack.map_or(id, |stack| stack.name)).with("amount", amount).into();
        let typical = stack.and_then(|stack| stack.spawn);
        parts.push(Part { filter: ItemFilter::Stack(id), amount, typical, name });
    }
    type Filter = fn(Name) -> ItemFilter;
    let lists: [(_, Filter); 2] =
        [("componentRequirements", ItemFilter::Component), ("tagRequirements", ItemFilter::tag)];
    for (list, filter) in lists {
        for (key, fields) in node.pairs::<Node>(list)? {
            let typical = fields.optional("defaultPrototype")?;
            let own_name =
                fields.optional::<Name>("examineName")?.map(|name| Message::new(name).into());
            let name = own_name.unwrap_or(typical.map_or(key.into(), Argument::EntityName));
            parts.push(Part {
                filter: filter(key),
                amount: fields.required("amount")?,
                typical,
                name,
            });
        }
    }
    def.add_mechanism(Board { prototype: node.optional("prototype")?, parts });
    Ok(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        .component("MachineBoard", board)
        .component("ComputerBoard", board)
        .component("ElectronicsBoard", board)
        .component("MachineFrame", |_, def, _| {
            [MACHINE_BOARD, MACHINE_PARTS].into_iter().for_each(|name| _ = def.add_container(name));
            def.add_mechanism(MachineFrame);
            Ok(())
        })
        .component("Machine", |node, def, _| {
            for name in [MACHINE_BOARD, MACHINE_PARTS] {
                def.add_container(name);
                def.own_container(name.into());
            }
            def.add_mechanism(Machine { board: node.optional("board")? });
            Ok(())
        })
        .component("Computer", |node, def, _| {
            let container = def.add_container("board").name;
            def.own_container(container);
            let fill = |prototype| Fill { container, prototype, unless: Unless::Occupied };
            def.fills.extend(node.optional("board")?.map(fill));
            Ok(())
        });
}
