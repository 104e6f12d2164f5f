use hullwright_core::{Count, Face, Name};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{CargoError, Machine, MachineKind, SlotId};

/// Which way items may pass through a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Only in.
    Input,
    /// Only out.
    Output,
    /// Both.
    Both,
}

/// A logistic group: an ordered list of a block's slots. One slot may be in several.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    /// Its name, which is unique within the block.
    pub name: Name,
    /// Whether it gives, takes or both.
    pub role: Role,
    /// Its slots, in the order in which they are tried.
    pub slots: SmallVec<[SlotId; 4]>,
    /// Whether [`Host::admits`](crate::Host::admits) is asked about what goes in.
    pub is_filtered: bool,
}

impl Group {
    /// A group with no filter.
    pub fn new(name: impl Into<Name>, role: Role, slots: impl IntoIterator<Item = SlotId>) -> Self {
        Self { name: name.into(), role, slots: slots.into_iter().collect(), is_filtered: false }
    }

    pub(crate) fn gives(&self) -> bool {
        self.role != Role::Input
    }

    pub(crate) fn takes(&self) -> bool {
        self.role != Role::Output
    }
}

/// A face of a block, whichever way the block is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Towards whoever placed it.
    Front,
    /// Across from the front.
    Back,
    /// On the left of an item that goes from front to back.
    Left,
    /// On its right.
    Right,
}

impl Side {
    /// The face that it is on a block with this front. One that faces up or down has no left or right.
    pub fn face(self, front: Face) -> Option<Face> {
        match self {
            Self::Front => Some(front),
            Self::Back => Some(front.opposite()),
            Self::Left => front.opposite().left(),
            Self::Right => front.left(),
        }
    }
}

/// Anything with slots. With groups on its faces it is an endpoint for ducts; with none, such as a
/// chest, only an extractor or an inserter reaches into it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block<I> {
    /// Its groups.
    pub groups: SmallVec<[Group; 1]>,
    /// The name of the group on each of [`Face::ALL`].
    pub faces: [Option<Name>; 6],
    /// The items that each face may give in an interval, before the network's multiplier.
    pub rate: Count,
    /// Whether it refuses all that would pass through its faces.
    pub is_halted: bool,
    /// The face that a machine counts as its front.
    pub front: Face,
    /// What it does inside.
    pub machine: Option<Box<Machine<I>>>,
}

impl<I> Block<I> {
    /// A block with a rate of 1 and nothing on its faces.
    pub fn new(groups: impl IntoIterator<Item = Group>) -> Self {
        Self {
            groups: groups.into_iter().collect(),
            faces: [None; 6],
            rate: Count::ONE,
            is_halted: false,
            front: Face::South,
            machine: None,
        }
    }

    /// Puts a group on a face.
    #[must_use]
    pub fn with_face(mut self, face: Face, group: impl Into<Name>) -> Self {
        self.faces[face as usize] = Some(group.into());
        self
    }

    /// Sets its rate.
    #[must_use]
    pub fn with_rate(self, rate: Count) -> Self {
        Self { rate, ..self }
    }

    /// A machine with its usual groups and faces, over as many slots as its
    /// [kind takes](MachineKind::slots).
    ///
    /// # Errors
    /// If the number of slots is wrong, or it faces up or down and is no extractor or inserter.
    pub fn machine(machine: Machine<I>, front: Face, slots: &[SlotId]) -> Result<Self, CargoError> {
        let kind = machine.kind();
        if slots.len() != kind.slots() {
            return Err(CargoError::WrongSlots { kind, needed: kind.slots() });
        } else if front.left().is_none() && !kind.reaches_behind() {
            return Err(CargoError::CannotFace(kind, front));
        }
        let mut block = Self { front, machine: Some(Box::new(machine)), ..Self::new([]) };
        for (name, role, range, sides) in kind.layout() {
            block.groups.push(Group::new(*name, *role, slots[range.clone()].iter().copied()));
            let on_sides = |face: &Face| sides.iter().any(|side| side.face(front) == Some(*face));
            let is_open = |face: &Face| {
                on_sides(face) || (kind.reaches_behind() && *face != front.opposite())
            };
            block = Face::ALL
                .into_iter()
                .filter(is_open)
                .fold(block, |block, face| block.with_face(face, *name));
        }
        Ok(block)
    }

    /// The group of this name.
    pub fn group(&self, name: Name) -> Option<&Group> {
        self.groups.iter().find(|group| group.name == name)
    }

    /// The group on a face.
    pub fn group_on(&self, face: Face) -> Option<&Group> {
        self.group(self.faces[face as usize]?)
    }

    /// What kind of machine it is.
    pub fn kind(&self) -> Option<MachineKind> {
        Some(self.machine.as_ref()?.kind())
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = SlotId> {
        self.groups.iter().flat_map(|group| &group.slots).copied()
    }

    /// No group has a slot twice, nor does a machine use one for two purposes.
    pub(crate) fn check_slots(&self) -> Result<(), CargoError> {
        let (mut places, layout) =
            (foldhash::HashMap::default(), self.kind().map(MachineKind::layout));
        for (number, group) in self.groups.iter().enumerate() {
            let (first, owner) = layout.map_or((0, number), |layout| (layout[number].2.start, 0));
            for (place, &slot) in (first..).zip(&group.slots) {
                if slot > SlotId::MAX {
                    return Err(CargoError::SlotTooHigh(slot));
                } else if *places.entry((owner, slot)).or_insert(place) != place {
                    return Err(CargoError::RepeatedSlot(slot));
                }
            }
        }
        Ok(())
    }

    pub(crate) fn check(&self) -> Result<(), CargoError> {
        for (index, group) in self.groups.iter().enumerate() {
            if self.groups[..index].iter().any(|earlier| earlier.name == group.name) {
                return Err(CargoError::RepeatedGroup(group.name));
            }
        }
        if let Some(&name) = self.faces.iter().flatten().find(|&&name| self.group(name).is_none()) {
            return Err(CargoError::NoGroup(name));
        }
        let Some(machine) = &self.machine else { return Ok(()) };
        let (kind, sizes) = (machine.kind(), self.groups.iter().map(|group| group.slots.len()));
        if !sizes.eq(kind.layout().iter().map(|(_, _, range, _)| range.len())) {
            return Err(CargoError::WrongSlots { kind, needed: kind.slots() });
        }
        machine.check()
    }
}
