//! Keeps the saves in the browser's local storage. Each value has its own key, so that tabs do not
//! overwrite each other's changes.

use dot64_games::platform::{Saved, Slot, Storage};
use wasm_bindgen::JsValue;

/// The prefix of the keys. Its number is the version of their format.
const PREFIX: &str = "dot64/1/";
/// Tables of high scores are at version 2. In version 1 a record was a single number. That is read
/// as a table's first place, and moves to this prefix when the table next changes.
const TABLE_PREFIX: &str = "dot64/2/";

/// The browser's local storage, or `None` if the browser refuses access to it.
pub(super) struct LocalStorage(pub(super) Option<web_sys::Storage>);

impl LocalStorage {
    pub(super) fn load(&self) -> Saved {
        let mut saved = Saved::default();
        let Some(storage) = &self.0 else { return saved };
        let keys =
            (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        for key in keys {
            if let Some(slot) = slot(&key)
                && let Ok(Some(value)) = get(storage, slot)
            {
                saved.insert(slot, &value);
            }
        }
        saved
    }

    fn with<T>(
        &self,
        action: impl FnOnce(&web_sys::Storage) -> Result<T, JsValue>,
    ) -> Result<T, String> {
        let done = self.0.as_ref().and_then(|storage| action(storage).ok());
        done.ok_or_else(|| "the browser's storage is full or refused".into())
    }
}

impl Storage for LocalStorage {
    fn read(&mut self, slot: Slot<'_>) -> Result<Option<String>, String> {
        self.with(|storage| get(storage, slot))
    }

    fn write(&mut self, slot: Slot<'_>, value: Option<&str>) -> Result<(), String> {
        self.with(|storage| {
            match value {
                Some(value) => storage.set_item(&key(slot), value),
                None => storage.remove_item(&key(slot)),
            }?;
            old_key(slot).map_or(Ok(()), |key| storage.remove_item(&key))
        })
    }
}

fn get(storage: &web_sys::Storage, slot: Slot<'_>) -> Result<Option<String>, JsValue> {
    match (storage.get_item(&key(slot))?, old_key(slot)) {
        (None, Some(key)) => storage.get_item(&key),
        (value, _) => Ok(value),
    }
}

fn key(slot: Slot<'_>) -> String {
    match slot {
        Slot::Record(game, difficulty) => format!("{TABLE_PREFIX}record/{game}/{difficulty}"),
        Slot::Unfinished(game) => format!("{PREFIX}unfinished/{game}"),
        Slot::Memory(game) => format!("{PREFIX}memory/{game}"),
        Slot::Setting(game, name) => format!("{PREFIX}setting/{game}/{name}"),
    }
}

/// Returns the key under which version 1 stored a record.
fn old_key(slot: Slot<'_>) -> Option<String> {
    let Slot::Record(game, difficulty) = slot else { return None };
    Some(format!("{PREFIX}record/{game}/{difficulty}"))
}

fn slot(key: &str) -> Option<Slot<'_>> {
    let (kind, rest) =
        key.strip_prefix(PREFIX).or(key.strip_prefix(TABLE_PREFIX))?.split_once('/')?;
    match (kind, rest.split_once('/')) {
        ("record", Some((game, difficulty))) => Some(Slot::Record(game, difficulty)),
        ("unfinished", None) => Some(Slot::Unfinished(rest)),
        ("memory", None) => Some(Slot::Memory(rest)),
        ("setting", Some((game, name))) => Some(Slot::Setting(game, name)),
        _ => None,
    }
}
