//! One save as a redb database of plain bytes.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::Path;

use redb::backends::InMemoryBackend;
use redb::{Builder, Database, ReadableDatabase, ReadableTable, TableDefinition};

use crate::{Cause, FORMAT};

type Table = TableDefinition<'static, &'static [u8], &'static [u8]>;

const VALUES: Table = TableDefinition::new("values");
const META: Table = TableDefinition::new("meta");
const FORMAT_KEY: &[u8] = b"format";

/// Each value is read about once, so redb's own gigabyte would be wasted.
const CACHE_BYTES: usize = 32 << 20;

/// New bytes for keys, or none for those to be deleted.
pub(crate) type Writes = BTreeMap<String, Option<Vec<u8>>>;

/// Keeps all others away from a save until it is dropped, also while the save is being made or reopened.
#[derive(Debug)]
pub(crate) struct Lock(File);

impl Drop for Lock {
    /// Closing is not enough, as a process that is being started shares the open file for a moment.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

pub(crate) fn lock(save: &Path) -> Result<Lock, Cause> {
    save.parent().map_or(Ok(()), fs::create_dir_all)?;
    let lock = File::options()
        .create(true)
        .truncate(false)
        .write(true)
        .open(save.with_extension("lock"))?;
    match lock.try_lock() {
        Ok(()) => Ok(Lock(lock)),
        Err(TryLockError::WouldBlock) => Err(Cause::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

pub(crate) fn in_memory() -> Result<Database, Cause> {
    let database = Builder::new().create_with_backend(InMemoryBackend::new()).map_err(Cause::of)?;
    write(&database, &Writes::new())?;
    Ok(database)
}

/// A new save gets its name only once it is whole, so an empty or cut file is always a damaged one.
fn create(path: &Path) -> Result<(), Cause> {
    let draft = path.with_extension("new");
    File::create(&draft)?;
    let made = Database::create(&draft).map_err(Cause::of).and_then(|new| {
        write(&new, &Writes::new())?;
        new.close().map_err(Cause::of)
    });
    made.inspect_err(|_| _ = fs::remove_file(&draft))?;
    fs::rename(draft, path)?;
    // The name must reach the disk too. Not every system lets a folder be opened for that.
    _ = path.parent().map(|folder| File::open(folder)?.sync_all());
    Ok(())
}

/// Opens a save that is locked, and checks every page of it.
pub(crate) fn open(path: &Path) -> Result<Database, Cause> {
    if !path.try_exists()? {
        create(path)?;
    }
    let mut builder = Builder::new();
    let database = builder.set_cache_size(CACHE_BYTES).set_check_integrity_on_open(true).open(path);
    let database = database.map_err(Cause::of)?;
    let written = get(&database, META, FORMAT_KEY)?.and_then(|bytes| bytes.try_into().ok());
    match written.map(u32::from_le_bytes) {
        Some(1..=FORMAT) => Ok(database),
        Some(newer @ 1..) => Err(Cause::Newer(newer)),
        _ => Err(Cause::Damaged("it has no format version".into())),
    }
}

fn get(database: &Database, table: Table, key: &[u8]) -> Result<Option<Vec<u8>>, Cause> {
    let table = database.begin_read().map_err(Cause::of)?.open_table(table).map_err(Cause::of)?;
    Ok(table.get(key).map_err(Cause::of)?.map(|bytes| bytes.value().to_vec()))
}

pub(crate) fn read(database: &Database, key: &str) -> Result<Option<Vec<u8>>, Cause> {
    get(database, VALUES, key.as_bytes())
}

pub(crate) fn keys(database: &Database, prefix: &str) -> Result<Vec<String>, Cause> {
    let table = database.begin_read().map_err(Cause::of)?.open_table(VALUES).map_err(Cause::of)?;
    let mut keys = Vec::new();
    for entry in table.range(prefix.as_bytes()..).map_err(Cause::of)? {
        match String::from_utf8_lossy(entry.map_err(Cause::of)?.0.value()) {
            key if key.starts_with(prefix) => keys.push(key.into_owned()),
            _ => break,
        }
    }
    Ok(keys)
}

pub(crate) fn write(database: &Database, writes: &Writes) -> Result<(), Cause> {
    let attempt = || {
        let mut transaction = database.begin_write()?;
        // With one phase, damage to the last commit would pass for a crash, and silently undo it.
        transaction.set_two_phase_commit(true);
        transaction.open_table(META)?.insert(FORMAT_KEY, &FORMAT.to_le_bytes()[..])?;
        let mut values = transaction.open_table(VALUES)?;
        for (key, bytes) in writes {
            match bytes {
                Some(bytes) => values.insert(key.as_bytes(), &bytes[..])?,
                None => values.remove(key.as_bytes())?,
            };
        }
        drop(values);
        Ok::<_, redb::Error>(transaction.commit()?)
    };
    attempt().map_err(Cause::of)
}
