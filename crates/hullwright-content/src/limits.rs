//! Bounds on input, each far above what real content uses. Past one, the file or prototype is
//! refused with a message that names the limit.

/// Bytes in one text file.
pub const FILE_BYTES: u64 = 16 << 20;
/// Bytes in one C# file.
pub const CODE_BYTES: u64 = 4 << 20;
/// Bytes in those of its parts that declare types and their data.
pub const DECLARATION_BYTES: usize = 256 << 10;
/// Lists and mappings inside one another, aliases included.
pub const NESTING: usize = 100;
/// Values that the aliases of one file stand for, in all.
pub const ALIAS_EXPANSION: u64 = 1_000_000;
/// Values that the variants of one file stand for, in all.
pub const VARIANT_EXPANSION: u64 = 1_000_000;
/// Values that all prototypes hold, with what aliases, variants and parents give them. Content may
/// have one more for each byte of its files of prototypes, up to [`VALUES_FOR_A_FILE`] for each.
pub const VALUES: u64 = 4_000_000;
/// What one file can add to [`VALUES`]: as many values as can be written out in the largest.
pub const VALUES_FOR_A_FILE: u64 = FILE_BYTES / 2;
/// Values that are compared or copied to apply all partial prototypes.
pub const PATCH_STEPS: u64 = 20_000_000;
/// Aliases in a chain of which each comes before its anchor.
pub const FORWARD_ALIAS_CHAIN: usize = 8;
/// Generations of parents above a prototype.
pub const INHERITANCE_DEPTH: usize = 100;
/// Bytes in one Fluent message, with the comments after it.
pub const MESSAGE_BYTES: usize = 128 << 10;
/// Opening braces and parentheses in one Fluent message.
pub const MESSAGE_BRACKETS: usize = 250;
/// Parents that one prototype names.
pub const PARENTS: usize = 100;
/// Components that one entity lists.
pub const COMPONENTS: usize = 1000;
/// Keys in one mapping.
pub const KEYS: usize = 10_000;
/// Problems that are listed for one file.
pub const PROBLEMS: usize = 1000;
/// Damage thresholds that one entity has, with those that it inherits.
pub const THRESHOLDS: usize = 200;
