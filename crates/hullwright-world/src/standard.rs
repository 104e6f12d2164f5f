use hullwright_kernel::Registry;

/// Makes a [`Registry`] that has the standard systems.
pub trait StandardRegistry {
    /// Every standard system. [`Registry::default`] has none.
    fn standard() -> Self;
}

impl StandardRegistry for Registry {
    fn standard() -> Self {
        let mut registry = Self::default();
        // Components are read, and systems tick and settle, in this order.
        hullwright_construction::register(&mut registry);
        hullwright_mechanisms::register(&mut registry);
        hullwright_logistics::register(&mut registry);
        hullwright_stations::register(&mut registry);
        hullwright_kitchen::register(&mut registry);
        hullwright_navigation::register(&mut registry);
        hullwright_crew::register(&mut registry);
        hullwright_power::register(&mut registry);
        hullwright_blueprint::register(&mut registry);
        registry
    }
}
